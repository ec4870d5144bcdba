package lang

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"negative/internal/lang/eval"
	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
)

func wantHolds(t *testing.T, spec Spec) {
	t.Helper()
	c, err := compile(spec, nil)
	if err != nil {
		t.Errorf("%s: %v", spec.Claim, err)
	} else if v := run(t, c, nil, Options{Workers: 1}); v.Status != Holds {
		t.Errorf("%s %s %q", spec.Claim, v.Sentence(), v.Caveats)
	}
}

func TestPatternsOnRings(t *testing.T) {
	for _, claim := range []string{
		`contains("ring:AAB+A", "BA") && count("A+ring:AAB+ring:BAA", "BA") == 2 && count("A/A+ring:AAB", "BAA") == 1`,
		`count(reverse("ring:AAB+A/B"), "BAA") == 1 && count("ring:AAB+A", "A") == 3 && !contains("ring:AAB+A", "AABA")`,
		`!contains("ring:AAB+B", "B-B") && count("ring:AABB+B", "A-B") == 2 && contains("A+ring:BBB+A", "A-----A")`,
		`!contains("AAB", "ring:AAB") && !contains("ring:AABB", "ring:AAB") && count("ring:AAA+B", "ring:AAA") == 3`,
		`contains("B+ring:ABA+A", "ring:BAA+A") && !contains("B+ring:ABA+A", "ring:BAA+B")`,
		`matches("ring:AAB+A", "BA") && matches("ring:ABA+ring:BAB", "^BAA[+]BBA$") && !matches("ring:AAB", "AAA")`,
		`"ring:ABA" == "ring:BAA" && "ring:AABABB" != "ring:BBABAA" && "ring:AAB" != "AAB" && rows("ring:ABA")[0] == "AAB"`,
	} {
		wantHolds(t, Spec{Claim: claim, UpTo: 1})
	}
}

// Every function that takes a board is called with the board in each place, for every cut of it.
// Only number and lowest, which tell the cuts apart, are left out.
func TestNoFunctionDependsOnTheCut(t *testing.T) {
	forms := []string{"%s(x)", `%s(x, "BA")`, `%s(x, "A-B")`, `%s("ring:BABBA+A", x)`, `%s("AABABBA", x)`, "%s(x, 1)", "%s(x, x)", "%s(x, 1, 2)", `%s(x, "AB/-A")`, "%s([x])", `%s("torus:ABB/AAB/AAA", x)`, "%s(x, 0, 1, 1, 1)", "%s(x, options(#)[0])"}
	calls := []string{`x == "ring:AAB"`, `x in ["ring:AAB+A"]`, `x + "A"`, `-x`, `x[0]`, `x[1:]`, `x == "torus:BBA/BAA/AAA"`, `map(options(x), number(#))`}
	for _, name := range eval.Functions.Names() {
		if !slices.ContainsFunc(eval.Functions[name], func(f *typed.Function) bool { return f.Params[0].Element() == typed.Board }) {
			continue // it sees at most a board's value
		}
		for _, form := range forms {
			if asPattern := name == "matches" && strings.HasSuffix(form, ", x)"); name != "number" && name != "lowest" && !asPattern {
				calls = append(calls, fmt.Sprintf(form, name))
			}
		}
	}
	boards := []string{
		"ring:AABB", "ring:AAB+A", "B/A+ring:ABB", "ring:BBB+ring:AAB", "torus:ABB/AAB/AAA", "torus:AB-/-AB/B-A",
		"cylinder:AAB/BAB+B", "cylinder:ABB-/B-BA", "cylinder:ABB/---/AAB", "cylinder:A-B-/----/AABB",
	}
	called := 0
	for _, call := range calls {
		evaluate, _ := ofX(t, call)
		if evaluate == nil {
			continue
		}
		for _, board := range boards {
			var first string
			for i, cut := range everyCut(board) {
				words := strings.Split(written(evaluate(packed.Pack(retro.MustParseBoard(cut)))), ", ")
				for i, word := range words {
					words[i] = slices.Min(everyCut(word))
				}
				if called++; i == 0 {
					first = fmt.Sprint(words)
				} else if fmt.Sprint(words) != first {
					t.Errorf("%s is %.200s at %s, but %.200s at %s", call, first, board, fmt.Sprint(words), cut)
				}
			}
		}
	}
	if called < 5000 {
		t.Errorf("only %d calls compiled", called)
	}
	// The rings of a family are packed otherwise than those in quotes.
	wantHolds(t, Spec{Over: "rings", UpTo: 5, Given: `x == y`, Claim: `x + "A" == y + "A" && rows(x)[0] == rows(y)[0] && ` +
		`all(0..count(x, "A") - 1, options(x)[#] == options(y)[#]) && count(x, "AB") == count(y + "A", "AB")`})
	wantHolds(t, Spec{Over: "rings", UpTo: 4, Claim: `(x == y) == (squares(x) == squares(y) && contains(x, rows(y)[0]))`})
}
