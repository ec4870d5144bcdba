package pages

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"negative/internal/lang"
	"negative/internal/lists"
	"negative/reports/conjecture"
)

// This file writes the pages of the tables that count cases by their results.

func tableTitle(t conjecture.Table) string { return cmp.Or(t.Spec.Name, "Table") }

// rowsShown is how many rows of each size a table's page has.
const rowsShown = 20

func (s *site) writeTabulation(t conjecture.Table, fileName string) {
	p := s.newPage("tables/"+fileName+".md", tableTitle(t))
	folder := "tables/" + fileName + "/"
	expressions := join(lists.Map(t.Of, func(of string) span { return code(of) }), " against ")
	s.tables.Add(0, entry(link(p.Title, p.Path), t.Sentence(), t.Caveats(), cmp.Or[span](inWords(t.Spec), expressions)))
	p.stateTable(t)
	if t.Each {
		p.Paragraph("The dataset has the rows in %s.", code("tabulations/"+fileName+".parquet"))
		p.reproduce("makes the table", "tabulate", t.Arguments())
		return
	}
	summaries := t.Summaries()
	for i, c := range tableCharts(t, summaries) {
		p.chart(fmt.Sprintf("%splot-%d.svg", folder, i+1), c)
	}
	p.sumUpTable(t, summaries)
	if few := resultSequences(t, summaries, mostPlotted); len(few) > 0 {
		p.tableUnder(2, "Cases by size", casesBySize(summaries, few))
	}
	p.Heading(2, "Results")
	if hasX(t.Variables) {
		p.resultsBySize(t, summaries)
	} else {
		p.longTable(resultRows(t, t.Rows, clipped), 2*rowsShown)
	}
	p.Paragraph("The dataset has every row, in full, in %s.", code("tabulations/"+fileName+".parquet"))
	if t.Spec.Sample == 0 { // a sample's counts are terms of no sequence
		p.tableSequences(t, summaries, folder)
	}
	p.reproduce("makes the table", "tabulate", t.Arguments())
}

// resultsBySize shows the commonest results of the largest size, and folds away those of each smaller one.
func (p *page) resultsBySize(t conjecture.Table, summaries []lang.Summary) {
	for i, s := range summaries {
		show := func() {
			p.Table(resultRows(t, s.Commonest(rowsShown), clipped))
			if len(s.Rows) > rowsShown {
				p.Note("These are the commonest %s of %s results.", rowsShown, len(s.Rows))
			}
		}
		if i == len(summaries)-1 {
			show()
		} else {
			p.Fold(plural(s.Squares, "square"), show)
		}
	}
}

// stateTable says what a table is of, and what it covers.
func (p *page) stateTable(t conjecture.Table) {
	p.state(t.Spec, lang.Stated(t), t.Variables, t.Definitions)
	p.sayCoverage(t)
}

func (p *page) sayCoverage(t conjecture.Table) {
	p.Paragraph("The table %s.", t.Sentence())
	p.sentences(t.Caveats())
}

// sumUpTable gives the cross table, if there is one, and the spread of each expression by size.
func (p *page) sumUpTable(t conjecture.Table, summaries []lang.Summary) {
	if t.Each {
		return
	}
	if cross := crossTable(t); cross != nil {
		p.Heading(2, "Cross table")
		p.Paragraph("The cases of all sizes, with %s down the side and %s across.", code(t.Heading(0)), code(t.Heading(1)))
		p.Table(cross)
	}
	for i := range t.Of {
		p.tableUnder(2, textf("Summary of %s", code(t.Heading(i))), spreadTable(t, summaries, i))
	}
}

// crossTable counts the cases by the results of two expressions. It is nil for a table that has no such counts.
func crossTable(t conjecture.Table) *table {
	cross := t.Cross()
	if cross == nil {
		return nil
	}
	grid := newTable("")
	across := t.Results(1)
	for i, down := range t.Results(0) {
		grid.Add(clipped(down))
		for j, cases := range cross[i] {
			grid.Extend(cases, ">%s", clipped(across[j]))
		}
	}
	return grid
}

// spreadTable sums up the results of one expression at each size.
func spreadTable(t conjecture.Table, summaries []lang.Summary, expression int) *table {
	grid := newTable(">Squares in x", ">Cases", ">Undecided", ">Distinct", ">Least", ">Greatest", ">Total")
	for _, s := range summaries {
		spread := s.Spreads[expression]
		grid.Add(onlyIf(hasX(t.Variables), s.Squares), s.Cases, onlyIf(t.FirstUndecided != nil, s.Undecided),
			spread.Distinct, result(spread.Least), result(spread.Greatest), words(spread.Total))
	}
	return grid
}

// casesBySize gives each of a few results a column.
func casesBySize(summaries []lang.Summary, results []sequence) *table {
	grid := newTable(">Squares in x")
	for _, s := range summaries {
		grid.Add(s.Squares)
		for _, r := range results {
			cases, _ := strconv.ParseInt(r.terms[s.Squares], 10, 64) // no term is no case
			grid.Extend(cases, ">%s", result(r.name))
		}
	}
	return grid
}

// caseRows is [resultRows] for a table that has a row for each case.
func caseRows(t conjecture.Table, rows []lang.Row, show func(string) span) *table {
	grid := newTable()
	for _, heading := range t.Variables {
		grid.Column("%s", heading)
	}
	for i := range t.Of {
		grid.Column("%s", code(t.Heading(i)))
	}
	for _, row := range rows {
		cells := lists.Map(t.Variables, func(name string) span { return code(row.Bindings[name]) })
		grid.Add(append(cells, lists.Map(row.Results, func(r string) span { return show(cmp.Or(r, "?")) })...)...)
	}
	return grid
}

// resultRows sets out some rows of a table, with each result as show gives it.
func resultRows(t conjecture.Table, rows []lang.Row, show func(string) span) *table {
	if t.Each {
		return caseRows(t, rows, show)
	}
	grid := newTable(">" + sizeName(t.Variables))
	for i := range t.Of {
		grid.Column("%s", code(t.Heading(i)))
	}
	if hasX(t.Variables) {
		grid.Column(">Cases")
	}
	if t.Spec.Sample > 0 {
		grid.Column(">Share")
		grid.Column(">Interval at 95%")
		grid.Column("First")
	} else if hasX(t.Variables) {
		grid.Column("Smallest")
	}
	for _, row := range rows {
		cells := append([]span{bare(row.Squares)}, lists.Map(row.Results, show)...)
		if hasX(t.Variables) {
			cells = append(cells, row.Cases)
		}
		if t.Spec.Sample > 0 {
			cells = append(cells, shareCells(row.Share)...)
		}
		if len(t.Variables) > 1 && len(row.Bindings) > 0 {
			cells = append(cells, bindings(row.Bindings))
		} else if hasX(t.Variables) {
			cells = append(cells, code(row.Smallest))
		}
		grid.Add(cells...)
	}
	return grid
}

// shareCells gives a share and its interval, to the place of the second digit of the interval's width. The share may be nil.
func shareCells(s *lang.Share) []span {
	if s == nil {
		return []span{nil, nil}
	}
	places := max(int(-math.Floor(math.Log10(100*(s.High-s.Low))))+1, 0)
	percent := func(share float64) string { return fmt.Sprintf("%.*f%%", places, 100*share) }
	return []span{percent(s.Share), percent(s.Low) + " to " + percent(s.High)}
}
