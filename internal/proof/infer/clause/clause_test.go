package clause

import (
	"slices"
	"strings"
	"testing"

	"negative/internal/lang"
	"negative/internal/oracle"
	"negative/internal/packed"
	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

func translate(t *testing.T, store *cgt.Store, spec lang.Spec) (Translation, string) {
	t.Helper()
	return Translate(store, testkit.Must(lang.Compile(lang.Statement{Spec: spec}, nil)).Formula(t.Context()), true)
}

func TestClausesOfClaims(t *testing.T) {
	store := cgt.NewStore(0)
	for _, c := range []struct {
		spec lang.Spec
		want []string
	}{
		{lang.Spec{Claim: `value(concat(x, y)) + 2 >= value(x) + value(y)`}, []string{"xy-x-y >= -2 or x is empty or y is empty"}},
		{lang.Spec{Claim: `value(swap(x)) > value(reverse(x))`}, []string{"x'-x~ >= 0 or x is empty", "x'-x~ |> 0 or x is empty"}},
		{lang.Spec{Claim: `wins_first(concat(x, "A"))`, Given: `wins_second(x)`}, []string{"-x |> 0 or xA |> 0 or x is empty"}},
		{lang.Spec{Claim: `value(x) >= 0`, Given: `x[0] == "A"`}, []string{"Ax >= 0"}},
		{lang.Spec{Claim: `!(mean(x) + 1 <= right_stop(y))`}, []string{"x-y >= -63/64 or x is empty or y is empty"}},
		{lang.Spec{Claim: `value(ring(concat("AB", x, "A"))) >= value(concat(x, "AAB"))`}, []string{"-xAAB+xAAB >= 2 or x is empty"}},
		{lang.Spec{Claim: `value(x) >= 0`, Given: `lowest(x)`}, []string{"x >= 0 or x is empty"}},
	} {
		translation, reason := translate(t, store, c.spec)
		var got []string
		for _, clause := range translation.Clauses {
			got = append(got, clause.Text(store))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s, given %q: got %q %s, want %q", c.spec.Claim, c.spec.Given, got, reason, c.want)
		}
	}
}

func TestClaimsWithoutClausesSayWhy(t *testing.T) {
	for claim, want := range map[string]string{
		`lowest(x)`:      "No proof can do without",
		`squares(x) < 3`: "false for some strips",
		`value(x) >= value(x) || atomic_weight(value(x)) > 0`: "does not know that the claim is always defined",
	} {
		if _, reason := translate(t, cgt.NewStore(0), lang.Spec{Claim: claim}); !strings.Contains(reason, want) {
			t.Errorf("%s: the reason is %q, want %q", claim, reason, want)
		}
	}
}

// Each claim has a short counterexample, so one of its clauses must have one too.
func TestFalseClaimsHaveAFalseClause(t *testing.T) {
	store, plain := cgt.NewStore(0), oracle.NewMinimax(retro.Partisan)
	holds := func(c Clause, f Filling) bool {
		return slices.ContainsFunc(c.Empty, func(w Word) bool { return w.With(f) == "" }) ||
			slices.ContainsFunc(c.Inequalities, func(q Inequality) bool {
				sum := q.Plus
				for _, term := range q.With(f).Terms {
					sum = store.Add(sum, store.Multiple(int64(term.Sign), plain.Value(store, retro.MustParseBoard(term.String()))))
				}
				if q.First {
					return !store.LessEq(sum, 0)
				}
				return store.LessEq(0, sum)
			})
	}
	for claim, isTrue := range map[string]bool{
		`value(concat(x, y)) + 2 >= value(x) + value(y)`:                         true,
		`value(concat(x, y)) + 1 >= value(x) + value(y)`:                         false,
		`value(swap(x)) == -value(reverse(x))`:                                   true,
		`value(swap(x)) == value(x)`:                                             false,
		`wins_first(x) == (outcome(x) in ["L", "N"])`:                            true,
		`wins_first(x) == (outcome(x) in ["L", "P"])`:                            false,
		`all(options(x), !(value(#) >= value(x)))`:                               true,
		`all(bob_options(x), !(value(#) >= value(x)))`:                           false,
		`x[-1] == "A" ? value(x) + 2 >= value(x[:-1]) + 1 : true`:                true,
		`x[-1] == "A" ? true : value(x) + 2 >= value(x[:-1]) + 1`:                false,
		`!confused(value(x), value(reverse(x))) && squares(x) >= 1`:              true,
		`left_stop(x + y) <= left_stop(x) + left_stop(y)`:                        true,
		`mean(x + swap(y)) < mean(x) - mean(y) + 1/2`:                            true,
		`mean(x + swap(y)) < mean(x) - mean(y)`:                                  false,
		`abs(mean(x + "A") - mean(x)) <= 1 && 1 <= abs(mean(x) - mean(x + "A"))`: true,
		`abs(mean(x) - mean(x + "A")) < 1`:                                       false,
		`abs(mean(x) - mean(x + "A")) > 1`:                                       false,
		`!confused(value(x), value(x + x))`:                                      false,
	} {
		translation, reason := translate(t, store, lang.Spec{Claim: claim})
		allHold := true
		for x := range packed.Strips(0, 3) {
			for y := range packed.Strips(0, 3) {
				for _, c := range translation.Clauses {
					allHold = allHold && holds(c, Filling{Word(x.Letters()), Word(y.Letters())})
				}
			}
		}
		if reason != "" || allHold != isTrue {
			t.Errorf("%s is %t, and that its clauses hold is %t %s", claim, isTrue, allHold, reason)
		}
	}
}

func TestTurningAWordTurnsWhatFillsIt(t *testing.T) {
	w, f := "A"+X+"BB"+Y.Swap().Reverse(), Filling{"AAB", "BAAA"}
	for _, c := range []struct{ got, want Word }{
		{w.With(f), "AAABBBBBBA"},
		{w.Swap().With(f), "BBBAAAAAAB"},
		{w.Reverse().With(f), "ABBBBBBAAA"},
	} {
		if c.got != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
}
