package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"negative/formats"
	"negative/internal/lang"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
)

// batchSeconds is about how much work, on one core, goes into one saved tally.
const batchSeconds = 30

// batches cuts a check into runs of units, each of which is saved when it is counted.
func (q Question) batches() ([][]lang.Unit, error) {
	units, err := q.Units(q.UpTo)
	if err != nil {
		return nil, work.Refuse("%w", err)
	}
	price := q.Price(q.UpTo)
	most := price.Cases * batchSeconds / max(price.Seconds, 1e-3)
	batches, cases := [][]lang.Unit{nil}, 0.0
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

// countCases saves the missing tallies of a share of the questions that have no answer yet.
func countCases(ctx context.Context, env work.Env, data *dataset.Dataset, questions []Question, share work.Share) error {
	var tables gathered
	defer tables.close()
	turn := 0
	for _, q := range questions {
		batches, err := q.batches()
		if err != nil {
			return err
		}
		owed := map[int][]lang.Unit{}
		for i, units := range batches {
			if turn++; share.Owns(turn) && !data.Has(q.Recipe, q.Path()) && !data.Has(q.Recipe, q.tallyPath(i)) {
				owed[i] = units
			}
		}
		if len(owed) == 0 {
			continue
		}
		q.nameSlowParts(env)
		if err := tables.replace(ctx, env, q.Tables, data); err != nil {
			return err
		}
		err = tables.reader.Use(func() error { return q.count(ctx, env, data, tables, owed) })
		if errors.Is(err, formats.ErrDamaged) { // any of the new tallies may be wrong
			for i := range owed {
				err = errors.Join(err, data.Remove(q.tallyPath(i)))
			}
		}
		if err != nil {
			return fmt.Errorf("%s: %w", q.Asked, err)
		}
	}
	return nil
}

func (q Question) count(ctx context.Context, env work.Env, data *dataset.Dataset, tables gathered, owed map[int][]lang.Unit) (err error) {
	task := env.Display.Start(q.title(), "cases", casesIn(slices.Concat(slices.Collect(maps.Values(owed))...)))
	defer func() { task.End(err) }()
	tables.options.Progress = func(cases int64) { task.Add(float64(cases)) }
	for _, i := range slices.Sorted(maps.Keys(owed)) {
		tally, err := q.Check(ctx, tables.MemoryTables, owed[i], tables.options)
		if err := cmp.Or(err, tables.reader.Untouched()); err != nil {
			return overBudget(err, env)
		}
		if err := data.WriteJSON(q.tallyPath(i), q.Recipe, tally); err != nil {
			return err
		}
	}
	return nil
}

func casesIn(units []lang.Unit) (cases float64) {
	for _, unit := range units {
		cases += float64(unit.Cases())
	}
	return cases
}
