package lang

import (
	"slices"
	"strings"
	"testing"

	"negative/internal/testkit"
	"negative/retro"
)

func TestSeriesAndSingleShapes(t *testing.T) {
	for _, test := range []struct {
		spec Spec
		want string
	}{
		{Spec{Over: "2xn", UpTo: 7, Claim: `height(x) == 2`}, "holds for all 84 boards of shape 2xn up to 7 squares"},
		{Spec{Over: " N × 2", UpTo: 6, Claim: `width(x) == 2`}, "holds for all 84 boards of shape nx2 up to 6 squares"},
		{Spec{Over: "nxn", UpTo: 9, Claim: `width(x) == height(x)`}, "holds for all 530 boards of shape nxn up to 9 squares"},
		{Spec{Over: "torus4xn", UpTo: 15, Claim: `height(x) == 4 && edges(x) == 24`}, "holds for all 4,096 boards of shape torus4xn up to 15 squares"},
		{Spec{Over: "cylindernx3", UpTo: 6, Claim: `!is_bipartite(x)`}, "holds for all 72 boards of shape cylindernx3 up to 6 squares"},
		{Spec{Over: "king2xn", UpTo: 6, Claim: `edges(x) == 5 * width(x) - 4`}, "holds for all 84 boards of shape king2xn up to 6 squares"},
		{Spec{Over: "torus3x3", UpTo: 9, Claim: `outcome(x) in ["L", "R"]`}, "holds for all 512 boards of shape torus3x3"},
		{Spec{Over: "3x2", UpTo: 20, Claim: `at(x, 2, 0) == "A"`}, "is refuted by 32 of 64 boards tested of shape 3x2; the smallest is x = AA/AA/BA"},
		{Spec{Over: "3x3", UpTo: 8, Claim: `lowest(x)`}, "is vacuous: there is no board of shape 3x3 up to 8 squares"},
		{Spec{Over: "graph:D~{", UpTo: 5, Claim: `edges(x) == 10`}, "holds for all 32 boards of shape graph:D~{"},
		{Spec{Over: "-#/##", UpTo: 3, Claim: `at(x, 0, 0) == ""`}, "holds for all 8 boards of shape -#/##"},
		{Spec{Over: "#-#", UpTo: 2, Claim: `x == x[0] + x[2]`}, "holds for all 4 boards of shape #-#"},
		{
			Spec{Over: "2xn", YOver: "2x3", UpTo: 4, Claim: `width(beside(x, y)) == width(x) + 3`},
			"holds for all 1,280 pairs with x among the boards of shape 2xn up to 4 squares and y of shape 2x3",
		},
	} {
		if got := verdictOf(t, test.spec, nil).Sentence(); got != test.want {
			t.Errorf("over %s, %s %s", test.spec.Over, test.spec.Claim, got)
		}
	}
	for over, want := range map[string]string{
		"torus2xn": "each side of a torus has at least 3", "0xn": "no squares", "99xn": "at most 62", "8x8": "at most 62", "cube2xn": "write a name such as",
		"ladders": "a series, such as 2xn", "mxn": "a series, such as 2xn", "2xm": "a series, such as 2xn", "graph:D~": "graph:D~",
	} {
		if _, err := compile(Spec{Over: over, Claim: "lowest(x)"}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("over %s gives %v", over, err)
		}
	}
}

// A board has the same results however it is turned, by the block and one at a time.
func TestTurnedSeriesCountAlike(t *testing.T) {
	for _, claim := range []string{`wins_first(x)`, `temperature(x) < 1`, `remoteness(x) > 4 || solvable(x)`} {
		wide, high := verdictOf(t, Spec{Over: "2xn", UpTo: 8, Claim: claim}, nil), verdictOf(t, Spec{Over: "nx2", UpTo: 8, Claim: claim}, nil)
		if wide.Counterexamples == 0 || wide.Counterexamples != high.Counterexamples {
			t.Errorf("%s %s, but %s", claim, wide.Sentence(), high.Sentence())
		}
		wantTrue := Spec{Over: "nx2", UpTo: 8, Claim: "(" + claim + ") == (" + strings.ReplaceAll(claim, "(x)", "(transpose(x))") + ")"}
		if v := verdictOf(t, wantTrue, nil); v.Status != Holds {
			t.Errorf("%s %s", wantTrue.Claim, v.Sentence())
		}
	}
}

func TestARangeSolvesItsOwnTablesAlone(t *testing.T) {
	for over, want := range map[string]string{
		"2xn": "1x2 2x2 2x3 2x4 2x5 2x6 2x7 2x8", "4x3": "3x4", "torus3xn": "torus3x3 torus3x4 torus3x5", "ring9": "ring9", "graph:D~{": "graph:D~{", "###/#--": "###/#--",
	} {
		for _, spec := range []Spec{
			{Claim: `wins_first(x)`}, {Claim: `temperature(x) < 1`}, {Claim: `let b = swap(x); birthday(b) > 2`},
			{Claim: `remoteness(x) > n`, NUpTo: new(5000)},
		} {
			spec.Over = over
			c := testkit.Must(compile(spec, nil))
			var names []string
			for _, key := range c.UpTo(16).Tables() {
				names = append(names, key.Shape.Name())
			}
			if slices.Sort(names); strings.Join(slices.Compact(names), " ") != want || c.UpTo(16).Price().Searches {
				t.Errorf("over %s, %s needs %v, at the price %+v", over, spec.Claim, names, c.UpTo(16).Price())
			}
		}
	}
}

func TestASeriesReachesAsFarAsItsOwnTables(t *testing.T) {
	ladders := func(key retro.TableKey) bool { return key.Shape.Height() == 2 && key.Shape.Width() <= 7 }
	for over, want := range map[string]int{"2xn": 14, "nx2": 14, "rectangles": 8, "nxn": 4, "torus3xn": 0} {
		c := testkit.Must(compile(Spec{Over: over, Claim: "wins_first(x)"}, nil))
		if got := c.Reach(ladders); got != want {
			t.Errorf("over %s the reach is %d, not %d", over, got, want)
		}
	}
}
