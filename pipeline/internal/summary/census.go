package summary

import (
	"context"

	"negative/formats"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/reports/markdown"
	"negative/retro"
)

// Census counts the outcomes of each shape in some files.
func Census(ctx context.Context, reader *dataset.Reader, files []*layout.File) ([]markdown.CensusRow, error) {
	var census []markdown.CensusRow
	for _, f := range layout.OfKind(files, layout.Outcomes) {
		for _, s := range f.Spans {
			table, err := dataset.Require(reader.Outcomes(f.Group.Rules, s.Shape))
			if err != nil {
				return nil, err
			}
			census = append(census, markdown.CensusRow{Rules: f.Group.Rules, Shape: s.Shape, Census: table.Census()})
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return census, nil
}

// CensusRows returns the rows of the census table: four for each shape.
func CensusRows(census []markdown.CensusRow) []formats.CensusRow {
	var rows []formats.CensusRow
	for _, c := range census {
		row := formats.CensusRow{Rules: c.Rules.String(), ShapeName: c.Shape.Name(), Family: c.Shape.Family().String(), Squares: int32(c.Shape.Squares())}
		for _, outcome := range []retro.Outcome{retro.L, retro.R, retro.N, retro.P} {
			row.Outcome, row.Boards = outcome.String(), c.Census[outcome]
			rows = append(rows, row)
		}
	}
	return rows
}

// lightsOut sums up the puzzle on each shape in some files.
func lightsOut(reader *dataset.Reader, files []*layout.File) ([]markdown.LightsOutRow, error) {
	var rows []markdown.LightsOutRow
	for _, f := range layout.OfKind(files, layout.Presses) {
		for _, s := range f.Spans {
			table, err := dataset.Require(reader.Presses(s.Shape))
			if err != nil {
				return nil, err
			}
			row := markdown.LightsOutRow{Shape: s.Shape}
			for c, free := range table.Free {
				if free != retro.Unsolvable {
					row.Solvable, row.MostPresses = row.Solvable+1, max(row.MostPresses, int(free))
				}
				if white := table.White[c]; white != retro.Unsolvable {
					row.WhiteSolvable, row.MostWhitePresses = row.WhiteSolvable+1, max(row.MostWhitePresses, int(white))
					if white > free {
						row.Longer++
					}
				}
			}
			rows = append(rows, row)
		}
	}
	return rows, nil
}
