package summary

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"negative/internal/formats"
	"negative/internal/listing"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/retro"
)

// Coverage says, for each rule set and shape of a layout, how much the dataset holds.
func Coverage(data *dataset.Dataset, files layout.Files) (rows []formats.CoverageRow) {
	index := map[retro.Shape]int{} // of each shape's row for the group in hand
	for _, f := range files {
		held := data.Has(f.Recipe, f.Path)
		for _, s := range f.Spans {
			i, boards := index[s.Shape], s.Boards()
			switch {
			case f.Kind == kinds.Outcomes: // a group's first file
				index[s.Shape] = len(rows)
				rows = append(rows, formats.CoverageRow{Rules: f.Rules.String(), ShapeName: s.Shape.Name(),
					Family: f.Family.String(), Squares: int32(f.Squares), Boards: boards, Solved: held})
			case f.Kind.Signs != nil:
				rows[i].HasValues = held
			case f.Kind == kinds.Boards:
				rows[i].RowsPlanned += boards
				if held {
					rows[i].RowsWritten += boards
				}
			}
		}
	}
	return rows
}

// Describe words some files as a few phrases, such as "partisan outcomes of strips of 27 to 30 squares".
func Describe(files layout.Files) []string {
	phrases := []string{}
	for _, series := range files.Series() {
		first := series[0]
		if first.Kind.Host != nil {
			continue
		}
		phrase := fmt.Sprintf("%s of %s of %s", first.Kind.Phrase, first.Family.Plural(), sizes(series))
		if !first.Puzzle && !first.Kind.AnyRules {
			phrase = first.Game() + " " + phrase
		}
		phrases = append(phrases, phrase)
	}
	slices.Sort(phrases)
	return phrases
}

// sizes words the sizes of a series, such as "3, 5 to 8 squares". A size of which the family has no
// shape does not break a run.
func sizes(series layout.Files) string {
	var runs []string
	from := series[0].Squares
	for i, f := range series {
		to, next := f.Squares, f.Squares+1
		for !listing.Numerous(f.Family) && next <= retro.MaxNumbered && len(f.Family.Shapes(next)) == 0 {
			next++
		}
		if i+1 < len(series) && series[i+1].Squares <= next {
			continue
		}
		run := strconv.Itoa(to)
		if from < to {
			run = fmt.Sprintf("%d to %d", from, to)
		}
		runs = append(runs, run)
		from = series[min(i+1, len(series)-1)].Squares
	}
	if text := strings.Join(runs, ", "); text != "1" {
		return text + " squares"
	}
	return "1 square"
}
