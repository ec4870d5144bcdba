package summary

import (
	"context"
	"errors"
	"slices"

	"negative/formats"
	"negative/pipeline/internal/answer"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/stage"
	"negative/reports/markdown"
	"negative/retro"
	"negative/retro/cgt"
)

// ValuesSummaryPath holds what the reports say of the values.
const ValuesSummaryPath = answer.ResultsDir + "/values.json"

// values returns the summary of the partisan values, first writing it and the table of values
// unless they are there already.
func (w *Writer) values(ctx context.Context, held []*layout.File) (sum markdown.Values, err error) {
	files := layout.OfKind(held, layout.Values)
	if len(files) == 0 {
		if _, ours := w.Data.File(ValuesPath); ours { // pruned, and so not for views.sql to name
			return sum, w.Data.Remove(ValuesPath)
		}
		return sum, nil
	}
	inputs := []string{dataset.Version}
	for _, f := range files {
		inputs = append(inputs, f.Recipe)
	}
	recipe, paths := layout.Recipe(inputs), w.formats(ValuesPath)
	w.Paths = append(w.Paths, ValuesSummaryPath)
	if !w.Data.Has(recipe, paths...) || !w.Data.Has(recipe, ValuesSummaryPath) {
		if err := w.writeValues(ctx, files, paths, recipe); err != nil {
			return sum, err
		}
	}
	return sum, w.Data.ReadJSON(ValuesSummaryPath, &sum)
}

func (w *Writer) writeValues(ctx context.Context, files []*layout.File, paths []string, recipe string) (err error) {
	defer cgt.Catch(&err)
	store := cgt.NewStore(w.Memory).WithContext(ctx)
	reader := w.Data.Reader(store)
	defer reader.Close()
	all, sum, err := tally(files, func(s retro.Shape) ([]cgt.Game, error) { return dataset.Require(reader.Values(s)) })
	if err != nil {
		return err
	}
	task := w.Display.Start("table of values", "values", float64(len(all)))
	defer func() { task.End(err) }()

	var hottest []described
	err = w.Data.WriteTable(paths, recipe, func(out formats.Outputs) (int64, error) {
		var failed error
		rows, err := formats.WriteRows(out, func(yield func(formats.ValueRow) bool) {
			for some := range slices.Chunk(all, 1<<13) {
				var batch []described
				if batch, failed = describeAll(ctx, w.Workers, store, some); failed != nil {
					return
				}
				for _, d := range batch {
					if !yield(d.row) {
						return
					}
				}
				hottest = best(append(hottest, batch...), func(a, b described) int { return b.temperature.Cmp(a.temperature) })
				task.Add(float64(len(some)))
			}
		})
		return rows, errors.Join(failed, err)
	})
	if err != nil {
		return err
	}
	for _, o := range commonest(all) {
		sum.Commonest = append(sum.Commonest, describe(store, o).ranked())
	}
	for _, d := range hottest {
		sum.Hottest = append(sum.Hottest, d.ranked())
	}
	thermograph := store.Thermograph(hottest[0].Value)
	sum.Hottest[0].Thermograph = &thermograph
	return w.Data.WriteJSON(ValuesSummaryPath, recipe, sum)
}

// A described value has its row of the table.
type described struct {
	occurrence[cgt.Game]
	temperature cgt.Dyadic
	row         formats.ValueRow
}

func describeAll(ctx context.Context, workers int, store *cgt.Store, some []occurrence[cgt.Game]) ([]described, error) {
	batch := make([]described, len(some))
	for i, o := range some {
		batch[i].occurrence = o
	}
	return batch, stage.Each(ctx, workers, slices.Collect(slices.Chunk(batch, 256)), func(_ context.Context, part []described) error {
		return cgt.Try(func() {
			for i := range part {
				part[i] = describe(store, part[i].occurrence)
			}
		})
	})
}

func describe(store *cgt.Store, o occurrence[cgt.Game]) described {
	g := o.Value
	left, right := store.Stops(g)
	mean, temperature := store.Mean(g), store.Temperature(g)
	row := formats.ValueRow{
		Value: store.String(g), CGSuite: store.CGSuite(g), Outcome: store.Outcome(g).String(),
		LeftStop: left.String(), RightStop: right.String(), Mean: mean.String(), Temperature: temperature.String(),
		LeftStopFloat: left.Float64(), RightStopFloat: right.Float64(), MeanFloat: mean.Float64(), TemperatureFloat: temperature.Float64(),
		Reduced: store.String(store.Reduced(g)), Birthday: store.Birthday(g), Boards: o.Boards, Smallest: o.smallest().String(),
	}
	if store.IsAllSmall(g) {
		weight, _ := store.AtomicWeight(g) // every all-small game has one
		row.AtomicWeight = store.String(weight)
	}
	return described{o, temperature, row}
}

func (d described) ranked() markdown.ValueRow {
	return markdown.ValueRow{Value: d.row.Value, Temperature: d.row.Temperature, Mean: d.row.Mean, Boards: d.Boards, Smallest: d.smallest()}
}
