package sweep

import (
	"context"
	"fmt"
	"strings"

	"negative/internal/lang"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/reports/laws"
)

// ProofPath returns the file that holds the proof of a conjecture that asks for one, or why there is none.
func (q Question) ProofPath() string {
	return fmt.Sprintf("%s/proof-%s.json", layout.ResultsDir, q.Recipe)
}

// IsProofPath reports whether a file of a dataset is the [Question.ProofPath] of some question.
func IsProofPath(path string) bool { return strings.HasPrefix(path, layout.ResultsDir+"/proof-") }

// addProof looks for the proof of the last verdict, if that asks for one and holds as far as it was decided.
func (a *Answers) addProof(ctx context.Context, env work.Env, data *dataset.Dataset, q Question) error {
	if !q.Spec().Prove {
		return nil
	}
	v := &a.Verdicts[len(a.Verdicts)-1]
	if v.Status == lang.Refuted || v.Status == lang.Vacuous {
		return nil
	}
	proof, err := dataset.Remember(data, q.ProofPath(), q.Recipe, func() (laws.Proof, error) {
		env.Display.Logf("looking for a proof of %s", q.Asked)
		return laws.Prove(ctx, q.Conjecture)
	})
	if a.Proofs == nil {
		a.Proofs = map[string]laws.Proof{}
	}
	a.Proofs[v.Spec.Name], v.Proved = proof, proof.Status == laws.Proved
	return err
}
