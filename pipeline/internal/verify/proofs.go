package verify

import (
	"context"
	"errors"
	"slices"

	"negative/internal/lang"
	"negative/internal/proof"
	"negative/internal/proof/infer"
	"negative/internal/usertext"
	"negative/pipeline/internal/ask"
	"negative/reports/laws/checker"
)

// proofs checks the certificate of each conjecture that is called proved, and that it is that conjecture's.
func (v *verifier) proofs(ctx context.Context) error {
	count := 0
	for _, f := range v.Data.Files() {
		var found proof.Proof
		if !ask.IsProofPath(f.Path) {
			continue
		} else if err := v.Data.ReadJSON(f.Path, &found); err != nil {
			return v.blameFor(f.Path, err)
		} else if found.Status != proof.Proved {
			continue
		}
		count++
		switch checked, err := infer.CheckCertificate(ctx, found.Certificate); {
		case errors.Is(err, checker.ErrRejected), errors.Is(err, checker.ErrMalformed):
			v.blame(f.Path, "its certificate is %v", err)
		case err != nil:
			return err
		case checked.Claim == nil || slices.ContainsFunc(v.Questions, func(q *lang.Question) bool {
			return ask.ProofPath(q) == f.Path && !checked.Proves(q)
		}):
			v.blame(f.Path, "its certificate is not that of its conjecture")
		}
	}
	if count > 0 {
		v.checked("the certificates of %s", usertext.Plural(count, "proved conjecture"))
	}
	return nil
}
