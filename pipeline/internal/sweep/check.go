package sweep

import (
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"

	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/stage"
	"negative/reports/conjecture"
	"negative/retro"
)

// batchSeconds is about how much work, on one core, goes into one saved tally.
const batchSeconds = 30

// batches cuts a check into runs of units, each of which is saved when it is counted.
func (q Question) batches() ([][]conjecture.Unit, error) {
	units, err := q.Units(q.UpTo)
	if err != nil {
		return nil, stage.Refuse("%w", err)
	}
	price := q.Price(q.UpTo)
	most := price.Cases * batchSeconds / max(price.Seconds, 1e-3)
	batches, cases := [][]conjecture.Unit{nil}, 0.0
	for _, unit := range units {
		if cases > 0 && cases+float64(unit.Cases()) > most {
			batches, cases = append(batches, nil), 0
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], unit)
		cases += float64(unit.Cases())
	}
	return batches, nil
}

func (q Question) tallyPath(batch int) string {
	return fmt.Sprintf("%s/tallies/%s-%05d.json", layout.WorkDir, q.Recipe, batch)
}

// countCases saves the missing tallies of a share of the questions that have no verdict yet.
func countCases(ctx context.Context, env stage.Env, data *dataset.Dataset, questions []Question, share stage.Share) error {
	var tables gathered
	turn := 0
	for _, q := range questions {
		batches, err := q.batches()
		if err != nil {
			return err
		}
		owed := map[int][]conjecture.Unit{}
		for i, units := range batches {
			if turn++; share.Owns(turn) && !data.Has(q.Recipe, q.Path()) && !data.Has(q.Recipe, q.tallyPath(i)) {
				owed[i] = units
			}
		}
		if len(owed) == 0 {
			continue
		}
		if err := tables.replace(ctx, env, q.Tables, data); err != nil {
			return err
		}
		if err := q.count(ctx, env, data, tables, owed); err != nil {
			return fmt.Errorf("conjecture %q: %w", q.Spec().Name, err)
		}
	}
	return nil
}

// gathered tables serve one question after another for as long as those want the same.
type gathered struct {
	retro.Tables
	wants layout.Wants
}

func (g *gathered) replace(ctx context.Context, env stage.Env, wants layout.Wants, data *dataset.Dataset) (err error) {
	if g.Tables != nil && len(wants.Without(g.wants))+len(g.wants.Without(wants)) == 0 {
		return nil
	}
	*g = gathered{wants: wants}
	debug.FreeOSMemory()
	env, _ = share(env, wants)
	g.Tables, err = Gather(ctx, env, wants, data)
	return err
}

func (q Question) count(ctx context.Context, env stage.Env, data *dataset.Dataset, tables retro.Tables, owed map[int][]conjecture.Unit) (err error) {
	var cases int64
	for _, units := range owed {
		for _, unit := range units {
			cases += unit.Cases()
		}
	}
	task := env.Display.Start("conjecture "+q.Spec().Name, "cases", float64(cases))
	defer func() { task.End(err) }()
	_, options := share(env, q.Tables)
	options.Progress = func(cases int64) { task.Add(float64(cases)) }
	for _, i := range slices.Sorted(maps.Keys(owed)) {
		tally, err := q.Check(ctx, tables, owed[i], options)
		if err != nil {
			return overBudget(err, env)
		}
		if err := data.WriteJSON(q.tallyPath(i), q.Recipe, tally); err != nil {
			return err
		}
	}
	return nil
}

// conclude returns the verdict, first drawing it from the tallies if it is not saved.
func (q Question) conclude(ctx context.Context, env stage.Env, data *dataset.Dataset) (conjecture.Verdict, error) {
	return dataset.Remember(data, q.Path(), q.Recipe, func() (conjecture.Verdict, error) {
		batches, err := q.batches()
		tallies := make([]conjecture.Tally, len(batches))
		for i := 0; i < len(tallies) && err == nil; i++ {
			err = data.ReadJSON(q.tallyPath(i), &tallies[i])
		}
		if err != nil {
			return conjecture.Verdict{}, err
		}
		return q.verdict(ctx, env, tallies...)
	})
}

// Verdicts returns the verdicts on some questions whose cases are all counted.
func (s *Sweep) Verdicts(ctx context.Context, env stage.Env, questions []Question) (_ []conjecture.Verdict, err error) {
	verdicts := make([]conjecture.Verdict, len(questions))
	for i, q := range questions {
		if verdicts[i], err = q.conclude(ctx, env, s.Data); err != nil {
			return nil, fmt.Errorf("conjecture %q: %w", q.Spec().Name, err)
		}
	}
	return verdicts, nil
}

// Settle checks the question in one go, and saves nothing. It reads what it can from a dataset,
// which may be nil.
func (q Question) Settle(ctx context.Context, env stage.Env, data *dataset.Dataset, options conjecture.Options) (_ conjecture.Verdict, err error) {
	units, err := q.Units(q.UpTo)
	if err != nil {
		return conjecture.Verdict{}, stage.Refuse("%w", err)
	}
	env, shared := share(env, q.Tables)
	tables, err := Gather(ctx, env, q.Tables, data)
	if err != nil {
		return conjecture.Verdict{}, err
	}
	task := env.Display.Start("checking", "cases", q.Price(q.UpTo).Cases)
	options.Workers, options.Memory, options.Budget = shared.Workers, shared.Memory, shared.Budget
	options.Progress = func(cases int64) { task.Add(float64(cases)) }
	tally, err := q.Check(ctx, tables, units, options)
	if task.Hide(); err != nil {
		return conjecture.Verdict{}, overBudget(err, env)
	}
	return q.verdict(ctx, env, tally)
}

// verdict has nearly all the memory for its examples, as it reads no table.
func (q Question) verdict(ctx context.Context, env stage.Env, tallies ...conjecture.Tally) (conjecture.Verdict, error) {
	v, err := q.VerdictWithin(ctx, max(env.Memory-idleMemory, leastSpare), tallies...)
	return v, overBudget(err, env)
}
