package search

import (
	"testing"

	"negative/internal/lang"
	"negative/internal/proof/infer"
	"negative/internal/solver/values"
	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

func compile(spec lang.Spec, definitions map[string]string) (*lang.Question, error) {
	return lang.Compile(lang.Statement{Spec: spec}, definitions)
}

func claimInN(claim, given, rules string, from int) *lang.Question {
	return testkit.Must(compile(lang.Spec{Claim: claim, Given: given, Rules: rules, NFrom: &from}, nil))
}

func verdictOf(t *testing.T, c *lang.Question, upTo int) lang.Verdict {
	c = c.UpTo(upTo)
	tally := testkit.Must(c.Count(t.Context(), nil, testkit.Must(c.Units()), lang.Options{Workers: 1}))
	return *testkit.Must(c.Answer(t.Context(), tally, 0)).Verdict
}

func solvedStrips(t *testing.T, rules retro.Rules, upTo int) retro.Tables {
	tables := retro.NewMemoryTables(cgt.NewStore(0))
	var shapes []retro.Shape
	for n := 1; n <= upTo; n++ {
		shapes = append(shapes, retro.StripShape(n))
	}
	return testkit.Must(tables, values.Fill(t.Context(), tables, rules, shapes, values.Options{}))
}

// isProved reports whether an attempt found a proof, which must then be accepted.
func isProved(t *testing.T, found Attempt, q *lang.Question) bool {
	t.Helper()
	if found.Reason != "" {
		return false
	}
	if _, err := infer.CheckCertificate(t.Context(), found.Certificate(q)); err != nil {
		t.Fatalf("%+v: %v", q.Spec(), err)
	}
	return true
}
