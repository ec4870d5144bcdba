package lang

import (
	"fmt"
	"math"
	"strings"

	"negative/internal/lang/block"
	"negative/internal/lang/plan"
	"negative/internal/packed"
	"negative/retro/cgt"
)

// A Table counts the cases of each size by the results of some expressions. It is plain data.
type Table struct {
	Of    []string `json:"of"`
	Names []string `json:"names,omitempty"` // that the expressions were given, with "" for none; nil if none was
	Each  bool     `json:"each,omitempty"`  // whether the cases are listed, and not counted by their results
	Types []string `json:"types"`           // of each expression: "condition", "integer", "board", "outcome", "value" or "number"
	Rows  []Row    `json:"rows"`            // by size, and then by their results

	Spec           Spec         `json:"spec"` // with UpTo as far as the table goes
	Definitions    []Definition `json:"definitions,omitempty"`
	Variables      []string     `json:"variables"`
	BySize         []Size       `json:"by_size"` // the cases that meet the hypothesis, and those that are undecided and so in no row
	FirstUndecided *Open        `json:"first_undecided,omitempty"`
	Notes          []string     `json:"notes,omitempty"` // as in a [Verdict]
}

// A Row counts the cases of one size that have the same results.
type Row struct {
	Squares  int      `json:"squares"` // the size of x or, without x, the value of n
	Results  []string `json:"results"`
	Cases    int64    `json:"cases"`
	Smallest string   `json:"smallest"` // x of the first of them, or "n = 7" without x
	Bindings Bindings `json:"bindings"` // and all its variables
	*Share            // only in a sample
}

// blankTable returns the question's table before any case is counted.
func (q *Question) blankTable() *Table {
	t := &Table{Of: q.of, Names: q.names, Each: q.each, Variables: q.Variables(), Spec: q.spec, Rows: []Row{}}
	for _, n := range q.planner.Results {
		t.Types = append(t.Types, n.Narrowest().String())
	}
	return t
}

func (q *Question) table(sizes Tally) (*Table, error) {
	t, v := q.blankTable(), Verdict{BySize: []Size{}}
	for _, part := range sizes {
		if err := q.addSize(&v, part); err != nil {
			return nil, err
		}
		first := len(t.Rows)
		for results, g := range part.Groups {
			bindings := q.bindings(g.First)
			t.Rows = append(t.Rows, Row{
				Squares: part.Squares, Results: strings.Split(results, "\n"), Cases: g.Cases, Smallest: bindings.smallest(), Bindings: bindings,
			})
		}
		sortRows(t.Rows[first:])
	}
	q.addUndecided(&v, sizes)
	t.BySize, t.FirstUndecided = v.BySize, v.FirstUndecided
	return t, nil
}

// A tuple holds the results of one case of a table, each as something that == compares.
type tuple [maxColumns]any

// A tableCollector counts the cases by their results.
type tableCollector struct {
	*worker
	groups map[tuple]placedGroup
}

// A placedGroup is a group within a chunk, whose first case is known by its place.
type placedGroup struct{ cases, first int64 }

func (c tableCollector) add(results tuple, cases, first int64) {
	if known, ok := c.groups[results]; ok {
		cases, first = cases+known.cases, min(first, known.first)
	}
	c.groups[results] = placedGroup{cases: cases, first: first}
}

// flush puts the groups into the worker's count, by their results in words.
func (c tableCollector) flush() {
	texts := make([]string, len(c.of))
	for results, g := range c.groups {
		for i := range texts {
			if value, ok := results[i].(cgt.Game); ok {
				_ = c.machine.Report(cgt.Try(func() { texts[i] = c.machine.Store().String(value) })) // a failure stays with the machine
			} else {
				texts[i] = fmt.Sprint(results[i])
			}
		}
		c.part.addGroup(strings.Join(texts, "\n"), group{Cases: g.cases, First: caseAt(c.chunk.space, g.first)})
	}
	clear(c.groups)
}

func (c tableCollector) addCase(at int64) (undecided error) {
	var results tuple
	for i, n := range c.planner.Results {
		if results[i], undecided = c.machine.Evaluate(n); undecided != nil {
			return undecided
		} else if b, ok := results[i].(packed.Board); ok {
			results[i] = b.Recut().String()
		}
	}
	c.add(results, 1, at)
	return nil
}

func (c tableCollector) addBlock(b *block.Block, l plan.Cohort) {
	b.Groups(func(integers []int64, cases block.Mask) {
		var results tuple
		for i, integer := range integers {
			results[i] = block.Decode(c.planner.Results[i].Type, integer)
		}
		first := int64(math.MaxInt64)
		b.Earliest(cases, func(number uint64) bool {
			first = min(first, l.Case(number))
			return false
		})
		if count := block.Count(cases); count > 0 {
			c.add(results, count, first)
		}
	})
}
