package ask

import (
	"cmp"
	"context"
	"slices"

	"negative/internal/lang"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/retro"
	"negative/retro/cgt"
)

// gathered tables serve one question after another for as long as those want the same.
type gathered struct {
	*retro.MemoryTables
	wants   layout.Wants
	options lang.Options    // within the memory that the tables leave
	reader  *dataset.Reader // of those that are mapped from the disk
}

// gather gets some tables ready, unless the runner has just those.
func (r *Runner) gather(ctx context.Context, wants layout.Wants) (err error) {
	g, env := &r.tables, r.Env
	if g.MemoryTables != nil && g.wants.Covers(wants) && wants.Covers(g.wants) {
		return nil
	}
	r.Close()
	env.GiveBack()
	mapped, onDisk := map[retro.TableKey]any{}, layout.Wants{}
	g.wants, g.reader = wants, r.data.MappingReader()
	for _, job := range toMap(wants, env).Groups().Jobs() {
		for _, s := range job.Shapes {
			if table, err := g.reader.Fetch(job.Key(s)); err != nil || ctx.Err() != nil {
				return cmp.Or(err, ctx.Err())
			} else if table != nil {
				mapped[job.Key(s)] = table
				onDisk.Add(job.Kind, job.Rules, s)
			}
		}
	}
	wants = wants.Without(onDisk)
	env, g.options = share(env, wants)
	if g.MemoryTables, err = Gather(ctx, env, wants, r.data); err != nil {
		return err
	}
	for key, table := range mapped {
		g.Set(key, table)
	}
	return nil
}

// toMap returns those of some tables that are mapped from the disk, if a dataset holds them: all that
// can be, unless the tables leave most of the memory free.
func toMap(wants layout.Wants, env work.Env) layout.Wants {
	if wants.Bytes() <= float64(env.Memory)/4 {
		return nil
	}
	return wants.Where(func(kind *kinds.Kind, _ layout.Key, _ retro.Shape) bool { return kind.Mappable })
}

// Gather returns exactly the wanted tables, in memory. It reads those that a dataset holds, and
// solves the rest.
func Gather(ctx context.Context, env work.Env, wants layout.Wants, data *dataset.Dataset) (*retro.MemoryTables, error) {
	store := cgt.NewStore(cmp.Or(env.Store, env.Memory))
	tables := retro.NewMemoryTables(store)
	reader := data.Reader(store)
	defer reader.Close()
	for _, job := range wants.Groups().Jobs() {
		run := &kinds.SolverRun{Job: job, Env: env, Store: store}
		run.Shapes = nil
		for _, s := range job.Shapes {
			switch table, err := reader.Fetch(job.Key(s)); {
			case err != nil || ctx.Err() != nil:
				return nil, cmp.Or(err, ctx.Err())
			case table != nil:
				tables.Set(job.Key(s), table)
			default:
				run.Shapes, run.Sizes = append(run.Shapes, s), append(run.Sizes, s.Squares())
			}
		}
		if run.Shapes == nil {
			continue
		}
		run.Sizes = slices.Compact(run.Sizes)
		run.Yield = func(solved kinds.Solved) error {
			if solved.Kind != job.Kind {
				return nil
			}
			return work.Each(ctx, env.Workers, run.Between(solved.Squares, solved.Squares), func(_ context.Context, s retro.Shape) error {
				table, err := solved.Table(s)
				tables.Set(job.Key(s), table)
				return err
			})
		}
		if err := job.Kind.Solve(ctx, run); err != nil {
			return nil, err
		}
	}
	return tables, nil
}
