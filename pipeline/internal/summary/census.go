package summary

import (
	"context"

	"negative/internal/formats"
	"negative/internal/pages"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/retro"
)

// Census counts the outcomes of each shape in some files.
func Census(ctx context.Context, workers int, reader *dataset.Reader, files layout.Files) (census []pages.CensusRow, _ error) {
	for _, f := range files.OfKind(kinds.Outcomes) {
		for _, s := range f.Spans {
			row := pages.CensusRow{Rules: s.Rules, Shape: s.Shape}
			section, err := reader.Section(f.Kind, s)
			if err == nil {
				row.Census, err = kinds.Census(ctx, workers, section)
			}
			if err != nil {
				return nil, err
			}
			census = append(census, row)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return census, nil
}

// CensusRows returns the rows of the census table: four for each shape.
func CensusRows(census []pages.CensusRow) (rows []formats.CensusRow) {
	for _, c := range census {
		row := formats.CensusRow{
			Rules: c.Rules.String(), ShapeName: c.Shape.Name(),
			Family: c.Shape.Family().String(), Squares: int32(c.Shape.Squares()),
		}
		for _, outcome := range []retro.Outcome{retro.L, retro.R, retro.N, retro.P} {
			row.Outcome, row.Boards = outcome.String(), c.Census[outcome]
			rows = append(rows, row)
		}
	}
	return rows
}
