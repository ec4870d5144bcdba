package summary

import (
	"fmt"
	"slices"

	"negative/formats"
	"negative/internal/usertext"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/retro"
)

// Coverage says, for each rule set and shape of a layout, how much the dataset holds.
func Coverage(data *dataset.Dataset, files []*layout.File) []formats.CoverageRow {
	type entry struct {
		rules retro.Rules
		shape retro.Shape
	}
	var rows []formats.CoverageRow
	index := map[entry]int{}
	for _, f := range files {
		g, held := f.Group, data.Has(f.Recipe, f.Paths[0])
		for _, s := range f.Spans {
			i, boards := index[entry{g.Rules, s.Shape}], int64(s.To-s.From)
			switch f.Kind {
			case layout.Outcomes: // a group's first file
				index[entry{g.Rules, s.Shape}] = len(rows)
				rows = append(rows, formats.CoverageRow{Rules: g.Rules.String(), ShapeName: s.Name,
					Family: g.Family.String(), Squares: int32(g.Squares), Boards: boards, Solved: held})
			case layout.Values, layout.Grundy:
				rows[i].HasValues = held
			case layout.Boards:
				if rows[i].RowsPlanned += boards; held {
					rows[i].RowsWritten += boards
				}
			}
		}
	}
	return rows
}

// Describe words some files as a few phrases, such as "partisan outcomes of strips of 27 to 30 squares".
func Describe(files []*layout.File) []string {
	phrases := []string{}
	for _, series := range layout.Series(files) {
		first, last := series[0], series[len(series)-1]
		if first.Kind == layout.Takes {
			continue
		}
		sizes := fmt.Sprintf("%d to %d squares", first.Group.Squares, last.Group.Squares)
		if first.Group.Squares == last.Group.Squares {
			sizes = usertext.Plural(last.Group.Squares, "square")
		}
		phrase := fmt.Sprintf("%s of %s of %s", first.Kind.Phrase(), first.Group.Family.Plural(), sizes)
		if !first.Group.Puzzle {
			phrase = first.Group.Game() + " " + phrase
		}
		phrases = append(phrases, phrase)
	}
	slices.Sort(phrases)
	return phrases
}
