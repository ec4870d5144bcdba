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
	g.wants, g.reader = wants, r.data.MappingReader()
	mapped := toMap(wants, env).Where(r.Held.Has)
	env, g.options = share(env, wants.Without(mapped))
	var mapper *dataset.Reader
	if len(mapped) > 0 {
		mapper = g.reader
	}
	g.MemoryTables, err = Gather(ctx, env, wants, r.data, mapper)
	return err
}

// toMap returns those of some tables that are mapped from the disk, if a dataset holds them: all that
// can be, unless the tables leave most of the memory free.
func toMap(wants layout.Wants, env work.Env) layout.Wants {
	if wants.Bytes() <= float64(env.Memory)/4 {
		return nil
	}
	return wants.Where(func(kind *kinds.Kind, _ layout.Key, _ retro.Shape) bool { return kind.Mappable })
}

// Gather returns exactly the wanted tables. It reads those that a dataset holds, and solves the rest.
// Unless mapper is nil, that maps from the disk those of the held tables that it can.
func Gather(
	ctx context.Context, env work.Env, wants layout.Wants, data *dataset.Dataset, mapper *dataset.Reader,
) (*retro.MemoryTables, error) {
	store := cgt.NewStore(cmp.Or(env.Store, env.Memory))
	tables := retro.NewMemoryTables(store)
	reader := data.Reader(store)
	defer reader.Close()
	for _, job := range wants.Groups().Jobs() {
		run := &kinds.SolverRun{Job: job, Env: env, Store: store}
		run.Shapes = nil
		from := reader
		if mapper != nil && job.Kind.Mappable {
			from = mapper
		}
		for _, s := range job.Shapes {
			switch table, err := from.Fetch(job.Key(s)); {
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
