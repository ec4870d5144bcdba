package summary

import (
	"cmp"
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

// Values returns the summary of the partisan values, first writing it and the table of values
// unless they are there already. It uses up any forms that the solver left.
func (w *Writer) Values(ctx context.Context, solved *dataset.Forms) (sum markdown.Values, err error) {
	forms := *solved
	*solved = dataset.Forms{}
	files := layout.OfKind(w.Data.Held(w.Files), layout.Values)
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
		// Another family's values might not fit beside what the solver has left in its store.
		shared := !slices.ContainsFunc(files, func(f *layout.File) bool { return forms.ByGroup[f.Group.Key] == nil })
		if !shared {
			forms = dataset.Forms{}
		}
		err := w.writeValues(ctx, forms, files, paths, recipe)
		if shared && errors.Is(err, cgt.ErrMemory) { // a new store holds none of the solver's working
			err = w.writeValues(ctx, dataset.Forms{}, files, paths, recipe)
		}
		if err != nil {
			return sum, err
		}
	}
	return sum, w.Data.ReadJSON(ValuesSummaryPath, &sum)
}

func (w *Writer) writeValues(ctx context.Context, forms dataset.Forms, files []*layout.File, paths []string, recipe string) (err error) {
	defer cgt.Catch(&err)
	memory := min(w.Memory/4, describingMemory)
	if forms.Store == nil {
		forms.Store = cgt.NewStore(w.Memory - memory)
	}
	forms.Store = forms.Store.WithContext(ctx)
	store, reader := forms.Store, w.Data.ReaderWith(forms)
	defer reader.Close()
	largestFirst := slices.Clone(files)
	slices.SortStableFunc(largestFirst, func(a, b *layout.File) int { return cmp.Compare(b.Boards(), a.Boards()) })
	if err := stage.Each(ctx, w.Workers, largestFirst, func(_ context.Context, f *layout.File) error {
		_, err := reader.Forms(f.Group.Key) // which the reader keeps
		return err
	}); err != nil {
		return err
	}
	all, sum, err := tally(files, func(s retro.Shape) ([]cgt.Game, error) { return dataset.Require(reader.Values(s)) })
	if err != nil {
		return err
	}
	task := w.Display.Start("table of values", "values", float64(len(all)))
	defer func() { task.End(err) }()

	var hottest []heated
	err = w.Data.WriteTable(paths, recipe, func(out formats.Outputs) (_ int64, err error) {
		hottest, err = writeDescriptions(ctx, out, store, all, memory, func(rows int) { task.Add(float64(rows)) })
		return int64(len(all)), err
	})
	if err != nil {
		return err
	}
	for _, o := range commonest(all) {
		sum.Commonest = append(sum.Commonest, ranking(store, o))
	}
	for _, h := range hottest {
		sum.Hottest = append(sum.Hottest, ranking(store, h.occurrence))
	}
	thermograph := store.Thermograph(hottest[0].Value)
	sum.Hottest[0].Thermograph = &thermograph
	return w.Data.WriteJSON(ValuesSummaryPath, recipe, sum)
}

func ranking(store *cgt.Store, o occurrence[cgt.Game]) markdown.ValueRow {
	return markdown.ValueRow{
		Value: store.String(o.Value), Temperature: store.Temperature(o.Value).String(), Mean: store.Mean(o.Value).String(),
		Boards: o.Boards, Smallest: o.smallest(),
	}
}
