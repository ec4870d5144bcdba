package cgt_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"sync"
	"testing"

	"negative/internal/testkit"
	"negative/retro/cgt"
)

// forAll checks laws on seeded games from each set of leaves.
func forAll(t *testing.T, n int, leaves [][]string, laws func(s *cgt.Store, r grower, g, h cgt.Game) map[string]bool) {
	s := cgt.NewStore(0)
	for seed := range trials(n) {
		r := newGrower(s, seed, leaves[seed%len(leaves)])
		g, h := r.game(3), r.game(2)
		for law, holds := range laws(s, r, g, h) {
			if !holds {
				t.Fatalf("%s fails on %s and %s", law, s.String(g), s.String(h))
			}
		}
	}
}

var allLeaves = [][]string{coldLeaves, smallLeaves, largeLeaves}

func TestGroupLaws(t *testing.T) {
	forAll(t, 600, allLeaves, func(s *cgt.Store, r grower, g, h cgt.Game) map[string]bool {
		k, sum := r.game(2), s.Add(g, h)
		left, right := s.Options(g)
		return map[string]bool{
			"commutativity": sum == s.Add(h, g),
			"associativity": s.Add(sum, k) == s.Add(g, s.Add(h, k)),
			"inverses":      s.Sub(g, g) == 0 && s.Sub(sum, h) == g,
			"negation":      s.Neg(g) == s.FromOptions(each(right, s.Neg), each(left, s.Neg)),
			"order":         s.Compare(g, h) == cgt.Order(s.Outcome(s.Sub(g, h))),
			"FromSums": s.FromSums([]cgt.Sum{{g, h}, {h, k}, {k}}, []cgt.Sum{{g, k}, {h, h}}) ==
				s.FromOptions([]cgt.Game{sum, s.Add(h, k), k}, []cgt.Game{s.Add(g, k), s.Add(h, h)}),
		}
	})
}

func TestTemperatureLaws(t *testing.T) {
	forAll(t, 600, allLeaves, func(s *cgt.Store, r grower, g, h cgt.Game) map[string]bool {
		tax, sum := cgt.NewDyadic(r.Int64N(24), 3), s.Add(g, h)
		cool := func(g cgt.Game) cgt.Game {
			cooled, err := s.Cool(g, tax)
			if err != nil {
				t.Fatal(err)
			}
			return cooled
		}
		leftStop, rightStop := s.Stops(cool(g))
		leftWall, rightWall := s.Thermograph(g).At(tax)
		return map[string]bool{
			"means add":                  s.Mean(sum) == s.Mean(g).Add(s.Mean(h)),
			"cooling is linear":          cool(sum) == s.Add(cool(g), cool(h)),
			"walls are the cooled stops": leftStop == leftWall && rightStop == rightWall,
			"a sum is no hotter":         s.Temperature(sum).Cmp(s.Temperature(g)) <= 0 || s.Temperature(sum).Cmp(s.Temperature(h)) <= 0,
		}
	})
}

func TestReducedForms(t *testing.T) {
	forAll(t, 600, [][]string{coldLeaves, largeLeaves}, func(s *cgt.Store, r grower, g, h cgt.Game) map[string]bool {
		g, r.leaves = s.Add(g, h), smallLeaves
		reduced := s.Reduced(g)
		return map[string]bool{
			"the difference is infinitesimal": s.IsInfinitesimal(s.Sub(g, reduced)),
			"infinitesimals change nothing":   s.Reduced(s.Add(g, r.game(1))) == reduced && s.Reduced(reduced) == reduced,
		}
	})
}

func TestAtomicWeightsAdd(t *testing.T) {
	forAll(t, 400, [][]string{smallLeaves}, func(s *cgt.Store, _ grower, g, h cgt.Game) map[string]bool {
		a, okA := s.AtomicWeight(g)
		b, okB := s.AtomicWeight(h)
		sum, okSum := s.AtomicWeight(s.Add(g, h))
		return map[string]bool{
			"weights add":        okA && okB && okSum && sum == s.Add(a, b),
			"the two-ahead rule": !s.LessEq(s.Integer(2), a) || s.Outcome(g).String() == "L",
		}
	})
}

