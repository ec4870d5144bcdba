package lang

import (
	"cmp"
	"fmt"
	"slices"

	"negative/internal/formats"
	"negative/internal/lang/block"
	"negative/internal/lang/plan"
	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
	"negative/retro/cgt"
)

// This file finds the results of a table that has a row for each case. table_rows.go sets them out in columns.

// An eachCollector lists the cases of a chunk with their results, in the order in which they are decided.
type eachCollector struct {
	*worker
	places  []int64
	results []resultList // for each expression
}

// A resultList holds the results of one expression, an integer for each case. That of a board or a value is
// a place in the texts.
type resultList struct {
	cells     []int64
	undecided []int // the cases that have no result, by their places among the cells

	texts []string
	known map[any]int64 // the place of each text, by its value or by itself
}

func (w *worker) newEachCollector() *eachCollector {
	c := &eachCollector{worker: w, results: make([]resultList, len(w.of))}
	for i := range c.results {
		c.results[i].known = map[any]int64{}
	}
	return c
}

// addCase gives the case a row even if some of its results are undecided.
func (c *eachCollector) addCase(at int64) (undecided error) {
	for i, n := range c.planner.Results {
		list := &c.results[i]
		cell, err := c.cell(list, n)
		if err != nil {
			list.undecided = append(list.undecided, len(c.places))
			undecided = cmp.Or(undecided, err)
		}
		list.cells = append(list.cells, cell)
	}
	c.places = append(c.places, at)
	return undecided
}

// cell evaluates an expression for the machine's case.
func (c *eachCollector) cell(list *resultList, n *typed.Node) (_ int64, undecided error) {
	result, undecided := c.machine.Evaluate(n)
	switch result := result.(type) {
	case int64:
		return result, nil
	case retro.Outcome:
		return int64(result), nil
	case bool:
		if result {
			return 1, nil
		}
	case packed.Board:
		text := result.Recut().String()
		return list.place(text, func() string { return text }), nil
	case cgt.Game:
		var place int64
		err := cgt.Try(func() { place = list.place(result, func() string { return c.machine.Store().String(result) }) })
		return place, c.machine.Report(err)
	}
	return 0, undecided
}

// place returns where a result is among the texts, and writes it there if it is new.
func (l *resultList) place(result any, write func() string) int64 {
	place, ok := l.known[result]
	if !ok {
		place = int64(len(l.texts))
		l.texts = append(l.texts, write())
		l.known[result] = place
	}
	return place
}

func (c *eachCollector) addBlock(b *block.Block, l plan.Cohort) {
	for at := range block.Each(b.Tested) {
		c.places = append(c.places, l.Case(b.First+at))
	}
	for i := range c.results {
		c.results[i].cells = b.AppendIntegers(c.results[i].cells, i)
	}
}

func (c *eachCollector) flush() {
	if c.options.Rows != nil && len(c.places) > 0 {
		c.sort()
		c.part.rows = c.columns()
	}
	c.places = c.places[:0]
	for i, list := range c.results {
		clear(list.known)
		c.results[i] = resultList{cells: list.cells[:0], known: list.known}
	}
}

// sort puts the cases in the order of their [Unit], so that the rows do not depend on where the chunks end.
func (c *eachCollector) sort() {
	compare := cmp.Compare[int64]
	if c.chunk.mixed() {
		l := c.chunk.cohorts[0]
		compare = func(a, b int64) int { return cmp.Or(cmp.Compare(l.ShapeAt(a), l.ShapeAt(b)), cmp.Compare(a, b)) }
	}
	if slices.IsSortedFunc(c.places, compare) {
		return
	}
	order := make([]int, len(c.places))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return compare(c.places[i], c.places[j]) })
	c.places = inOrder(c.places, order)
	for i, list := range c.results {
		c.results[i].cells, c.results[i].undecided = inOrder(list.cells, order), nil
		for row, was := range order {
			if _, isUndecided := slices.BinarySearch(list.undecided, was); isUndecided {
				c.results[i].undecided = append(c.results[i].undecided, row)
			}
		}
	}
}

func inOrder(cells []int64, order []int) []int64 {
	sorted := make([]int64, len(order))
	for row, was := range order {
		sorted[row] = cells[was]
	}
	return sorted
}

// Columns returns those of a table that has a row for each case, with no rows.
func (q *Question) Columns() formats.Columns {
	return (&worker{Question: q}).newEachCollector().columns()
}

// Listed returns a batch of [Question.Columns] as the rows of a [Table], with "" for a result that is undecided.
func (q *Question) Listed(batch formats.Columns) (rows []Row) {
	t := q.blankTable()
	names, columns := ColumnNames(*t), map[string]formats.Column{}
	for _, c := range batch {
		columns[c.Name] = c
	}
	if q.x {
		columns["x"] = columns["board"]
	}
	size := cmp.Or(columns["squares"], columns["n"])
	for i := range batch.Len() {
		row := Row{Squares: int(size.Cell(i).(int64)), Cases: 1, Bindings: Bindings{}}
		for _, name := range t.Variables {
			row.Bindings[name] = fmt.Sprint(columns[name].Cell(i))
		}
		row.Smallest = row.Bindings.smallest()
		for _, of := range names {
			exact := columns[of[len(of)-1]].Cell(i)
			row.Results = append(row.Results, fmt.Sprint(cmp.Or[any](exact, "")))
		}
		rows = append(rows, row)
	}
	return rows
}
