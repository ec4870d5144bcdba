package summary

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"negative/internal/formats"
	"negative/internal/pages"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/rows"
	"negative/pipeline/internal/work"
	"negative/retro"
	"negative/retro/cgt"
)

// ValuesSummaryPath holds what the reports say of the values.
const ValuesSummaryPath = layout.ResultsDir + "/values.json"

// Values returns the summary of the partisan values, first writing it and the table of values
// unless they are there already. Any forms that the solver left save reading them again.
func (w *Writer) Values(ctx context.Context, forms *kinds.Forms) (sum pages.Values, err error) {
	files := w.Data.Held(w.Files).OfKind(kinds.Values)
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
		if forms != nil && slices.ContainsFunc(files, func(f *layout.File) bool { return !forms.Has(f.Family, f.Squares) }) {
			forms = nil
		}
		err := w.writeValues(ctx, forms, files, paths, recipe)
		if forms != nil && errors.Is(err, cgt.ErrMemory) { // a new store holds none of the solver's working
			err = w.writeValues(ctx, nil, files, paths, recipe)
		}
		if err != nil {
			return sum, err
		}
	}
	return sum, w.Data.ReadJSON(ValuesSummaryPath, &sum)
}

func (w *Writer) writeValues(ctx context.Context, forms *kinds.Forms, files layout.Files, paths []string, recipe string) (err error) {
	defer cgt.Catch(&err)
	memory := min(w.Memory/4, describingMemory)
	if forms == nil {
		forms = kinds.NewForms(cgt.NewStore(w.Memory - memory))
	}
	forms.Store = forms.Store.WithContext(ctx)
	store, reader := forms.Store, w.Data.ReaderWith(forms)
	defer reader.Close()
	largestFirst := slices.Clone(files)
	slices.SortStableFunc(largestFirst, func(a, b *layout.File) int { return cmp.Compare(b.Boards(), a.Boards()) })
	if err := work.Each(ctx, w.Workers, largestFirst, func(_ context.Context, f *layout.File) error {
		section, err := reader.Section(f.Kind, f.Spans[0])
		if err == nil {
			_, err = section.ReadForms() // which the reader keeps
		}
		return err
	}); err != nil {
		return err
	}
	found, err := tally(Distinct(w.Workers, files, w.Data.Settings), func(c *counter[cgt.Game], s rows.Span) error {
		table, err := dataset.ReadAs(reader, retro.Values, s)
		if err == nil {
			c.count(table)
		}
		return err
	})
	if err != nil {
		return err
	}
	task := w.Display.Start("table of values", "values", float64(len(found.all)))
	defer task.End(&err)

	var temperatures []cgt.Dyadic
	err = w.Data.WriteTable(paths, recipe, func(out formats.Outputs) (_ int64, err error) {
		temperatures, err = writeDescriptions(ctx, out, store, found.all, memory, func(n int) { task.Add(float64(n)) })
		return int64(len(found.all)), err
	})
	if err != nil {
		return err
	}
	sum := found.sum
	hotter := func(a, b occurrence[cgt.Game]) int { return temperatures[b.Value].Cmp(temperatures[a.Value]) }
	var hottest []occurrence[cgt.Game]
	for _, family := range found.byFamily {
		for _, o := range top(family, commoner) {
			sum.Commonest = append(sum.Commonest, ranking(store, o))
		}
		hottest = append(hottest, top(family, hotter)...)
	}
	for _, o := range hottest {
		sum.Hottest = append(sum.Hottest, ranking(store, o))
	}
	drawn := slices.MinFunc(hottest, hotter)
	sum.Hottest[slices.Index(hottest, drawn)].Thermograph = new(store.Thermograph(drawn.Value))
	return w.Data.WriteJSON(ValuesSummaryPath, recipe, sum)
}

func ranking(store *cgt.Store, o occurrence[cgt.Game]) pages.ValueRow {
	return pages.ValueRow{
		Value: store.String(o.Value), Temperature: store.Temperature(o.Value).String(), Mean: store.Mean(o.Value).String(),
		Boards: o.Boards, Smallest: o.smallest(),
	}
}
