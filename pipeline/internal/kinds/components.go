package kinds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"golang.org/x/sync/errgroup"

	"negative/internal/solver/values"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// This file runs and prices the solvers of internal/solver/values, which add up the values of components.

// valuesMark stands for values of either kind in the recipes of rows.
const valuesMark = 4

type componentSolver[V values.Value] func(context.Context, []retro.Shape, values.Options, func(*values.Table[V]) error) error

// solveComponents yields the tables of each size, as present gives them, while the solver goes on.
func solveComponents[V values.Value](ctx context.Context, run *SolverRun, solve componentSolver[V],
	present func(squares int, table func(retro.Shape) ([]V, error)) Solved) (err error) {
	cost, err := values.Estimate(run.Rules, run.Shapes)
	if err != nil {
		return err
	}
	task := run.Display.Start(run.String(), "positions", cost.Positions)
	defer task.End(&err)
	options := values.Options{
		Workers: run.Workers, Portable: run.Portable,
		Progress: func(done, total int64) { task.SetShare(float64(done) / float64(total)) },
	}
	var saved Saved
	if run.Saved != nil {
		saved = run.Saved(fmt.Sprintf("%s-%s", run.Kind.Name, run.Family), 0) // the solver ignores layers that were saved for other shapes
		options.Layers = &slowLayers{Layers: saved.Layers(), worth: run.SaveEvery / 4, since: time.Now()}
	}

	yielding, ctx := errgroup.WithContext(ctx)
	yielding.SetLimit(1)
	waiting, size := run.Shapes, map[retro.Shape][]V{}
	err = solve(ctx, run.Shapes, options, func(t *values.Table[V]) error {
		tables, squares := size, t.Shape.Squares()
		tables[t.Shape] = t.Values
		waiting = waiting[1:]
		if len(waiting) > 0 && waiting[0].Squares() == squares {
			return nil
		}
		size = map[retro.Shape][]V{}
		yielding.Go(func() error {
			return run.Yield(present(squares, func(s retro.Shape) ([]V, error) { return tables[s], nil }))
		})
		return nil
	})
	err = cmp.Or(yielding.Wait(), err)
	if saved == nil {
		return err
	} else if err != nil {
		return errors.Join(err, saved.Flush())
	}
	return saved.Clear()
}

// slowLayers keeps only the layers that took long enough to be worth keeping.
type slowLayers struct {
	values.Layers
	worth time.Duration
	since time.Time
}

func (s *slowLayers) Save(squares int, write func(io.Writer) error) error {
	defer func() { s.since = time.Now() }()
	if time.Since(s.since) < s.worth {
		return nil
	}
	return s.Layers.Save(squares, write)
}

func componentsCost(j Job, env work.Env) Cost {
	cost, err := values.Estimate(j.Rules, j.Shapes)
	if err != nil { // the shapes are past all that the solver takes
		cost.Positions, cost.Bytes = j.Boards(), j.Bytes()
	}
	outcomes := j.Boards() / 8 // read back, to check the signs
	return Cost{Count: cost.Positions, Unit: "positions", Memory: cost.Bytes + outcomes, Seconds: cost.Seconds / float64(env.Workers)}
}

// signs returns the test of a table whose values give outcomes in a given way.
func signs[V values.Value](outcomeOf func(V) retro.Outcome) SignCheck {
	return func(table any, outcomes *retro.OutcomeTable) (uint64, retro.Outcome, bool) {
		for c, value := range table.([]V) {
			if gives := outcomeOf(value); gives != outcomes.Outcome(uint64(c)) {
				return uint64(c), gives, true
			}
		}
		return 0, 0, false
	}
}
