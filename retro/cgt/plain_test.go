package cgt_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"negative/internal/testkit"
	"negative/retro/cgt"
)

// A tree is a game as its definition has it, never simplified.
type tree struct{ left, right []*tree }

// play settles questions about trees by playing them out.
type play struct {
	atMost map[[2]*tree]bool
	sums   map[[2]*tree]*tree
	trees  map[cgt.Game]*tree
	values map[*tree]cgt.Game
	store  *cgt.Store
}

func newPlay(s *cgt.Store) play {
	return play{map[[2]*tree]bool{}, map[[2]*tree]*tree{}, map[cgt.Game]*tree{}, map[*tree]cgt.Game{}, s}
}

func each[A, B any](list []A, f func(A) B) (results []B) {
	for _, a := range list {
		results = append(results, f(a))
	}
	return results
}

func (p play) le(g, h *tree) bool {
	le, ok := p.atMost[[2]*tree{g, h}]
	if !ok {
		le = !slices.ContainsFunc(g.left, func(x *tree) bool { return p.le(h, x) }) &&
			!slices.ContainsFunc(h.right, func(y *tree) bool { return p.le(y, g) })
		p.atMost[[2]*tree{g, h}] = le
	}
	return le
}

func (p play) equal(g, h *tree) bool { return p.le(g, h) && p.le(h, g) }

func (p play) add(g, h *tree) *tree {
	sum := p.sums[[2]*tree{g, h}]
	if sum == nil {
		inG, inH := func(x *tree) *tree { return p.add(x, h) }, func(x *tree) *tree { return p.add(g, x) }
		sum = &tree{append(each(g.left, inG), each(h.left, inH)...), append(each(g.right, inG), each(h.right, inH)...)}
		p.sums[[2]*tree{g, h}] = sum
	}
	return sum
}

// value gives a tree to the store.
func (p play) value(t *tree) cgt.Game {
	g, ok := p.values[t]
	if !ok {
		g = p.store.FromOptions(each(t.left, p.value), each(t.right, p.value))
		p.values[t] = g
	}
	return g
}

// tree takes a canonical form from the store.
func (p play) tree(g cgt.Game) *tree {
	if p.trees[g] == nil {
		left, right := p.store.Options(g)
		p.trees[g] = &tree{each(left, p.tree), each(right, p.tree)}
	}
	return p.trees[g]
}

func (p play) canonical(g *tree) bool {
	for _, x := range g.left {
		if slices.ContainsFunc(g.left, func(other *tree) bool { return other != x && p.le(x, other) }) ||
			slices.ContainsFunc(x.right, func(reply *tree) bool { return p.le(reply, g) }) {
			return false
		}
	}
	for _, y := range g.right {
		if slices.ContainsFunc(g.right, func(other *tree) bool { return other != y && p.le(other, y) }) ||
			slices.ContainsFunc(y.left, func(reply *tree) bool { return p.le(g, reply) }) {
			return false
		}
	}
	return true
}

func (t *tree) depth() (depth int64) {
	for _, option := range slices.Concat(t.left, t.right) {
		depth = max(depth, option.depth()+1)
	}
	return depth
}

// Games are grown from these leaves.
var (
	coldLeaves  = []string{"0", "0", "1", "-1", "2", "-2", "1/2", "-1/2", "3/4", "*", "*2", "^", "v*", "1*", "-1^^"}
	smallLeaves = []string{"0", "0", "0", "*", "*", "*2", "*3", "^", "v", "^*", "vv*", "^<2>", "v[2]*"}
	largeLeaves = []string{"0", "*", "4095", "-4096", "8191/2", "1/65536", "-1/131072", "1823437481924", "-1823437481924^"}
)

type grower struct {
	*rand.Rand
	s      *cgt.Store
	leaves []string
}

func newGrower(s *cgt.Store, seed int, leaves []string) grower {
	return grower{rand.New(rand.NewPCG(uint64(seed), 7)), s, leaves}
}

func (r grower) game(depth int) cgt.Game {
	if depth == 0 || r.IntN(6) == 0 {
		return r.s.MustParse(r.leaves[r.IntN(len(r.leaves))])
	}
	return r.s.FromOptions(r.options(depth-1), r.options(depth-1))
}

func (r grower) options(depth int) (options []cgt.Game) {
	for range 1 + r.IntN(3) {
		options = append(options, r.game(depth))
	}
	return options
}

// trials scales a count of random cases to the kind of test run.
func trials(n int) int { return testkit.Sized(n/10, n, 20*n) }

func TestAgreesWithPlay(t *testing.T) {
	s := cgt.NewStore(0)
	for seed := range trials(1000) {
		p, r := newPlay(s), newGrower(s, seed, [][]string{coldLeaves, smallLeaves}[seed%2])
		a := &tree{each(r.options(2), p.tree), each(r.options(2)[seed%7/6:], p.tree)}
		g, h := p.value(a), r.game(2)
		b, sum := p.tree(h), s.Add(g, h)
		switch {
		case !p.equal(p.tree(g), a) || !p.canonical(p.tree(g)):
			t.Fatalf("seed %d: %s is not the canonical form", seed, s.String(g))
		case s.LessEq(g, h) != p.le(a, b) || s.LessEq(h, g) != p.le(b, a):
			t.Fatalf("%s is not %s %s", s.String(g), s.Compare(g, h), s.String(h))
		case !p.equal(p.tree(sum), p.add(p.tree(g), b)) || !p.canonical(p.tree(sum)):
			t.Fatalf("%s + %s is not %s", s.String(g), s.String(h), s.String(sum))
		case s.Birthday(g) != p.tree(g).depth():
			t.Fatalf("%s is not born on day %d", s.String(g), s.Birthday(g))
		}
	}
}

func TestGamesBornByDay(t *testing.T) {
	s := cgt.NewStore(0)
	born := []cgt.Game{0}
	for day, want := range []int{4, 22, 1474} {
		antichains := [][]cgt.Game{nil}
		for _, g := range born {
			for _, chain := range antichains {
				if !slices.ContainsFunc(chain, func(h cgt.Game) bool { return s.Compare(g, h) != cgt.Confused }) {
					antichains = append(antichains, append(slices.Clone(chain), g))
				}
			}
		}
		born = nil
		for _, left := range antichains {
			for _, right := range antichains {
				born = append(born, s.FromOptions(left, right))
			}
		}
		slices.Sort(born)
		if born = slices.Compact(born); len(born) != want {
			t.Fatalf("%d games are born by day %d, want %d", len(born), day+1, want)
		}
	}
	for _, g := range born {
		roundTrip(t, s, g)
	}
}
