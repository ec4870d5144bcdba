package lang

import (
	"strings"
	"testing"

	"negative/internal/testkit"
)

func TestDefinitionHidesAFunction(t *testing.T) {
	definitions := map[string]string{"value(b)": "squares(b)", "contains(b, c)": "b == c", "width": "7"}
	wantCounts(t, definitions,
		reading{Spec{Claim: `value(x) == 2 && width == 7`, UpTo: 3}, 14, 10},
		reading{Spec{Claim: `x contains "A"`, UpTo: 3}, 14, 13},
		reading{Spec{Claim: `x - x == 0 && "A" - "B" == 2`, UpTo: 3}, 14, 0}, // a board still stands for its true value
	)
}

func TestFormulaHasNoHiddenFunction(t *testing.T) {
	q := testkit.Must(compile(Spec{Claim: "wins_first(x)"}, map[string]string{"wins_first(b)": "wins_second(b)"}))
	if got := q.Formula(t.Context()).Claim.Name; got != "wins_second" {
		t.Errorf("the prover is given a call of %s", got)
	}
}

func TestNoHypothesisCallsAHiddenFunction(t *testing.T) {
	definitions := map[string]string{"grade(b)": "squares(b)", "starts_with(b, c)": "true"} // the claim uses only the first
	q := testkit.Must(compile(Spec{Claim: "grade(x) > 1", UpTo: 5}, definitions))
	var texts string
	for _, h := range testkit.Must(q.Hypotheses()).hypotheses {
		texts += h.text + "\n"
	}
	if strings.Contains(texts, "grade") || strings.Contains(texts, "starts_with") || !strings.Contains(texts, "ends_with") {
		t.Errorf("the hypotheses are\n%s", texts)
	}
}
