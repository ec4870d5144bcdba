package pipeline

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"negative/internal/lang"
	"negative/internal/output"
	"negative/internal/proof"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/work"
	"negative/reports/conjecture"
)

// A Claim is one conjecture for [Prove]. The bounds in its Spec say only how far it is tested.
type Claim struct {
	Spec        conjecture.Spec
	Definitions map[string]string

	Data        string // a dataset to read tables from, or ""
	Certificate string // a file to write the certificate to if there is a proof, or ""
	Out         string // a file to write that proof to, as LaTeX if it ends in .tex and else as markdown, or ""
}

// A ProofResult is what [Prove] found.
type ProofResult struct {
	proof.Proof                    // whose Status may also be Refuted
	Tested      conjecture.Verdict // of the search for a counterexample, which stops at the first
}

// How long a claim without bounds is tested: before the search for a proof, and after that has failed.
const (
	firstTest  = 4 * time.Second
	secondTest = 12 * time.Second
)

// Prove looks for a counterexample to a claim, and then for a proof that it holds for every size. Without
// bounds it tests the small cases first, and goes on for some seconds if there is no proof.
func Prove(ctx context.Context, claim Claim, o Options) (ProofResult, error) {
	if err := o.checkOutputs(claim.Spec, claim.Certificate, claim.Out); err != nil {
		return ProofResult{}, err
	}
	settings, err := settingsIn(claim.Data)
	if err != nil {
		return ProofResult{}, err
	}
	if err := config.AddFiles(&claim.Spec, settings); err != nil {
		return ProofResult{}, work.Refuse("%w", err)
	}
	c, err := lang.Compile(lang.Statement{Spec: claim.Spec}, claim.Definitions)
	if err != nil {
		return ProofResult{}, work.Refuse("%w", config.WithCaret(err))
	}
	t := newTester(ctx, claim, c)
	if err := t.test(ctx, t.small, firstTest, o); err != nil {
		return ProofResult{}, err
	}
	var found proof.Proof
	if t.verdict.Status != conjecture.Refuted {
		working := work.NewDisplay(o.Log)
		found, err = proof.Prove(ctx, c)
		working.Close()
		if err != nil {
			return ProofResult{}, err
		}
	}
	if n := found.Suspect; n != nil { // which is tested by itself, before the rest
		alone := t.stages[0]
		alone.Spec.NFrom, alone.Spec.NUpTo, alone.Spec.UpTo = n, n, 0
		if verdict, err := checkWithin(ctx, alone, firstTest, o); err == nil && verdict.Status == conjecture.Refuted {
			t.verdict = verdict
		}
	}
	isVacuous := func() bool { return t.verdict.Status == conjecture.Vacuous && !found.Met }
	if found.Status == proof.Open || isVacuous() {
		if err := t.test(ctx, len(t.stages), secondTest, o); err != nil {
			return ProofResult{}, err
		}
	}
	switch {
	case t.verdict.Status == conjecture.Refuted:
		found = proof.Proof{Status: proof.Refuted}
	case isVacuous() && found.Suspect == nil:
		found = proof.Proof{Status: proof.Open, Reason: "No case that was tested meets the hypothesis, so a proof might say nothing."}
	}
	if found.Status == proof.Proved && claim.Certificate != "" {
		err = output.WriteBytes(claim.Certificate, []byte(found.Certificate))
	}
	if found.Status == proof.Proved && claim.Out != "" {
		page, _ := pageFor(claim.Out)
		stated := t.verdict
		stated.Spec = claim.Spec // without the bounds of the last test
		err = errors.Join(err, output.Write(claim.Out, func(w io.Writer) error { return page.WriteProof(w, stated, found) }))
	}
	return ProofResult{found, t.verdict}, err
}

func checkWithin(ctx context.Context, q Question, limit time.Duration, o Options) (conjecture.Verdict, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	o.Log = nil
	return Check(ctx, q, o)
}

// A tester checks a claim in stages, each of which goes further than the last.
type tester struct {
	stages  []Question
	small   int // how many of them come before the search for a proof
	done    int
	verdict conjecture.Verdict
}

func newTester(ctx context.Context, claim Claim, c *lang.Question) *tester {
	spec, t, f := claim.Spec, &tester{}, c.Formula(ctx)
	uses := func(variable string) bool { return slices.Contains(f.Variables, variable) }
	add := func(spec conjecture.Spec, small bool) {
		if t.stages = append(t.stages, Question{Spec: spec, Definitions: claim.Definitions, Data: claim.Data, StopAtFirst: true}); small {
			t.small = len(t.stages)
		}
	}
	freeN := uses("n") && spec.NUpTo == nil
	if spec.UpTo != 0 || !uses("x") && !freeN {
		add(spec, true)
		return t
	}
	step, small, last := 2, 14, c.Limit()
	switch {
	case !uses("x"):
		step, small, last = 4, 12, 200
	case len(f.Variables) > 1 || !f.Strips:
		step, small = 1, 6
	}
	for size := step; size <= last; size += step {
		if uses("x") {
			spec.UpTo = size
		}
		if freeN {
			spec.NUpTo = new(f.NFrom + size - 1)
		}
		add(spec, size <= small)
	}
	return t
}

// test goes on through the first n stages, while all goes well and there is time. The very first has no limit.
func (t *tester) test(ctx context.Context, n int, limit time.Duration, o Options) error {
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if len(t.stages) > 1 {
		defer work.NewDisplay(o.Log).Close()
		o.Log = nil // which would repeat the small sizes at each stage
	}
	for ; t.done < n && t.verdict.Status != conjecture.Refuted; t.done++ {
		within := timed
		if t.done == 0 {
			within = ctx
		}
		verdict, err := Check(within, t.stages[t.done], o)
		if err != nil && t.done > 0 && ctx.Err() == nil && (timed.Err() != nil || errors.Is(err, ErrRefused)) {
			return nil
		} else if err != nil {
			return err
		}
		t.verdict = verdict
	}
	return nil
}
