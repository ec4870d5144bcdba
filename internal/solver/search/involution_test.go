package search

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	graphs "negative/internal/graph"
	"negative/internal/oracle"
	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

func TestStrikesKeepTheValue(t *testing.T) {
	random, store := rand.New(rand.NewPCG(1, 0)), cgt.NewStore(0)
	for _, rules := range []retro.Rules{retro.Partisan, retro.Impartial} {
		twins, larger := 0, 0
		for range testkit.Sized(100, 300, 3000) {
			b, plain := oracle.RandomBoard(random, 2+random.IntN(8)), oracle.NewMinimax(rules)
			strikes, left := Strikes(rules, b)
			if got, want := plain.Value(store, left), plain.Value(store, b); got != want {
				t.Fatalf("%s: %s is worth %s, and %s is worth %s", rules, b, store.String(want), left, store.String(got))
			}
			for _, strike := range strikes {
				if len(strike) == 1 {
					twins++
				} else {
					larger++
				}
			}
		}
		if twins == 0 || larger == 0 {
			t.Errorf("%s: only %d twins and %d larger involutions", rules, twins, larger)
		}
	}
}

func TestNothingIsStruckWithoutValues(t *testing.T) {
	for _, rules := range retro.AllRules() {
		if strikes, _ := Strikes(rules, retro.MustParseBoard("AA+B+B")); (len(strikes) > 0) != rules.HasValues() {
			t.Errorf("%s: %v", rules, strikes)
		}
	}
}

func joinedIf(squares int, joined func(a, b int) bool) retro.Shape {
	return testkit.Must(retro.ParseShape(graphs.Prefix + string(testkit.Must(graphs.Build(squares, joined)))))
}

func TestSymmetricBoardsTakeFewSteps(t *testing.T) {
	allA := func(s retro.Shape) retro.Board { return s.Paint(make([]retro.Colour, s.Squares())) }
	complete := func(_, _ int) bool { return true }
	half := painted(retro.StripShape(150), 1)
	for _, c := range []struct {
		board retro.Board
		value string
	}{
		{allA(retro.RectangleShape(2, 100)), "0"},
		{allA(joinedIf(64, func(a, b int) bool { return bits.OnesCount(uint(a^b)) == 1 })), "0"},
		{allA(joinedIf(100, complete)), "0"},
		{allA(joinedIf(101, complete)), "1"},
		{retro.MustParseBoard(strings.Join([]string{half.String(), half.Reverse().Swap().String()}, "A")), "1"},
	} {
		s := New(Options{Steps: 1000})
		if got, err := s.Value(t.Context(), retro.Partisan, c.board); err != nil || s.Store().String(got) != c.value {
			t.Errorf("%s: %s, %v; want %s", c.board, s.Store().String(got), err, c.value)
		}
	}
}

// These graphs are large enough for the search on subsets and for involutions.
func TestLargerGraphsEqualMinimax(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for _, rules := range retro.AllRules() {
		s := New(Options{Workers: 2})
		for range testkit.Sized(1, 4, 40) {
			b, plain := oracle.RandomBoard(random, fewestForSubsets+random.IntN(2)), retro.NewMinimax(rules)
			if got, want := testkit.Must(s.Outcome(t.Context(), rules, b)), plain.Outcome(b); got != want {
				t.Fatalf("%s, %s: outcome %s, want %s", rules, b, got, want)
			}
			p := players[random.IntN(2)]
			if got, want := testkit.Must(s.WinningMoves(t.Context(), rules, b, p)), plain.WinningMoves(b, p); !slices.Equal(got, want) {
				t.Fatalf("%s, %s: %s wins by %v, want %v", rules, b, p, got, want)
			}
		}
	}
}

func TestOutcomeBesideAGameEqualsThatOfTheSum(t *testing.T) {
	for _, rules := range []retro.Rules{retro.Partisan, retro.Impartial} {
		for seed, outline := range []string{"AAAAA/AAAAA/AAAA-", "A^7/A^7", "A^40"} {
			b, s := painted(retro.MustParseBoard(outline).Shape(), uint64(seed)), New(Options{})
			store := s.Store()
			value := testkit.Must(New(Options{Store: store}).Value(t.Context(), rules, b))
			for _, g := range []cgt.Game{store.Neg(value), store.MustParse("*"), store.MustParse("1/2"), store.MustParse("{1|-2}")} {
				want := retro.Outcome(store.Outcome(store.Add(value, g)))
				if got := testkit.Must(s.OutcomeBeside(t.Context(), rules, b, g)); got != want {
					t.Errorf("%s, %s + %s: outcome %s, want %s", rules, b, store.String(g), got, want)
				}
			}
		}
	}
}

func TestRankGivesEveryMoveOnce(t *testing.T) {
	s := New(Options{Steps: 2000})
	for _, rules := range retro.AllRules() {
		for _, outline := range []string{"A", "AAA", "A^100", "A^9/A^9/A^9/A^9/A^9/A^9/A^9/A^9/A^9", "ring:A^70+AA/AA"} {
			b := painted(retro.MustParseBoard(outline).Shape(), 1)
			got, want := s.Rank(t.Context(), rules, b, retro.Bob), b.Moves(rules, retro.Bob)
			if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
				t.Errorf("%s, %s: %v, want all of %v", rules, b, got, want)
			}
		}
	}
}
