package pages

import (
	"cmp"
	"slices"
	"strings"

	"negative/internal/document"
	"negative/internal/lang"
	"negative/internal/latex"
	"negative/reports/conjecture"
)

// This file makes a tabulation into one table, for a float in a paper.

// mostFloatRows is about how many rows a page takes in its usual type.
const mostFloatRows = 40

// floatTable lists a table's rows. If they are many, and count a few results of one expression, it gives
// each size a row and each result a column.
func floatTable(t conjecture.Table) *table {
	onlyCounts := !t.Each && t.Spec.Sample == 0 && t.FirstUndecided == nil
	if onlyCounts && len(t.Of) == 1 && len(t.Rows) > mostFloatRows {
		summaries := t.Summaries()
		if few := resultSequences(t, summaries, mostPlotted); len(few) > 0 {
			grid := casesBySize(summaries, few)
			grid.Over = textf("Cases, by %s", code(t.Heading(0)))
			return grid
		}
	}
	return resultRows(t, withUndecided(t), func(r string) span { return result(r) })
}

// withUndecided returns a table's rows, and one more for each size that has undecided cases. On paper
// nothing else would show that they are missing.
func withUndecided(t conjecture.Table) []lang.Row {
	if t.Each {
		return t.Rows
	}
	rows := slices.Clone(t.Rows)
	for _, size := range t.BySize {
		if size.Undecided > 0 {
			results := make([]string, len(t.Of))
			results[0] = "undecided"
			rows = append(rows, lang.Row{Squares: size.Squares, Results: results, Cases: size.Undecided})
		}
	}
	slices.SortStableFunc(rows, func(a, b lang.Row) int { return cmp.Compare(a.Squares, b.Squares) })
	return rows
}

// aboutFloat says, in comments, what a table covers and how to put it in a paper.
func aboutFloat(t conjecture.Table) string {
	lines := append([]string{"The table " + t.Sentence() + "."}, t.Caveats()...)
	if t.Spec.Description != "" {
		lines = append(lines, document.OneLine(t.Spec.Description))
	}
	lines = append(lines, `For a float, write \begin{table}\centering\input{FILE}\caption{...}\end{table}.`)
	return latex.Comment(strings.Join(lines, "\n"))
}
