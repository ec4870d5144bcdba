package lang

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"negative/internal/testkit"
)

var broken = []struct {
	spec        Spec
	definitions map[string]string
	has, hasNot []string // among what the repairs add
}{
	{Spec{Claim: `wins_first(concat(x, "AB"))`, Given: `wins_first(x)`, UpTo: 14}, nil,
		[]string{`value(x) >= 1`, `ends_with(x, "BA")`}, []string{`value(x) >= 2`, `value(x) >= 1/2`, `ends_with(x, "ABA")`, `value(x) <= -1`}},
	{Spec{Claim: `outcome(x) == "N"`, Rules: "partisan-misere", UpTo: 12}, nil,
		[]string{`grade(x) == 0`}, []string{`outcome(x) == "N"`, `wins_first(x) && !wins_second(x)`}},
	{Spec{Claim: `fine(reverse(x))`, UpTo: 9}, map[string]string{"fine(b)": `value(b) >= 0`},
		nil, []string{`wins_second(x)`, `outcome(x) == "L"`, `value(x) >= 1`}},
	{Spec{Claim: `implies(grade(x) == 0, wins_first(x))`, UpTo: 9}, nil,
		nil, []string{`grade(x) != 0`, `squares(x) % 2 == 1`, `wins_first(x)`}},
	{Spec{Claim: `lowest(x)`, Given: `squares(x) > 2 ? true : false`, UpTo: 9}, nil, []string{`starts_with(x, "A") && ends_with(x, "B")`}, nil},
	{Spec{Claim: `count(x, "B") < count(x, "A")`, Given: "x[0] == \"A\" || // or\n x[-1] == \"A\" // ends", UpTo: 8}, nil,
		nil, []string{`count(x, "A") > count(x, "B")`}},
	{Spec{Claim: `presses(x) <= squares(x)`, Given: `let b = x; squares(b) > 1`, UpTo: 9}, nil, []string{`x == reverse(x)`}, nil},
	{Spec{Claim: `wins_first(x + "B")`, Given: `presses(x) <= 3`, UpTo: 10}, nil, nil, nil},
	{Spec{Claim: `wins_first(x)`, Given: `presses(x) <= 3`, UpTo: 10}, nil,
		nil, []string{`grade(x) == 1 && count(x, "A") > count(x, "B")`}},
	{Spec{Claim: `outcome(repeat("B", n)) == "P"`, Rules: "impartial", UpTo: 40}, nil, []string{`n % 6 == 0`}, []string{`n % 3 == 0`}},
	{Spec{Claim: `grade`, UpTo: 7}, map[string]string{"grade": `wins_first(concat(x, x))`}, nil, nil},
	{Spec{Claim: `wins_second(concat(x, y))`, Given: `wins_second(x) && wins_second(y)`, UpTo: 6}, nil, nil, nil},
	{Spec{Claim: `wins_first(x + "B")`, Over: "rings", UpTo: 8}, nil, []string{`value(x) >= 2`}, nil},
	{Spec{Claim: `wins_second(x + "A")`, Over: "polyominoes", UpTo: 5}, nil, []string{`value(x) >= -1`}, nil},
}

// TestRepairsAgreeWithCheck checks the best repairs as conjectures of their own.
func TestRepairsAgreeWithCheck(t *testing.T) {
	const mostChecked = 6
	for _, test := range broken {
		t.Run(test.spec.Claim, func(t *testing.T) {
			c := testkit.Must(compile(test.spec, test.definitions))
			hypotheses := testkit.Must(c.UpTo(test.spec.UpTo).Hypotheses())
			tables := fill(solve(), hypotheses.UpTo(test.spec.UpTo).Tables())
			found := testkit.Must(hypotheses.Repair(t.Context(), tables, Options{Workers: 1}))
			if again := testkit.Must(hypotheses.Repair(t.Context(), tables, Options{Workers: 3})); !reflect.DeepEqual(found, again) {
				t.Errorf("one worker finds %v, and three find %v", found, again)
			}
			count := func(c *Question) Counts {
				v := run(t, c, tables, Options{})
				v.Smallest = ""
				return v.Counts
			}
			if want := count(c); found.Verdict.Counts != want || len(found.Best) == 0 {
				t.Fatalf("%d repairs and the counts %+v, want some and %+v", len(found.Best), found.Verdict.Counts, want)
			}
			var added []string
			for i, repair := range found.Best {
				added = append(added, strings.Join(repair.Added, " && "))
				if i > 0 && repair.Kept > found.Best[i-1].Kept || repair.Kept == 0 {
					t.Errorf("repair %d, %s, keeps %d cases", i, repair.Given, repair.Kept)
				}
				if i >= mostChecked && !slices.Contains(test.has, added[i]) {
					continue
				}
				if got := count(testkit.Must(hypotheses.Repaired(repair))); got != (Counts{Tested: repair.Kept}) {
					t.Errorf("%s keeps %d cases, and a check counts %+v", repair.Given, repair.Kept, got)
				}
			}
			for _, text := range slices.Concat(test.has, test.hasNot) {
				if has := slices.Contains(added, text); has != slices.Contains(test.has, text) {
					t.Errorf("%s is among the repairs: %v", text, has)
				}
			}
		})
	}
}

// TestTheLargestSizesOnlyTest has a hypothesis fit, and then fail on a strip of 10 squares.
func TestTheLargestSizesOnlyTest(t *testing.T) {
	for upTo, want := range map[int]bool{9: true, 10: false} {
		c := testkit.Must(compile(Spec{Claim: `wins_first(concat(x, "AB"))`, Given: `wins_first(x)`}, nil))
		found := testkit.Must(testkit.Must(c.UpTo(upTo).Hypotheses()).Repair(t.Context(), nil, Options{}))
		has := slices.ContainsFunc(found.Best, func(r Repair) bool { return r.Given == `wins_first(x) && value(x) >= 1/2` })
		if has != want || found.FittedUpTo != upTo-2 || found.Passed >= found.Fitted {
			t.Errorf("up to %d: the bound of 1/2 is a repair: %v; %s", upTo, has, found.Sentences())
		}
	}
}

// TestQuickHypothesesLoseNoSingleRepair holds the hypotheses that counterexamples leave to all the hypotheses.
func TestQuickHypothesesLoseNoSingleRepair(t *testing.T) {
	const upTo = 10
	c := testkit.Must(compile(Spec{Claim: `wins_first(concat(x, "AB"))`, Given: `wins_first(x)`, UpTo: upTo}, nil))
	v := run(t, c, nil, Options{})
	whole, quick := testkit.Must(c.UpTo(upTo).Hypotheses()), testkit.Must(c.QuickHypotheses(t.Context(), v))
	want := slices.DeleteFunc(testkit.Must(whole.Repair(t.Context(), nil, Options{})).Best, func(r Repair) bool { return len(r.Added) > 1 })
	if got := testkit.Must(quick.Repair(t.Context(), nil, Options{})).Best; !reflect.DeepEqual(got, want) || len(got) == 0 {
		t.Errorf("got %v, want %v", got, want)
	}
	if len(quick.hypotheses) > len(whole.hypotheses)/2 {
		t.Errorf("%d of %d hypotheses are left", len(quick.hypotheses), len(whole.hypotheses))
	}
}
