package pages

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"negative/internal/usertext"
	"negative/reports/conjecture"
)

// This file writes the pages of the tables that count cases by their results.

func tablePage(fileName string) string { return "tables/" + fileName + ".md" }

func tableTitle(t conjecture.Table) string { return cmp.Or(text(t.Spec.Name), "Table") }

// rowsShown is how many rows of each size a table's page has.
const rowsShown = 20

func (s *site) writeTabulation(t conjecture.Table, fileName string) {
	p := s.newPage(tablePage(fileName), tableTitle(t))
	defer p.save()
	summaries := t.Summaries()
	p.stateTable(t)
	for i, c := range tableCharts(t, summaries) {
		p.chart(fmt.Sprintf("tables/%s/plot-%d.svg", fileName, i+1), c)
	}
	p.sumUpTable(t, summaries)

	if few := resultSequences(t, summaries, mostPlotted); len(few) > 0 && hasX(t.Variables) {
		p.heading(2, "Cases by size")
		p.table(casesBySize(summaries, few))
	}
	p.heading(2, "Results")
	if !hasX(t.Variables) {
		p.longTable(resultRows(t, t.Rows, usertext.Clip), 2*rowsShown)
	}
	for i := 0; i < len(summaries) && hasX(t.Variables); i++ {
		s := summaries[i]
		write := func() {
			p.table(resultRows(t, s.Commonest(rowsShown), usertext.Clip))
			if len(s.Rows) > rowsShown {
				p.paragraph("%s", italic(fmt.Sprintf("These are the commonest %d of %s results.", rowsShown, count(len(s.Rows)))))
			}
		}
		if i == len(summaries)-1 {
			write()
		} else if len(s.Rows) > 0 {
			p.folded(plural(s.Squares, "square"), write)
		}
	}
	p.paragraph("The dataset has every row, in full, in %s.", code("tabulations/"+fileName+".parquet"))
	p.tableSequences(t, summaries, "tables/"+fileName+"/")
	p.reproduce("makes the table", "tabulate", t.Arguments())
	p.paragraph(reportAgain)
}

func hasX(variables []string) bool { return slices.Contains(variables, "x") }

// stateTable says what a table is of, and what it covers.
func (p *page) stateTable(t conjecture.Table) {
	p.state(t.Spec, t.Of, t.Variables, t.Definitions)
	p.paragraph("The table %s.", text(t.Sentence()))
	p.caveats(t.Caveats())
}

// sumUpTable gives the cross table, if there is one, and the spread of each expression by size.
func (p *page) sumUpTable(t conjecture.Table, summaries []conjecture.Summary) {
	if cross := t.Cross(); cross != nil {
		grid := newTable("")
		for _, across := range t.Results(1) {
			grid.columns = append(grid.columns, ">"+result(usertext.Clip(across)))
		}
		for i, down := range t.Results(0) {
			cells := []string{result(usertext.Clip(down))}
			for _, cases := range cross[i] {
				cells = append(cells, count(cases))
			}
			grid.add(cells...)
		}
		p.heading(2, "Cross table")
		p.paragraph("The cases of all sizes, with %s down the side and %s across.", code(t.Of[0]), code(t.Of[1]))
		p.table(grid)
	}
	for i, expression := range t.Of {
		spreads := newTable(">Squares in x", ">Cases", ">Undecided", ">Distinct", ">Least", ">Greatest", ">Total")
		for _, s := range summaries {
			var squares, undecided string
			if hasX(t.Variables) {
				squares = count(s.Squares)
			}
			if t.FirstUndecided != nil {
				undecided = count(s.Undecided)
			}
			spread := s.Spreads[i]
			spreads.add(squares, count(s.Cases), undecided, count(spread.Distinct), result(spread.Least), result(spread.Greatest), spread.Total)
		}
		if len(summaries) > 0 {
			p.heading(2, "Summary of "+code(expression))
			p.table(spreads.withoutBlanks())
		}
	}
}

// casesBySize gives each of a few results a column.
func casesBySize(summaries []conjecture.Summary, results []sequence) *table {
	grid := newTable(">Squares in x")
	for _, r := range results {
		grid.columns = append(grid.columns, ">"+result(r.name))
	}
	for _, s := range summaries {
		cells := []string{count(s.Squares)}
		for _, result := range results {
			cases, _ := strconv.ParseInt(result.terms[s.Squares], 10, 64) // no term is no case
			cells = append(cells, count(cases))
		}
		grid.add(cells...)
	}
	return grid
}

// resultRows sets out some rows of a table, with each result as show gives it.
func resultRows(t conjecture.Table, rows []conjecture.Row, show func(string) string) *table {
	grid := newTable(">" + sizeName(t.Variables))
	for _, expression := range t.Of {
		grid.columns = append(grid.columns, code(expression))
	}
	if hasX(t.Variables) {
		grid.columns = append(grid.columns, ">Cases", "Smallest")
	}
	for _, row := range rows {
		cells := []string{fmt.Sprint(row.Squares)}
		for _, r := range row.Results {
			cells = append(cells, result(show(r)))
		}
		if len(t.Variables) > 1 {
			cells = append(cells, count(row.Cases), bindings(row.Bindings))
		} else if hasX(t.Variables) {
			cells = append(cells, count(row.Cases), code(row.Smallest))
		}
		grid.add(cells...)
	}
	return grid
}

// listTables gives each table a line of the index.
func (p *page) listTables(fileNames []string) {
	var items []string
	for i, t := range p.site.Tables {
		item := fmt.Sprintf("**%s** %s.", p.link(tableTitle(t), tablePage(fileNames[i])), text(t.Sentence()))
		if caveats := t.Caveats(); len(caveats) > 0 {
			item += fmt.Sprintf(" Its page has %s.", plural(len(caveats), "caveat"))
		}
		var expressions []string
		for _, expression := range t.Of {
			expressions = append(expressions, code(expression))
		}
		items = append(items, item+"\\\n  "+cmp.Or(inWords(t.Spec), strings.Join(expressions, " against ")))
	}
	if len(items) > 0 {
		p.heading(2, "Tables")
		p.list(items)
	}
}
