package ask

import (
	"context"
	"errors"

	"negative/internal/lang"
	"negative/pipeline/internal/work"
)

// A probe is a sample of the sizes after a question's last: so many cases of each of so many sizes.
type probe struct {
	sizes int
	cases int64
}

// probes are in order of preference. Where tables are cheap, many cases cost little more than a few.
var probes = []probe{{12, 4096}, {8, 4096}, {12, 256}, {6, 4096}, {4, 4096}, {8, 64}, {4, 64}, {2, 64}, {2, 16}, {1, 16}}

// probeWithin returns the first probe whose price is within some seconds on one core, or one of no sizes.
// That does not depend on the workers.
func (r *Runner) probeWithin(q *lang.Question, seconds float64) probe {
	const mostShapes = 50_000 // which take some time just to list
	oneCore := r.Env
	oneCore.Workers = 1
	for _, p := range probes {
		sampled := q.Beyond(p.sizes, p.cases)
		if sampled != nil && sampled.Shapes() <= mostShapes && Cost(sampled, nil, oneCore).Seconds <= seconds {
			return p
		}
	}
	return probe{}
}

// tryBeyond looks for a counterexample to a claim with a probe, and stops at the first. The verdict is nil if the
// probe has no case, or does not fit in memory.
func (r *Runner) tryBeyond(ctx context.Context, q *lang.Question, p probe) (*lang.Verdict, error) {
	sampled := q.Beyond(p.sizes, p.cases)
	if sampled == nil {
		return nil, nil
	}
	answer, err := r.Quiet().Answer(ctx, sampled, Wish{StopAtFirst: true})
	if errors.Is(err, work.ErrRefused) {
		return nil, nil
	}
	return answer.Verdict, err
}
