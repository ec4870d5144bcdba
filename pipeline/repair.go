package pipeline

import (
	"cmp"
	"context"

	"negative/pipeline/internal/config"
	"negative/pipeline/internal/work"
	"negative/reports/conjecture"
)

// DefaultRepairs is how many repairs [Repair] returns unless it is asked for another number.
const DefaultRepairs = 10

// A Broken is one conjecture for [Repair].
type Broken struct {
	Spec        conjecture.Spec
	Definitions map[string]string

	Data string // a dataset to read tables from, or ""
	Most int    // how many repairs are wanted, besides any others that are proved; 0 means [DefaultRepairs]
}

// Repair looks for further hypotheses under which a claim holds, and hands the best to the prover. It
// finds its boards as [Check] does.
func Repair(ctx context.Context, b Broken, o Options) (conjecture.Repairs, error) {
	env := o.env()
	defer env.Display.Close()
	q, err := ask(config.Question{Spec: b.Spec}, b.Definitions, b.Data, env)
	if err != nil {
		return conjecture.Repairs{}, err
	}
	stock, err := q.Stock(q.UpTo)
	if err != nil {
		return conjecture.Repairs{}, work.Refuse("%w", err)
	}
	m := q.RepairSearch(stock)
	if err := m.Fit(q.held, env); err != nil {
		return conjecture.Repairs{}, err
	}
	found, err := m.Find(ctx, env, q.data)
	if err == nil {
		found.Best, err = m.Prove(ctx, env, found.Best, cmp.Or(max(b.Most, 0), DefaultRepairs))
	}
	return found, err
}
