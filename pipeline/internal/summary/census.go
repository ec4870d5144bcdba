package summary

import (
	"context"
	"iter"

	"negative/internal/formats"
	"negative/internal/pages"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// Census counts the outcomes of each shape in some files.
func Census(ctx context.Context, workers int, reader *dataset.Reader, files layout.Files) (census []pages.CensusRow, _ error) {
	for _, f := range files.OfKind(kinds.Outcomes) {
		first := len(census)
		census = append(census, make([]pages.CensusRow, len(f.Spans))...)
		readers := workers
		if f.Squares > kinds.SmallTable {
			readers = 1
		}
		err := work.Runs(ctx, readers, len(f.Spans), func(from, to int) error {
			section, err := reader.Section(f.Kind, f.Spans[from])
			for i := from; i < to && err == nil; i++ {
				row := &census[first+i]
				section.Shape = f.Spans[i].Shape
				row.Rules, row.Shape = f.Rules, section.Shape
				row.Census, err = kinds.Census(ctx, workers, section)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return census, nil
}

// CensusRows yields the rows of the census table: four for each shape.
func CensusRows(census ...pages.CensusRow) iter.Seq[formats.CensusRow] {
	return func(yield func(formats.CensusRow) bool) {
		for _, c := range census {
			row := formats.CensusRow{
				Rules: c.Rules.String(), ShapeName: c.Shape.Name(),
				Family: c.Shape.Family().String(), Squares: int32(c.Shape.Squares()),
			}
			for _, outcome := range []retro.Outcome{retro.L, retro.R, retro.N, retro.P} {
				row.Outcome, row.Boards = outcome.String(), c.Census[outcome]
				if !yield(row) {
					return
				}
			}
		}
	}
}
