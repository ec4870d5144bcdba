package pipeline

import (
	"context"
	"errors"
	"io"

	"negative/internal/output"
	"negative/internal/proof"
	"negative/pipeline/internal/ask"
	"negative/reports/conjecture"
)

// A Claim is one conjecture for [Prove]. The bounds in its Spec say only how far it is tested.
type Claim struct {
	Spec        conjecture.Spec
	Definitions map[string]string

	Data        string // a dataset to read tables from, or ""
	Certificate string // a file to write the certificate to if there is a proof, or ""
	Out         string // a file to write that proof to, as LaTeX if it ends in .tex and else as markdown, or ""
	Full        bool   // whether that file also proves the results that it cites by name
}

// A ProofResult is what [Prove] found: a Proof, whose Status may also be refuted, and in Tested the verdict of the
// search for a counterexample.
type ProofResult = ask.ProofResult

// Prove looks for a counterexample to a claim, and then for a proof that it holds for every size. Without
// bounds it tests the small cases first, and goes on for some seconds if there is no proof.
func Prove(ctx context.Context, claim Claim, o Options) (result ProofResult, _ error) {
	if err := o.checkOutputs(claim.Spec, claim.Certificate, claim.Out); err != nil {
		return result, err
	}
	env := o.env()
	defer env.Display.Close()
	runner, err := loneRunner(&claim.Spec, claim.Definitions, claim.Data, env)
	if err != nil {
		return result, err
	}
	result, err = runner.Prove(ctx, claim.Spec)
	if err != nil || result.Status != proof.Proved {
		return result, err
	}
	if claim.Certificate != "" {
		err = output.WriteBytes(claim.Certificate, []byte(result.Certificate))
	}
	if claim.Out != "" {
		page, _ := pageFor(claim.Out)
		stated := result.Tested
		stated.Spec = claim.Spec // without the bounds of the last test
		err = errors.Join(err, output.Write(claim.Out, func(w io.Writer) error { return page.WriteProof(w, stated, result.Proof, claim.Full) }))
	}
	return result, err
}
