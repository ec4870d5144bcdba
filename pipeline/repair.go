package pipeline

import (
	"cmp"
	"context"

	"negative/internal/lang"
	"negative/pipeline/internal/budget"
	"negative/pipeline/internal/work"
	"negative/reports/conjecture"
)

// DefaultRepairs is how many repairs [Repair] returns unless it is asked for another number.
const DefaultRepairs = 10

// A RepairRequest is one conjecture for [Repair].
type RepairRequest struct {
	Spec        conjecture.Spec
	Definitions map[string]string

	Data string // a dataset to read tables from, or ""
	Most int    // how many repairs are wanted, besides any others that are proved; 0 means [DefaultRepairs]
}

// Repair looks for further hypotheses under which a claim holds, and hands the best to the prover. It tries
// those that are not proved on a sample of larger sizes. It finds its boards as [Check] does.
func Repair(ctx context.Context, request RepairRequest, o Options) (found conjecture.Repairs, _ error) {
	env := o.env()
	defer env.Display.Close()
	runner, err := loneRunner(&request.Spec, request.Definitions, request.Data, env)
	if err != nil {
		return found, err
	}
	q, err := runner.Admit(lang.Statement{Spec: request.Spec})
	if err != nil {
		return found, err
	}
	defer runner.Close()
	hypotheses, err := q.Hypotheses()
	if err != nil {
		return found, work.Refuse("%w", err)
	}
	if err := budget.FitQuestion(hypotheses.Question, runner.Runner); err != nil {
		return found, err
	}
	found, err = runner.Repair(ctx, hypotheses)
	if err == nil {
		err = runner.Confirm(ctx, q, hypotheses, &found, cmp.Or(max(request.Most, 0), DefaultRepairs))
	}
	return found, err
}
