package lang

import (
	"fmt"
	"strings"

	"negative/internal/lang/block"
	"negative/internal/lang/plan"
	"negative/internal/packed"
	"negative/retro/cgt"
)

// A Table counts the cases of each size by the results of some expressions. It is plain data.
type Table struct {
	Of    []string `json:"of"`
	Types []string `json:"types"` // of each expression: "condition", "integer", "board", "outcome", "value" or "number"
	Rows  []Row    `json:"rows"`  // by size, and then by their results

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
}

func (q *Question) table(sizes Tally) (*Table, error) {
	t, v := &Table{Of: q.of, Rows: []Row{}}, Verdict{BySize: []Size{}}
	for _, n := range q.planner.Results {
		t.Types = append(t.Types, n.Narrowest().String())
	}
	for _, part := range sizes {
		if err := q.addSize(&v, part); err != nil {
			return nil, err
		}
		space, first := q.space(part.Squares), len(t.Rows)
		for results, g := range part.Groups {
			if g.First < 0 || g.First >= space.Len() {
				return nil, errOtherCounts
			}
			bindings := q.bindings(part, g.First)
			t.Rows = append(t.Rows, Row{part.Squares, strings.Split(results, "\n"), g.Cases, bindings.smallest(), bindings})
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
	groups map[tuple]group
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
		c.part.addGroup(strings.Join(texts, "\n"), g)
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
	c.groups[results] = c.groups[results].with(group{1, at})
	return nil
}

func (c tableCollector) addBlock(b *block.Block, l plan.Cohort) {
	b.Groups(func(integers []int64, cases block.Mask) {
		var results tuple
		for i, integer := range integers {
			results[i] = block.Decode(c.planner.Results[i].Type, integer)
		}
		for first := range block.Each(cases) {
			c.groups[results] = c.groups[results].with(group{block.Count(cases), l.Case(b.First + first)})
			break
		}
	})
}
