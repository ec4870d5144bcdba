package conjecture

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"negative/reports/conjecture/internal/eval"
)

func wantHolds(t *testing.T, spec Spec) {
	t.Helper()
	c, err := Compile(spec, nil)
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
		`matches("ring:AAB+A", "BA") && matches("ring:ABA+ring:BAB", "^ring:BAA.ring:BBA$") && !matches("ring:AAB", "AAA")`,
		`"ring:ABA" == "ring:BAA" && "ring:AABABB" != "ring:BBABAA" && "ring:AAB" != "AAB" && rows("ring:ABA")[0] == "AAB"`,
	} {
		wantHolds(t, Spec{Claim: claim, UpTo: 1})
	}
}

// Every function that takes a board is called with the board in each place, for every cut of its
// rings. Only number and lowest, which tell the cuts apart, are left out.
func TestNoFunctionDependsOnTheCut(t *testing.T) {
	forms := []string{"%s(@)", `%s(@, "BA")`, `%s(@, "A-B")`, `%s("ring:BABBA+A", @)`, `%s("AABABBA", @)`, "%s(@, 1)", "%s(@, @)"}
	calls := []string{`@ == "ring:AAB"`, `@ in ["ring:AAB+A"]`, `@ + "A"`, `-@`, `@[0]`, `@[1:]`}
	for _, name := range eval.Functions.Names() {
		for _, form := range forms {
			if asPattern := name == "matches" && strings.HasSuffix(form, ", @)"); name != "number" && name != "lowest" && !asPattern {
				calls = append(calls, fmt.Sprintf(form, name))
			}
		}
	}
	called := 0
	for _, call := range calls {
		for _, board := range []string{"ring:AABB", "ring:AAB+A", "B/A+ring:ABB", "ring:BBB+ring:AAB"} {
			var first string
			for i, cut := range slices.Compact(slices.Sorted(slices.Values(everyCut(board)))) {
				result, ok := shown(t, strings.ReplaceAll(call, "@", `"`+cut+`"`))
				if !ok {
					break
				}
				if called++; i == 0 {
					first = result
				} else if result != first {
					t.Errorf("%s is %s at %s, but %s at %s", call, first, board, result, cut)
				}
			}
		}
	}
	if called < 500 {
		t.Errorf("only %d calls compiled", called)
	}
	// The rings of a family are packed otherwise than those in quotes.
	wantHolds(t, Spec{Over: "rings", UpTo: 5, Given: `x == y`, Claim: `x + "A" == y + "A" && rows(x)[0] == rows(y)[0] && ` +
		`all(0..count(x, "A") - 1, options(x)[#] == options(y)[#]) && count(x, "AB") == count(y + "A", "AB")`})
	wantHolds(t, Spec{Over: "rings", UpTo: 4, Claim: `(x == y) == (squares(x) == squares(y) && contains(x, rows(y)[0]))`})
}

// shown returns the value of an expression as text, with each ring in it cut in one way.
func shown(t *testing.T, expression string) (text string, compiles bool) {
	if c, err := Compile(Spec{Claim: "let it = " + expression + "; false", UpTo: 1}, nil); err == nil {
		w := workerOf(t, c, nil)
		steps := c.explain(w.machine, nil).Steps
		words := strings.Fields(strings.NewReplacer("[", "", "]", "", ",", "").Replace(steps[1].Value))
		for i, word := range words {
			words[i] = slices.Min(everyCut(word))
		}
		return strings.Join(words, " "), true
	}
	return "", false
}