func TestDyadicsAgreeWithBigRationals(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	random := func() cgt.Dyadic {
		return cgt.NewDyadic((math.MaxInt64-r.Int64N(3)*r.Int64N(1<<61))>>(r.IntN(3)*r.IntN(32))*(1-2*r.Int64N(2)), uint(r.IntN(3)*r.IntN(32)))
	}
	rational := func(d cgt.Dyadic) *big.Rat { return big.NewRat(d.Numerator(), d.Denominator()) }
	for range trials(10_000) {
		a, b := random(), random()
		want := new(big.Rat).Add(rational(a), rational(b))
		var sum cgt.Dyadic
		err := cgt.Try(func() { sum = a.Add(b) })
		if fits := want.Num().BitLen() < 64; fits != (err == nil) || fits && sum.String() != want.RatString() {
			t.Fatalf("%s + %s gives %s, %v", a, b, sum, err)
		}
		if read, err := cgt.ParseDyadic(a.String()); a.Cmp(b) != rational(a).Cmp(rational(b)) || read != a || err != nil {
			t.Fatalf("%s is read wrongly, or compares wrongly with %s", a, b)
		}
	}
}

// switches adds the switches of 1, 2, 4 and so on, in sizes that make many followers.
func switches(s *cgt.Store, n int) (sum cgt.Game) {
	for i := range n {
		sum = s.Add(sum, s.MustParse(fmt.Sprintf("{%d|0}", int64(1)<<i)))
	}
	return sum
}

func TestLimitsLeaveTheStoreSound(t *testing.T) {
	const budget = 2 << 20
	s := cgt.NewStore(budget)
	g := s.MustParse("{2||1|0}")
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		want error
		run  func()
	}{
		{cgt.ErrOverflow, func() { s.Add(s.Integer(math.MaxInt64), g) }},
		{cgt.ErrOverflow, func() { s.Birthday(s.Add(s.Integer(math.MaxInt64), s.Nimber(1))) }},
		{cgt.ErrOverflow, func() { s.Add(s.Ups(math.MaxInt32), s.Ups(1)) }},
		{cgt.ErrOverflow, func() { s.Nimber(-1) }},
		{cgt.ErrOverflow, func() { s.Add(s.Nimber(1<<20), g) }},
		{cgt.ErrOverflow, func() { s.FromOptions([]cgt.Game{0}, []cgt.Game{s.Number(cgt.NewDyadic(1, 62))}) }},
		{cgt.ErrTooLong, func() { wide := cgt.NewStore(0); _ = wide.Braced(switches(wide, 24)) }},
		{cgt.ErrMemory, func() { wide := cgt.NewStore(budget); wide.Birthday(switches(wide, 40)) }},
		{context.Canceled, func() { s.WithContext(stopped).Add(g, g) }},
		{cgt.ErrOverflow, func() {
			deep := s.Ups(1)
			for range cgt.MaxDepth + 1 {
				deep = s.FromOptions([]cgt.Game{deep}, []cgt.Game{s.Nimber(1)})
			}
		}},
		{cgt.ErrMemory, func() {
			for i := range int64(1 << 20) {
				s.FromOptions([]cgt.Game{s.Integer(i)}, []cgt.Game{s.Neg(g)})
			}
		}},
	} {
		if errors.Is(c.want, cgt.ErrTooLong) && !testkit.Long() {
			continue
		}
		if err := cgt.Try(c.run); !errors.Is(err, c.want) {
			t.Errorf("got %v, want %v", err, c.want)
		}
		if got := s.String(s.Sub(s.Add(g, s.Integer(1)), s.Integer(1))); got != "{2||1|0}" || s.Bytes() > budget {
			t.Fatalf("after %v the store gives %s, and holds %d bytes", c.want, got, s.Bytes())
		}
	}
}

func TestParallelUseGivesTheSameValues(t *testing.T) {
	sums := func(s *cgt.Store) (games []cgt.Game) {
		for seed := range trials(200) {
			r := newGrower(s, seed, allLeaves[seed%3])
			g := s.Add(r.game(3), r.game(2))
			games = append(games, g, s.Number(s.Mean(g)))
		}
		return games
	}
	alone, shared := cgt.NewStore(0), cgt.NewStore(0)
	want := encode(t, alone, sums(alone))
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if string(encode(t, shared, sums(shared))) != string(want) {
				t.Error("a shared store gives other values")
			}
		})
	}
	group.Wait()
}
