package lang

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"

	"negative/internal/lang/eval"
	"negative/internal/testkit"
	"negative/internal/usertext"
)

// otherGames returns the definitions of the preset, with some more.
func otherGames(t *testing.T) map[string]string {
	definitions := parseConfig(projectFile(t, "configs/other-games.toml")).Definitions
	maps.Copy(definitions, map[string]string{
		"left(b, i)":         `sum(components(remove(flip(b, neighbours(b, i)), i)), negative(#))`,
		"negative(b)":        `game(map(mine(b, "A"), left(b, #)), map(mine(b, "B"), left(b, #)))`,
		"rightwards(b, c)":   `map(mine(b, c), right_only(b[:#]) + right_only(after(b, #)))`,
		"right_only(b)":      `game(rightwards(b, "A"), rightwards(b, "B"))`,
		"bowled(b, c)":       `map(mine(b, c), partisan_kayles(remove(b, concat([#], neighbours(b, #)))))`,
		"partisan_kayles(b)": `game(bowled(b, "A"), bowled(b, "B"))`,
	})
	return definitions
}

func TestOtherGamesPreset(t *testing.T) {
	preset := parseConfig(projectFile(t, "configs/other-games.toml"))
	octal := []int64{1, 2, 0, 1, 2, 3, 1, 2, 3, 4, 0, 3, 4, 2, 1, 3, 2, 1, 0, 2}
	for _, spec := range append(preset.Conjecture, Spec{Total: "octal(n)", Terms: octal}) {
		spec.UpTo = max(spec.UpTo, len(spec.Terms))
		if v := verdictOf(t, spec, preset.Definitions); v.Status != Holds {
			t.Errorf("%s %s", spec.Name, v.Sentence())
		}
	}
}

func TestOwnRules(t *testing.T) {
	for _, known := range testkit.Known(t, "own-rules") {
		value := strings.ReplaceAll(known["game"], "-", "_") + "(x)"
		spec := Spec{Given: "squares(x) == " + known["squares"], UpTo: int(known.Int(t, "squares"))}
		c := testkit.Must(compileTable(spec, []string{"outcome(" + value + ")", value}, otherGames(t)))
		table := testkit.Must(tabulate(c, testkit.Must(c.Count(t.Context(), nil, testkit.Must(c.Units()), Options{}))))
		counts := map[string]int64{"values": int64(len(table.Rows))}
		for _, row := range table.Rows {
			counts[row.Results[0]] += row.Cases
		}
		for _, column := range []string{"L", "R", "N", "P", "values"} {
			if counts[column] != known.Int(t, column) {
				t.Errorf("%v gives %v", known, counts)
			}
		}
	}
}

func TestNegativeAsADefinition(t *testing.T) {
	for _, spec := range []Spec{
		{Claim: "negative(x) == value(x)", UpTo: 14},
		{Claim: "negative(x) == value(x)", Over: "trees", UpTo: testkit.Sized(6, 7, 9)},
		{Claim: "negative(x) == value(x)", Over: "polyominoes", UpTo: 5},
		{Claim: "negative(graph(x)) == value(x)", Over: "rings", UpTo: 6},
	} {
		if v := verdictOf(t, spec, otherGames(t)); v.Status != Holds {
			t.Errorf("%s %s", spec.Over, v.Sentence())
		}
	}
}

func TestWhatARecursionMayTakeAndGive(t *testing.T) {
	for claim, definitions := range map[string]map[string]string{
		`f(x) == bidding(x)`: {"f(b)": `(max(concat([0], map(options(b), f(#)))) + min(concat([1], map(bob_options(b), f(#))))) / 2`},
		`f(x, "L") == "L" && f(x, outcome(x)) == outcome(x)`: {"f(b, o)": `b == "" ? o : f(b[1:], o)`},
		`f([], 3) == 3 && h([], x) == squares(x)`:            {"f(l, k)": `len(l) == k ? l[l[0]] + 2 : f(concat(l, [1]), k)`, "h(l, b)": `b == "" ? len(l) : h(concat(l, [b]), b[1:])`},
		`f(x) == reverse(x)`:                                 {"f(b)": `b == "" ? b : concat(f(b[1:]), b[0])`},
		`f(squares(x)) == cells(x)`:                          {"f(k)": `k == 0 ? [] : concat(f(k - 1), [k - 1])`},
		`f(0) == count(x, "A")`:                              {"f(i)": `i == size ? 0 : count(x[i], "A") + f(i + 1)`, "size": "squares(x)"},
		`f(value(x)) == birthday(x)`:                         {"f(g)": `max(concat([0], map(concat(left_options(g), right_options(g)), f(#) + 1)))`},
		`alice(x) == wins_first(x)`:                          {"alice(b)": `any(options(b), !bob(#))`, "bob(b)": `any(bob_options(b), !alice(#))`},
		`f(squares(x)) + h(2) == 2 ** squares(x) + 4`:        {"f(k)": `k == 0 ? 1 : f(k - 1) + h(k - 1)`, "h(k)": `k == 0 ? f(0) : h(k - 1) + f(k - 1)`},
	} {
		if v := verdictOf(t, Spec{Claim: claim, UpTo: 7}, definitions); v.Status != Holds {
			t.Errorf("%s %s %v", claim, v.Sentence(), v.Caveats)
		}
	}
}

