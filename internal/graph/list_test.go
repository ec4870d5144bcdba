package graph

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestReadPassesOverRepeats(t *testing.T) {
	rng, seen := rand.New(rand.NewPCG(26, 9)), map[Graph6]bool{}
	var text strings.Builder
	var want, got []Graph6
	for range 60_000 {
		neighbours := make([][]int, []int{1, 6, 7, 11, 12}[rng.IntN(5)])
		for range rng.IntN(2 * len(neighbours)) {
			if v, w := rng.IntN(len(neighbours)), rng.IntN(len(neighbours)); v != w {
				neighbours[v] = append(neighbours[v], w)
			}
		}
		g := Encode(neighbours)
		text.WriteString(string(g) + "\n")
		if !seen[g] {
			want, seen[g] = append(want, g), true
		}
	}
	for g, err := range Read(strings.NewReader(text.String())) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, g)
	}
	if !slices.Equal(got, want) {
		t.Errorf("it gives %d graphs, want %d", len(got), len(want))
	}
}

func TestRepeatsUseUpNoRoom(t *testing.T) {
	s, large := set{short: make([]uint64, leastSlots), long: map[Graph6]bool{}}, Encode(make([][]int, MostWritten))
	for range 2 * mostHeldBytes / len(large) {
		s.add(large)
	}
	if first, again := s.add("A_"), s.add("A_"); !first || again {
		t.Errorf("a graph is new: at first %v, and again %v", first, again)
	}
}
