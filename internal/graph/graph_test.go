package graph

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// gridGraph returns the graph of a rectangle, with the square at place i as vertex names[i].
func gridGraph(columns int, names []int) Graph {
	g := make(Graph, len(names))
	join := func(i, j int) {
		g[names[i]] |= 1 << names[j]
		g[names[j]] |= 1 << names[i]
	}
	for i := range names {
		if i%columns > 0 {
			join(i, i-1)
		}
		if i >= columns {
			join(i, i-columns)
		}
	}
	return g
}

func TestKeysDescribeTheirGraphsAndRarelyDependOnNames(t *testing.T) {
	const trials = 2000
	rng := rand.New(rand.NewPCG(1, 2))
	var l Labelling
	differ := 0
	for range trials {
		kept := rng.Uint64() | rng.Uint64() | 1
		var keys [2]string
		for i := range keys {
			names := rng.Perm(MaxVertices)
			g := gridGraph(8, names)
			var within uint64
			for place, name := range names {
				if place < 32 {
					within |= kept >> place & 1 << name
				}
			}
			var part uint64
			for part = range g.Components(within) {
				if part>>names[0]&1 != 0 {
					break
				}
			}
			l.Label(g, part)
			keys[i] = string(l.Key)

			described := make(Graph, len(l.Order))
			described.SetKey(l.Key)
			for a, v := range l.Order {
				part &^= 1 << v
				for b, w := range l.Order {
					if described[a]>>b&1 != g[v]>>w&1 {
						t.Fatalf("the key of %b is wrong about an edge", kept)
					}
				}
			}
			if part != 0 {
				t.Fatalf("the order of %b leaves out %b", kept, part)
			}
		}
		if keys[0] != keys[1] {
			differ++
		}
	}
	if differ > trials/50 {
		t.Errorf("%d of %d graphs have two keys", differ, trials)
	}
}

func TestPathsAreNumberedFromEndToEnd(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	var l Labelling
	for n := 1; n <= MaxVertices; n++ {
		names := rng.Perm(n)
		g := gridGraph(n, names)
		l.Label(g, g.All())
		if names[0] != int(l.Order[0]) {
			slices.Reverse(names)
		}
		if !slices.EqualFunc(names, l.Order, func(a int, b uint8) bool { return a == int(b) }) {
			t.Errorf("the path %v is numbered %v", names, l.Order)
		}
	}
}

func TestAGraph6ReadsAsItsGraph(t *testing.T) {
	rng := rand.New(rand.NewPCG(28, 6))
	for range 300 {
		neighbours, density := make([][]int, 1+rng.IntN(20)), rng.Float64()/2
		for v := range neighbours {
			for w := range v {
				if rng.Float64() < density {
					neighbours[v], neighbours[w] = append(neighbours[v], w), append(neighbours[w], v)
				}
			}
		}
		code, g := Encode(neighbours), Of(neighbours)
		if !reflect.DeepEqual(code.AllNeighbours(), neighbours) || code.Connected() != (g.CountComponents(g.All()) == 1) {
			t.Fatalf("%v is read as %v, connected: %v", neighbours, code.AllNeighbours(), code.Connected())
		}
	}
}
