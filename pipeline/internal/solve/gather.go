package solve

import (
	"cmp"
	"context"

	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/stage"
	"negative/retro"
	"negative/retro/cgt"
	"negative/retro/layers"
	"negative/retro/lightsout"
	"negative/retro/values"
)

// Gather returns exactly the wanted tables, in memory. It reads those that a dataset holds, and
// solves the rest. The dataset may be nil.
func Gather(ctx context.Context, env stage.Env, wants layout.Wants, data *dataset.Dataset) (*retro.MemoryTables, error) {
	tables := retro.NewMemoryTables(cgt.NewStore(cmp.Or(env.Store, env.Memory)))
	if data != nil {
		held, err := read(ctx, wants, data, tables)
		if err != nil {
			return nil, err
		}
		wants = wants.Without(held)
	}
	for _, job := range Jobs(wants.Groups()) {
		if err := solveInto(ctx, env, job, tables); err != nil {
			return nil, err
		}
	}
	return tables, nil
}

// read copies the wanted tables that a dataset holds, and returns which they were.
func read(ctx context.Context, wants layout.Wants, data *dataset.Dataset, into *retro.MemoryTables) (layout.Wants, error) {
	reader := data.Reader(into.Store())
	defer reader.Close()
	held := layout.Wants{}
	for _, job := range Jobs(wants.Groups()) {
		for _, g := range job.Groups {
			for _, m := range g.Holding(job.Kind) {
				found, err := copyTable(reader, into, job, m.Shape)
				if err != nil {
					return nil, err
				}
				if found {
					held.Add(g.Key, m.Shape, job.Kind.Want())
				}
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return held, nil
}

func copyTable(from retro.Tables, to *retro.MemoryTables, job *Job, s retro.Shape) (found bool, err error) {
	switch job.Kind {
	case layout.Values:
		table, err := from.Values(s)
		to.SetValues(s, table)
		return table != nil, err
	case layout.Grundy:
		table, err := from.Grundy(s)
		to.SetGrundy(s, table)
		return table != nil, err
	case layout.Presses:
		table, err := from.Presses(s)
		to.SetPresses(s, table)
		return table != nil, err
	}
	table, err := from.Outcomes(job.Rules, s)
	if table != nil {
		to.SetOutcomes(s, table)
	}
	return table != nil, err
}

func solveInto(ctx context.Context, env stage.Env, job *Job, into *retro.MemoryTables) error {
	switch job.Kind {
	case layout.Values, layout.Grundy:
		return valuesInto(ctx, env, job, into)
	case layout.Presses:
		return stage.Each(ctx, env.Workers, job.Shapes(), func(ctx context.Context, s retro.Shape) error {
			table, err := lightsout.Table(ctx, s)
			into.SetPresses(s, table)
			return err
		})
	}
	return outcomesInto(ctx, env, job, into)
}

func valuesInto(ctx context.Context, env stage.Env, job *Job, into *retro.MemoryTables) (err error) {
	options, task, _, err := valueOptions(env, job)
	if err != nil {
		return err
	}
	defer func() { task.End(err) }()
	return values.Fill(ctx, into, job.Rules, job.Shapes(), options)
}

func outcomesInto(ctx context.Context, env stage.Env, job *Job, into *retro.MemoryTables) (err error) {
	plan, err := layers.NewPlan(ctx, job.Layers(), env.Workers)
	if err != nil {
		return err
	}
	options, task := layerOptions(env, job, plan)
	defer func() { task.End(err) }()
	return plan.Solve(ctx, options, func(layer *layers.Layer) error {
		for _, g := range job.Groups {
			if g.Squares != layer.Squares() {
				continue
			}
			for _, m := range g.Holding(job.Kind) {
				table, err := layer.Outcomes(m.Shape)
				if err != nil {
					return err
				}
				into.SetOutcomes(m.Shape, table)
			}
		}
		return nil
	})
}
