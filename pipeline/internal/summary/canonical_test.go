package summary

import (
	"math/rand/v2"
	"testing"

	"negative/internal/oracle"
	"negative/internal/testkit"
	"negative/retro"
)

// The counts are those of A000088.
func TestEveryNumberingOfEveryGraph(t *testing.T) {
	for n, want := range map[int]int{1: 1, 2: 2, 3: 4, 4: 11, 5: 34, 6: 156} {
		forms := map[string]bool{}
		for edges := range 1 << (n * (n - 1) / 2) {
			neighbours := make([][]int, n)
			for v := range n {
				for w := range v {
					if edges>>(v*(v-1)/2+w)&1 == 1 {
						neighbours[v] = append(neighbours[v], w)
					}
				}
			}
			forms[identity(oracle.GraphShape(neighbours))] = true
		}
		if len(forms) != want {
			t.Errorf("%d graphs of %d vertices, want %d", len(forms), n, want)
		}
	}
}

// Counting neighbours cannot tell apart the vertices of the graphs that are named here.
func TestShuffledGraphsKeepTheirIdentity(t *testing.T) {
	shapes := retro.Tree.Shapes(11)
	for _, name := range []string{"torus4x4", "cylinder2x8", "ring16", "graph:GwCGGc", "graph:G~~~~{"} {
		shapes = append(shapes, oracle.GraphShape(testkit.Must(retro.ParseShape(name)).Neighbours()))
	}
	random, seen := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for _, shape := range shapes {
		want := identity(shape)
		if seen[want] {
			t.Errorf("%s is taken for another graph", shape)
		}
		seen[want] = true
		for range 5 {
			to, shuffled := random.Perm(shape.Squares()), make([][]int, shape.Squares())
			for v, around := range shape.Neighbours() {
				for _, w := range around {
					shuffled[to[v]] = append(shuffled[to[v]], to[w])
				}
			}
			if twin := oracle.GraphShape(shuffled); identity(twin) != want {
				t.Errorf("%s and %s are told apart", shape, twin)
			}
		}
	}
}