func TestErrorsInRecursions(t *testing.T) {
	for body, want := range map[string]string{
		`game(map(options(b), f(#)), map(bob_optoins(b), f(#)))`: `column 33: unknown function "bob_optoins"`,
		`game(map(options(b), f(#)), [f(b) && true])`:            `column 35: && cannot take a value and a condition`,
		`mex(options(b), f(#) ^ f(swap(#)))`:                     `column 22: ^ is a power`,
		`any(options(b), f(#, 1))`:                               `column 17: f(b) takes 1 argument, not 2`,
		`any(options(b), f(#)) && b[squares(b) - 1] == "A"`:      `column 27: an index counts gaps`,
		`f(remove(flip(ring(b), 0), 1))`:                         `column 3: the cells of a ring`,
	} {
		if _, err := compile(Spec{Claim: "f(x) == f(x)", UpTo: 3}, map[string]string{"f(b)": body}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", body, err, want)
		}
	}
}

// A verdict is the same whichever calls were remembered before, and so for any number of workers.
func TestLoopsAndDepth(t *testing.T) {
	deep := "more than the limit of " + usertext.Count(eval.MaxDepth) + " deep"
	for _, c := range []struct {
		claim, body, reason string
		undecided           int64
	}{
		{"f(number(x))", `k < 4 || f(k % 2 == 0 ? k + 1 : k - 1)`, "a call depends on itself: f(4) needs f(5) needs f(4)", 12},
		{"f(number(x))", `f(k) || true`, "f(2) needs f(2)", 14},
		{"f(number(x)) || true", `!f(k)`, "", 0},
		{"f(squares(x))", `!f((k + 1) % 100)`, "f(6) needs 94 more calls needs f(1)", 14},
		{"f(squares(x))", `!f(k + 1)`, deep, 14},
		{fmt.Sprintf("f(%d + number(x))", eval.MaxDepth-10), `k == 1 || f(k - 1)`, deep, 5},
		{"f(squares(x))", strings.Repeat("-", 4000) + `game([], []) == 0 && f(k + 1)`, deep, 14},
	} {
		q := testkit.Must(compile(Spec{Claim: c.claim, UpTo: 3}, map[string]string{"f(k)": c.body}))
		for _, workers := range []int{1, 3} {
			v := run(t, q, nil, Options{Workers: workers})
			if v.Undecided != c.undecided || c.undecided > 0 && !strings.Contains(v.FirstUndecided.Reason, c.reason) {
				t.Errorf("%s with %s %s %v", c.claim, usertext.Clip(c.body), v.Sentence(), v.Caveats)
			}
		}
	}
}

func TestRecursionKeepsToTheBudget(t *testing.T) {
	q := testkit.Must(compile(Spec{Claim: "f(n, 40) > 0", UpTo: 1}, map[string]string{"f(a, k)": "k == 0 ? 1 : f(2 * a, k - 1) + f(2 * a + 1, k - 1)"}))
	if _, err := q.Count(t.Context(), nil, testkit.Must(q.Units()), Options{Budget: 8 << 20}); !errors.Is(err, ErrBudget) {
		t.Errorf("it ends with %v", err)
	}
}

// The values of these boards are out of reach, but their outcomes are not.
func TestAComparisonIsAQuestionOfOutcome(t *testing.T) {
	for _, spec := range []Spec{
		{Claim: `value(tile("A", 2, n)) == 0`, UpTo: 24},
		{Claim: `let g = value(tile("A", 2, n) + "A"); 0 < g && g != n + 1 && g > game("*") && !confused(g, 1/2)`, UpTo: 24},
	} {
		if v := verdictOf(t, spec, nil); v.Status != Holds {
			t.Errorf("%s %s", spec.Claim, v.Sentence())
		}
	}
}

func TestARecursionIsNotSampledUnasked(t *testing.T) {
	for claim, isSampled := range map[string]bool{`let g = closing(x); g == g`: false, `mine(x, "A") == mine(x, "A")`: true} {
		q := testkit.Must(compile(Spec{Claim: claim, UpTo: 4}, otherGames(t)))
		if got := q.Beyond(12, 16) != nil; got != isSampled {
			t.Errorf("%s: sampled is %v", claim, got)
		}
	}
}
