package search

import (
	"slices"
	"testing"

	"negative/retro"
	"negative/retro/cgt"
)

func split(c *catalogue, board string) []part {
	list := c.split(nil, retro.MustParseBoard(board))
	slices.Sort(list)
	return list
}

func TestPartsThatPlayAlikeShareAName(t *testing.T) {
	c := newCatalogue(retro.Partisan)
	for _, alike := range [][]string{
		{"AABAB", "BABAA", "A/A/B/A/B", "AAB/--A/--B", "B-A/ABA", "ring:AB-AAB"},
		{"AB/BB", "ring:BBAB"},
		{"AAB/B-A/ABB", "ring:AABABBAB"},
		{"ABB/-A-", "-A-/BBA", "A-/BA/B-", "-B/AB/-A"},
		{"AB-/BBA/-A-", "-BA/ABB/-A-", "-A-/ABB/-BA"},
		{"graph:D~{:ABBAB", "graph:D~{:BBBAA"},
		{"graph:Cs:ABAB", "graph:CF:ABBA", "king:A-B/-A-/B--"},
		{"AB+B", "B-/-A/-B"},
	} {
		for _, board := range alike {
			if !slices.Equal(split(c, board), split(c, alike[0])) {
				t.Errorf("%s is not named as %s is", board, alike[0])
			}
		}
	}
	if p, q := split(c, "ABB/-A-")[0], split(c, "BAA/-B-")[0]; p.index() != q.index() || p.swapped() == q.swapped() {
		t.Errorf("a part is %d and its swap is %d", p, q)
	}
}

// The counts of boards up to symmetry are OEIS A005418, A000029 and A054247.
func TestDistinctPartsHaveDistinctNames(t *testing.T) {
	for shape, want := range map[retro.Shape]int{retro.StripShape(8): 136, retro.RingShape(8): 30, retro.RectangleShape(3, 3): 102} {
		for _, rules := range []retro.Rules{retro.Partisan, retro.Impartial} {
			c, names := newCatalogue(rules), map[part]bool{}
			for colouring := range uint64(1) << shape.Squares() {
				names[append(c.split(nil, shape.Board(colouring)), 0)[0]] = true
			}
			if len(names) != want {
				t.Errorf("%s, %s: %d names, want %d", shape, rules, len(names), want)
			}
		}
	}
}

func TestMovesFollowTheRules(t *testing.T) {
	s := newSearcher(method{}, &meter{Context: t.Context()}, cgt.NewStore(0), nil)
	c := s.catalogue
	for _, board := range []string{"B", "BABBA", "ring:BAB", "ring:ABBAB", "BAB/BBA/ABA", "-B-/BAB/-A-/ABB", "graph:D~{:ABBAB", "graph:EsP?:ABBABA"} {
		b := retro.MustParseBoard(board)
		for _, p := range []retro.Player{retro.Alice, retro.Bob} {
			var want [][]part
			for _, square := range b.Moves(retro.Partisan, p) {
				want = append(want, split(c, b.Take(square).String()))
			}
			slices.SortFunc(want, slices.Compare)
			want = slices.CompactFunc(want, slices.Equal)
			if got := slices.Collect(s.findMoves(split(c, board)[0], p).all); !slices.EqualFunc(got, want, slices.Equal) {
				t.Errorf("%s: %s has moves %v, want %v", board, p, got, want)
			}
		}
	}
}
