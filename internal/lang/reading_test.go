package lang

import (
	"slices"
	"strings"
	"testing"

	"negative/internal/testkit"
)

// A reading is a conjecture with the counts that it must give.
type reading struct {
	Spec
	tested, counterexamples int64
}

func wantCounts(t *testing.T, definitions map[string]string, readings ...reading) {
	t.Helper()
	for _, r := range readings {
		v := verdictOf(t, r.Spec, definitions)
		if v.Tested != r.tested || v.Counterexamples != r.counterexamples || v.Undecided != 0 {
			t.Errorf("%q %s; want %d counterexamples among %d", v.Arguments(), v.Sentence(), r.counterexamples, r.tested)
		}
	}
}

func wantRefused(t *testing.T, over, cause string, claims ...string) {
	t.Helper()
	for _, claim := range claims {
		if _, err := compile(Spec{Claim: claim, Over: over}, nil); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s over %s:\n got %v\nwant %s", claim, over, err, cause)
		}
	}
}

func TestBackslashReachesThePattern(t *testing.T) {
	wantCounts(t, nil,
		reading{Spec{Claim: `none(options(x), # matches "\bA\b")`, UpTo: 8}, 510, 222},
		reading{Spec{Claim: `none(options(x), # matches '\bA\b') // a \ in a comment`, UpTo: 8}, 510, 222},
		reading{Spec{Claim: `none(options(x), # matches "\\bA\\b")`, UpTo: 8}, 510, 222},
		reading{Spec{Claim: `x matches "\AA\w*\BB\z"`, UpTo: 3}, 14, 11},
	)
	wantHolds(t, Spec{Claim: `"ring:AAB+A" matches "B\+A" && "AB\nBA" == "AB/BA"`, UpTo: 1})
	wantRefused(t, "", `column 3: unexpected \`, `x \ y`)
	wantRefused(t, "", "is in no board", "x matches '\bA\b'") // as a config's double quotes pass it on
}

func TestMatchesReadsOnlyCells(t *testing.T) {
	wantCounts(t, nil,
		reading{Spec{Claim: `!(x matches "^B")`, Over: "rings", UpTo: 4}, 24, 22},
		reading{Spec{Claim: `x matches "^A[AB]/"`, Over: "king2x2", UpTo: 4}, 16, 8},
		reading{Spec{Claim: `x matches "^[AB/]*$"`, Over: "torus3x3", UpTo: 9}, 512, 0},
		reading{Spec{Claim: `x[1:] matches "^A*$"`, UpTo: 2}, 6, 2},
		reading{Spec{Claim: `none(options(x), # matches "-")`, UpTo: 2}, 6, 0},
	)
	wantRefused(t, "rings", "is in no board", `x matches "^ring:B"`, `x matches "A_A"`, `x matches "A|(B B)+"`)
}

func TestGapInAPatternFitsAnything(t *testing.T) {
	wantCounts(t, nil,
		reading{Spec{Claim: `starts_with(x, "A-B") == (x matches "^A.B")`, UpTo: 6}, 126, 0},
		reading{Spec{Claim: `all(options(x), ends_with(#, "A.B") == (# matches "A.B$"))`, UpTo: 6}, 126, 0},
		reading{Spec{Claim: `starts_with(x, "A-B")`, UpTo: 3}, 14, 12},
	)
	wantRefused(t, "", "this pattern's would be lost",
		`starts_with(x, ".A")`, `contains(x, "-A-")`, `x endsWith "A_"`, `count(x, "A/-") > 0`, `contains(x, "-")`,
		`any(["B", "-A"], contains(x, #))`, `let p = swap("-A"); x startsWith p`, `contains(x, concat("-A", x))`)
}

func TestGapAtAnEdgeIsNeverLostUnseen(t *testing.T) {
	for _, over := range []string{"##-/-##", "polyominoes"} {
		wantRefused(t, over, "a gap at its edge would be lost",
			`outcome(stack(rows(x))) == outcome(x)`, `rows(x)[1][0] == at(x, 1, 0)`, `all(columns(x), #[0] == "A")`,
			`let r = rows(x); lowest(beside(map(r, transpose(#))))`, `lowest(stack(crop(x, 0, 0, 1, 3), crop(x, 1, 0, 1, 3)))`)
	}
	wantRefused(t, "rectangles", "a gap at its edge would be lost", `all(options(x), stack(rows(#)) == #)`)
	wantRefused(t, "", "a gap at its edge would be lost",
		`all(options(x), concat(#[:2], #[2:]) == #)`, `all(reachable(x), #[1:][0] == #[1])`, `lowest(beside(columns(x + "A")))`)
	wantRefused(t, "", "would be lost", `at("-AB", 1) == x`, `"-AB"[1:] == x`, `any(["A-"], lowest(concat(#, x)))`)
	wantCounts(t, nil,
		reading{Spec{Claim: `stack(rows(x)) == x && rows(x)[1][1] == at(x, 1, 1)`, Over: "rectangles", UpTo: 6}, 80, 0},
		reading{Spec{Claim: `sum(rows(x), count(#, "A")) == count(x, "A")`, Over: "##-/-##", UpTo: 4}, 16, 0},
		reading{Spec{Claim: `all(options(x), squares(#) < 2 || rows(#)[0][1] == at(#, 1) && degrees(#)[1] < 3)`, Over: "trees", UpTo: 4}, 46, 0},
	)
}

func TestCellsAreNotCountedAsSquares(t *testing.T) {
	const bySquares = `edges(x) > 2 && all(0..squares(x) - 1, degrees(x)[#] > 1 || at(x, #) == "A")`
	const byCells = `edges(x) > 2 && all(occupied(x), len(neighbours(x, #)) > 1 || at(x, #) == "A")`
	wantRefused(t, "polyominoes", "cells(b) lists the cells", bySquares, `all(0..squares(x) - 1, at(x, #) == "A")`,
		`let d = map(degrees(x), # + 1); d[1] > 0`, `at(x, len(degrees(x)) - 1) == "A"`)
	wantRefused(t, "", "cells(b) lists the cells", `all(options(x), #[squares(#) - 1] == "A")`)
	wantCounts(t, nil,
		reading{Spec{Given: byCells, Claim: "true", Over: "polyominoes", UpTo: 5}, 116, 0},
		reading{Spec{Given: byCells, Claim: "true", Over: "trees", UpTo: 7}, 184, 0},
		reading{Spec{Given: bySquares, Claim: "true", Over: "trees", UpTo: 7}, 184, 0},
		reading{Spec{Claim: `sum(degrees(x)) == 2 * edges(x) && len(occupied(x)) == squares(x)`, Over: "polyominoes", UpTo: 4}, 102, 0},
	)
}

func TestGraphEqualsTheStripThatItIs(t *testing.T) {
	wantCounts(t, nil,
		reading{Spec{Claim: `none(options(x), "A" in components(#))`, Over: "trees", UpTo: 6}, 526, 271},
		reading{Spec{Claim: `x != "AB" && x != "B"`, Over: "trees", UpTo: 4}, 46, 2},
	)
	wantHolds(t, Spec{Claim: `"graph:Bg:ABB" == "ABB" && "graph:Bw:ABB" != "ABB" && "graph:Bo:ABB" in ["BAB", "graph:Bo:ABB"]`, UpTo: 1})
	for _, claim := range []string{`x != "BAB"`, `x not in ["A", "AB/B-"]`} {
		v := verdictOf(t, Spec{Claim: claim, Over: "graph:Bo", UpTo: 3}, nil)
		if v.Undecided != 8 || !strings.Contains(v.FirstUndecided.Reason, "how its vertices are numbered") {
			t.Errorf("%s %s %q", claim, v.Sentence(), v.Caveats)
		}
	}
}

func TestRulesOfAStrategyReachIntoIt(t *testing.T) {
	definitions := map[string]string{"perfect(b)": "filter(options(b), wins_second(#))"}
	wantCounts(t, definitions,
		reading{Spec{Claim: `wins_first_by(x, perfect(#), "impartial") == wins_first(x, "impartial")`, UpTo: 6}, 126, 0},
		reading{Spec{Claim: `let r = "partisan-misere"; wins_second_by(x, perfect(#), r) == wins_second(x, r)`, UpTo: 6}, 126, 0},
		reading{Spec{Claim: `wins_first_by(x, options(#), "impartial") == wins_first_by(x, bob_options(#, "partisan"), "impartial")`, UpTo: 6}, 126, 0},
		reading{Spec{Claim: `(wins_first_by(x, options(#), "impartial") || true) && len(options(x)) == count(x, "A")`, UpTo: 6}, 126, 0},
	)
}

func TestSeemingProductIsNoted(t *testing.T) {
	const note = "In game(…), 3*5 is read as 3 + *5; typed into CGSuite, it is a product."
	v := verdictOf(t, Spec{Claim: `value(x) != game("3*5") && value(x) != game("3*5") - game("1*2") - game("{2*2|1}")`, UpTo: 1}, nil)
	if !slices.Equal(v.Caveats, []string{note}) {
		t.Errorf("the verdict has the caveats %q", v.Caveats)
	}
	c := testkit.Must(compileTable(Spec{UpTo: 1}, []string{`value(x) < game("3*5")`}, nil))
	tally := testkit.Must(c.Count(t.Context(), nil, testkit.Must(c.UpTo(1).Units()), Options{}))
	if caveats := testkit.Must(tabulate(c, tally)).Caveats(); !slices.Equal(caveats, []string{note}) {
		t.Errorf("the table has the caveats %q", caveats)
	}
}
