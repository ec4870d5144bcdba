package ask

import (
	"context"
	"errors"
	"slices"
	"time"

	"negative/internal/lang"
	"negative/internal/proof"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/work"
)

// A ProofResult is what [Lone.Prove] found.
type ProofResult struct {
	proof.Proof              // whose Status may also be Refuted
	Tested      lang.Verdict // of the search for a counterexample, which stops at the first
}

// How long a claim without bounds is tested: before the search for a proof, and after that has failed.
const (
	firstTest  = 4 * time.Second
	secondTest = 12 * time.Second
)

// Prove looks for a counterexample to a claim, and then for a proof that it holds for every size. Without
// bounds it tests the small cases first, and goes on for some seconds if there is no proof.
func (r *Lone) Prove(ctx context.Context, spec lang.Spec) (none ProofResult, _ error) {
	q, err := r.Settings.Compile(lang.Statement{Spec: spec})
	if err != nil {
		return none, work.Refuse("%w", config.WithCaret(err))
	}
	t := tester{Lone: *r}
	if !q.Bounded() { // a log would repeat the small sizes at each stage
		t.Runner = r.Quiet()
	}
	small, large := stagesOf(ctx, q, spec)
	if t.Tested, err = t.check(ctx, small[0]); err != nil { // which has no limit of time
		return none, err
	}
	t.Runner = r.Quiet()
	left, err := t.test(ctx, small[1:], firstTest)
	if err == nil && t.Tested.Status != lang.Refuted {
		t.Proof, err = proof.Prove(ctx, q)
	}
	if err != nil {
		return none, err
	}
	if t.Suspect != nil {
		t.testAlone(ctx, spec, t.Suspect)
	}
	if t.Status == proof.Open || t.isVacuous() {
		_, err = t.test(ctx, slices.Concat(left, large), secondTest)
	}
	if err == nil && t.Status == proof.Open && t.Tested.Status != lang.Refuted {
		err = t.testBeyond(ctx, q.Within(t.extent))
	}
	switch {
	case err != nil:
		return none, err
	case t.Tested.Status == lang.Refuted:
		t.Proof = proof.Proof{Status: proof.Refuted}
	case t.isVacuous() && t.Suspect == nil:
		t.Proof = proof.Proof{Status: proof.Open, Reason: "No case that was tested meets the hypothesis, so a proof might say nothing."}
	}
	return t.ProofResult, nil
}

// stagesOf returns the checks of a claim, each of which goes further than the last: the small ones, which come
// before the search for a proof, and the rest. A claim with bounds has one.
func stagesOf(ctx context.Context, q *lang.Question, spec lang.Spec) (small, large []lang.Spec) {
	if q.Bounded() {
		return []lang.Spec{spec}, nil
	}
	f, varied := q.Formula(ctx), q.Variables()
	usesX, freeN := slices.Contains(varied, "x"), slices.Contains(varied, "n") && spec.NUpTo == nil
	step, lastSmall, last := 2, 14, q.Limit()
	if q.Whole() > 0 && !slices.Contains(varied, "y") && !freeN {
		last = min(last, q.Whole()+step-1) // since later stages would have the same cases
	}
	switch {
	case !usesX:
		step, lastSmall, last = 4, 12, 200
	case len(varied) > 1 || !f.Strips:
		step, lastSmall = 1, 6
	}
	first := max(step, spec.From)
	for size := first; size <= max(last, first); size += step {
		if usesX {
			spec.UpTo = size
		}
		if freeN {
			spec.NUpTo = new(f.NFrom + size - 1)
		}
		if size <= max(lastSmall, first) {
			small = append(small, spec)
		} else {
			large = append(large, spec)
		}
	}
	return small, large
}

// A tester looks for a counterexample, and holds what has been found so far.
type tester struct {
	Lone
	ProofResult
	extent lang.Extent // of the last check that was finished
}

// isVacuous reports whether neither the tests nor the proof show a case that meets the hypothesis.
func (t *tester) isVacuous() bool { return t.Tested.Status == lang.Vacuous && !t.Met }

func (t *tester) check(ctx context.Context, spec lang.Spec) (lang.Verdict, error) {
	q, err := t.Admit(lang.Statement{Spec: spec})
	if err != nil {
		return lang.Verdict{}, err
	}
	answer, err := t.Answer(ctx, q, Wish{StopAtFirst: true})
	if err != nil {
		return lang.Verdict{}, err
	}
	t.extent = q.Extent()
	return *answer.Verdict, nil
}

// test goes through some stages until one refutes the claim, is refused or runs out of time. It returns those
// that it did not finish.
func (t *tester) test(ctx context.Context, stages []lang.Spec, limit time.Duration) ([]lang.Spec, error) {
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for ; len(stages) > 0 && t.Tested.Status != lang.Refuted; stages = stages[1:] {
		verdict, err := t.check(timed, stages[0])
		if err != nil && (timed.Err() != nil || errors.Is(err, work.ErrRefused)) {
			return stages, ctx.Err()
		} else if err != nil {
			return nil, err
		}
		t.Tested = verdict
	}
	return stages, nil
}

// testBeyond tests a sample of the sizes after those that were tested. Unless that refutes the claim, it only adds a caveat.
func (t *tester) testBeyond(ctx context.Context, q *lang.Question) error {
	const seconds = 4 // its price, on one core
	sampled, err := t.tryBeyond(ctx, q, t.probeWithin(q, seconds))
	switch {
	case sampled == nil:
	case sampled.Status == lang.Refuted:
		t.Tested = *sampled
	default:
		t.Tested.Caveats = append(t.Tested.Caveats, "Past those sizes, it "+sampled.Sentence()+".")
	}
	return err
}

// testAlone tests one n, at which the search for a proof saw the claim fail. Only a refutation is kept.
func (t *tester) testAlone(ctx context.Context, spec lang.Spec, n *int) {
	timed, cancel := context.WithTimeout(ctx, firstTest)
	defer cancel()
	spec.NFrom, spec.NUpTo, spec.UpTo = n, n, 0
	if verdict, err := t.check(timed, spec); err == nil && verdict.Status == lang.Refuted {
		t.Tested = verdict
	}
}
