package parts

import (
	"slices"
	"testing"

	"negative/retro"
)

func split(c *Catalogue, board string) []Part {
	list := c.Split(nil, retro.MustParseBoard(board))
	slices.Sort(list)
	return list
}

func TestPartsThatPlayAlikeShareAName(t *testing.T) {
	c := NewCatalogue(retro.Partisan)
	for _, alike := range [][]string{
		{"AABAB", "BABAA", "A/A/B/A/B", "AAB/--A/--B", "B-A/ABA", "ring:AB-AAB"},
		{"AB/BB", "ring:BBAB"},
		{"AAB/B-A/ABB", "ring:AABABBAB"},
		{"ABB/-A-", "-A-/BBA", "A-/BA/B-", "-B/AB/-A"},
		{"AB-/BBA/-A-", "-BA/ABB/-A-", "-A-/ABB/-BA"},
		{"AB+B", "B-/-A/-B"},
	} {
		for _, board := range alike {
			if !slices.Equal(split(c, board), split(c, alike[0])) {
				t.Errorf("%s is not named as %s is", board, alike[0])
			}
		}
	}
	if p, q := split(c, "ABB/-A-")[0], split(c, "BAA/-B-")[0]; p.Index() != q.Index() || p.Swapped() == q.Swapped() {
		t.Errorf("a part is %d and its swap is %d", p, q)
	}
}

// The counts of boards up to symmetry are OEIS A005418, A000029 and A054247.
func TestDistinctPartsHaveDistinctNames(t *testing.T) {
	for shape, want := range map[retro.Shape]int{retro.StripShape(8): 136, retro.RingShape(8): 30, retro.RectangleShape(3, 3): 102} {
		for _, rules := range []retro.Rules{retro.Partisan, retro.Impartial} {
			c, names := NewCatalogue(rules), map[Move]bool{}
			for colouring := range uint64(1) << shape.Squares() {
				var name Move
				c.Split(name[:0], shape.Board(colouring))
				names[name] = true
			}
			if len(names) != want {
				t.Errorf("%s, %s: %d names, want %d", shape, rules, len(names), want)
			}
		}
	}
}

func TestMovesFollowTheRules(t *testing.T) {
	c := NewCatalogue(retro.Partisan)
	for _, board := range []string{"B", "BABBA", "ring:BAB", "ring:ABBAB", "BAB/BBA/ABA", "-B-/BAB/-A-/ABB"} {
		b := retro.MustParseBoard(board)
		for _, p := range []retro.Player{retro.Alice, retro.Bob} {
			var want []Move
			for _, square := range b.Moves(retro.Partisan, p) {
				var m Move
				copy(m[:], split(c, b.Take(square).String()))
				want = append(want, m)
			}
			got := slices.Collect(c.Moves(split(c, board)[0], retro.Partisan.Takes(p)))
			if slices.SortFunc(got, Move.Compare); !slices.Equal(got, slices.SortedFunc(slices.Values(want), Move.Compare)) {
				t.Errorf("%s: %s has moves %v, want %v", board, p, got, want)
			}
		}
	}
}
