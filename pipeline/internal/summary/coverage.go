package summary

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"negative/internal/formats"
	"negative/internal/listing"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// Coverage says, for each rule set and shape of a layout, how much the dataset holds.
func Coverage(data *dataset.Dataset, files layout.Files) iter.Seq[formats.CoverageRow] {
	type key struct {
		group *layout.Group
		shape retro.Shape
	}
	beyondOutcomes := map[key]formats.CoverageRow{}
	for _, f := range work.Where(files, func(f *layout.File) bool { return f.Kind.Signs != nil || f.Kind == kinds.Boards }) {
		held := data.Has(f.Recipe, f.Path)
		for _, s := range f.Spans {
			row := beyondOutcomes[key{f.Group, s.Shape}]
			if f.Kind != kinds.Boards {
				row.HasValues = held
			} else {
				row.RowsPlanned += s.Boards()
				if held {
					row.RowsWritten += s.Boards()
				}
			}
			beyondOutcomes[key{f.Group, s.Shape}] = row
		}
	}
	return func(yield func(formats.CoverageRow) bool) {
		for _, f := range files.OfKind(kinds.Outcomes) {
			held := data.Has(f.Recipe, f.Path)
			for _, s := range f.Spans {
				row := beyondOutcomes[key{f.Group, s.Shape}]
				row.Rules, row.Family, row.Squares = f.Rules.String(), f.Family.String(), int32(f.Squares)
				row.ShapeName, row.Boards, row.Solved = s.Shape.Name(), s.Boards(), held
				if !yield(row) {
					return
				}
			}
		}
	}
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
