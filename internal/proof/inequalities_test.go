package proof

import (
	"slices"
	"strconv"
	"testing"

	"negative/internal/packed"
	"negative/internal/proof/infer"
	"negative/internal/proof/mine"
	"negative/internal/testkit"
	"negative/retro"
)

func TestInequalitiesHoldAndAreTight(t *testing.T) {
	const upTo = 12
	values := testkit.Must(mine.ReadValues(t.Context(), solvedStrips(t, retro.Partisan, upTo), retro.Partisan, upTo))
	f := Findings{Rules: retro.Partisan, UpTo: upTo}
	err := f.addInequalities(t.Context(), values)
	found, certificates := f.Inequalities, f.Certificates
	if err != nil || len(certificates) != 1 {
		t.Fatal(len(certificates), err)
	}
	for _, want := range []string{"B·v ≥ A·v - 2", "BA·v ≥ ABBA·v", "v ≥ ABBA·v", "AAAA·v ≥ v"} {
		if !slices.ContainsFunc(found, func(q Inequality) bool { return q.String() == want }) {
			t.Errorf("%s is missing", want)
		}
	}
	theorem := testkit.Must(infer.CheckCertificate(t.Context(), string(certificates[0].Data))).Theorem
	for _, q := range found {
		if !infer.Follows(t.Context(), testkit.Must(compile(q.Conjecture, nil)).Formula(t.Context()), theorem) {
			t.Errorf("%s does not follow from the certificate", q.Conjecture.Claim)
		}
		next := values.Integer(int64(testkit.Must(strconv.Atoi(q.Plus))) + 1)
		if !slices.ContainsFunc(slices.Collect(packed.Strips(0, upTo-boundPrefix)), func(v packed.Strip) bool {
			return !values.LessEq(values.Add(values.Of(packed.StripOf(q.Lesser).Then(v)), next), values.Of(packed.StripOf(q.Greater).Then(v)))
		}) {
			t.Errorf("%s is not the best", q)
		}
	}
}
