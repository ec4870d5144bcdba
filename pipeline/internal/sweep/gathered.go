package sweep

import (
	"cmp"
	"context"
	"errors"

	"negative/formats"
	"negative/internal/lang"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// gathered tables serve one question after another for as long as those want the same.
type gathered struct {
	*retro.MemoryTables
	wants   layout.Wants
	options lang.Options    // within the memory that the tables leave
	reader  *dataset.Reader // of those that are mapped from the disk
}

// replace gathers some tables, unless it has just those. The dataset may be nil.
func (g *gathered) replace(ctx context.Context, env work.Env, wants layout.Wants, data *dataset.Dataset) (err error) {
	if g.MemoryTables != nil && len(wants.Without(g.wants))+len(g.wants.Without(wants)) == 0 {
		return nil
	}
	g.close()
	env.GiveBack()
	mapped, onDisk := map[retro.TableKey]any{}, layout.Wants{}
	if g.wants = wants; data != nil {
		g.reader = data.MappingReader()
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

// use returns what some work finds from the tables, or nothing if a mapped one has changed meanwhile.
func use[T any](g *gathered, work func() (T, error)) (found T, err error) {
	err = g.reader.Use(func() (err error) {
		found, err = work()
		return err
	})
	if errors.Is(err, formats.ErrDamaged) {
		var nothing T
		return nothing, err
	}
	return found, err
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
	if tableBytes(wants) <= float64(env.Memory)/4 {
		return mappable
	}
	for _, job := range layout.Jobs(wants.Groups()) {
		for i := 0; i < len(job.Shapes) && job.Kind.Mappable; i++ {
			mappable.Add(job.Kind, job.Rules, job.Shapes[i])
		}
	}
	return mappable
}

func tableBytes(wants layout.Wants) (bytes float64) {
	for _, job := range layout.Jobs(wants.Groups()) {
		bytes += job.Bytes()
	}
	return bytes
}

// checkTablesCost is [gatherCost] for a check, which maps some tables.
func checkTablesCost(wanted, held layout.Wants, env work.Env) kinds.Cost {
	const mostResident = 64 << 20 // of the mapped tables, for each worker
	mappable := toMap(wanted, env)
	mapped := mappable.Without(mappable.Beyond(held))
	cost := gatherCost(wanted.Without(mapped), held, env)
	cost.Memory += min(tableBytes(mapped), mostResident*float64(env.Workers))
	return cost
}
