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

// replace gathers some tables, unless it has just those.
func (g *gathered) replace(ctx context.Context, env work.Env, wants layout.Wants, data *dataset.Dataset) (err error) {
	if g.MemoryTables != nil && len(wants.Without(g.wants))+len(g.wants.Without(wants)) == 0 {
		return nil
	}
	g.close()
	env.GiveBack()
	mapped, onDisk := map[retro.TableKey]any{}, layout.Wants{}
	g.wants, g.reader = wants, data.MappingReader()
	for _, job := range layout.Jobs(toMap(wants, env).Groups()) {
		for _, s := range job.Shapes {
			key := retro.TableKey{Kind: job.Kind.Name, Rules: job.Rules, Shape: s}
			if table, err := g.reader.Fetch(key); err != nil || ctx.Err() != nil {
				return cmp.Or(err, ctx.Err())
			} else if table != nil {
				mapped[key] = table
				onDisk.Add(job.Kind, job.Rules, s)
			}
		}
	}
	wants = wants.Without(onDisk)
	env, g.options = share(env, wants)
	if g.MemoryTables, err = Gather(ctx, env, wants, data); err != nil {
		return err
	}
	for key, table := range mapped {
		g.Set(key, table)
	}
	return nil
}

// close ends the use of the tables.
func (g *gathered) close() {
	if g.reader != nil {
		_ = g.reader.Close() // nothing was written
	}
	*g = gathered{}
}

// toMap returns those of some tables that are mapped from the disk, if a dataset holds them: all that
// can be, unless the tables leave most of the memory free.
func toMap(wants layout.Wants, env work.Env) layout.Wants {
	mappable := layout.Wants{}
	if wants.Bytes() <= float64(env.Memory)/4 {
		return mappable
	}
	for _, job := range layout.Jobs(wants.Groups()) {
		for i := 0; i < len(job.Shapes) && job.Kind.Mappable; i++ {
			mappable.Add(job.Kind, job.Rules, job.Shapes[i])
		}
	}
	return mappable
}

// Gather returns exactly the wanted tables, in memory. It reads those that a dataset holds, and
// solves the rest.
func Gather(ctx context.Context, env work.Env, wants layout.Wants, data *dataset.Dataset) (*retro.MemoryTables, error) {
	tables := retro.NewMemoryTables(cgt.NewStore(cmp.Or(env.Store, env.Memory)))
	reader := data.Reader(tables.Store())
	defer reader.Close()
	for _, job := range layout.Jobs(wants.Groups()) {
		key := func(s retro.Shape) retro.TableKey {
			return retro.TableKey{Kind: job.Kind.Name, Rules: job.Rules, Shape: s}
		}
		pass := &kinds.SolverRun{Job: job, Env: env, Store: tables.Store()}
		pass.Shapes = nil
		for _, s := range job.Shapes {
			switch table, err := reader.Fetch(key(s)); {
			case err != nil || ctx.Err() != nil:
				return nil, cmp.Or(err, ctx.Err())
			case table != nil:
				tables.Set(key(s), table)
			default:
				pass.Shapes, pass.Sizes = append(pass.Shapes, s), append(pass.Sizes, s.Squares())
			}
		}
		if pass.Shapes == nil {
			continue
		}
		pass.Sizes = slices.Compact(pass.Sizes)
		pass.Yield = func(solved kinds.Solved) error {
			if solved.Kind != job.Kind {
				return nil
			}
			return work.Each(ctx, env.Workers, pass.Between(solved.Squares, solved.Squares), func(_ context.Context, s retro.Shape) error {
				table, err := solved.Table(s)
				tables.Set(key(s), table)
				return err
			})
		}
		if err := job.Kind.Solve(ctx, pass); err != nil {
			return nil, err
		}
	}
	return tables, nil
}
