package lang

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"negative/internal/lang/block"
	"negative/internal/lang/plan"
	"negative/internal/packed"
	"negative/retro/cgt"
)

// maxColumns is the most expressions of a table.
const maxColumns = 8

// CompileTable compiles some expressions whose results are to be counted, in the cases of a spec that
// has no claim, total or terms. It is planned and checked as a conjecture is, and then
// [Question.Table] takes the place of [Question.Verdict]. Any error is an [*Error].
func CompileTable(spec Spec, of []string, definitions map[string]string) (*Question, error) {
	switch {
	case len(of) == 0 || len(of) > maxColumns:
		return nil, fieldError("of", "a table has from 1 to %d expressions, not %d", maxColumns, len(of))
	case spec.Prove:
		return nil, fieldError("prove", "a table has no claim to prove")
	case spec.Claim != "" || spec.Total != "" || len(spec.Terms) > 0:
		return nil, fieldError("claim", "a table has no claim, total or terms")
	}
	return compile(spec, slices.Clone(of), definitions)
}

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

// Table returns the table of the tallies of a check, in any order, as far as they cover whole sizes.
func (c *Question) Table(tallies ...Tally) (Table, error) {
	sizes, _, err := c.bySize(tallies)
	if c.of == nil {
		err = errors.New("a conjecture has no table")
	}
	if err != nil {
		return Table{}, err
	}
	last, t, v := sizes[len(sizes)-1], Table{Of: c.of, Rows: []Row{}, Notes: c.notes}, Verdict{BySize: []Size{}}
	for _, n := range c.planner.Results {
		t.Types = append(t.Types, n.Narrowest().String())
	}
	for _, part := range sizes {
		if err := c.addSize(&v, part); err != nil {
			return Table{}, err
		}
		space, first := c.space(part.UpTo, part.Squares), len(t.Rows)
		for results, g := range part.Groups {
			if g.First < 0 || g.First >= space.Len() {
				return Table{}, errors.New("the tallies are not those of one check of this table")
			}
			bindings := c.bindings(part, g.First)
			t.Rows = append(t.Rows, Row{part.Squares, strings.Split(results, "\n"), g.Cases, bindings.smallest(), bindings})
		}
		sortRows(t.Rows[first:])
	}
	c.addUndecided(&v, sizes)
	t.Spec, t.Definitions, t.Variables = c.checked(last.Squares, last.UpTo), c.definitions, c.Variables()
	t.BySize, t.FirstUndecided = v.BySize, v.FirstUndecided
	return t, nil
}

// A tuple holds the results of one case of a table, each as something that == compares.
type tuple [maxColumns]any

// addGroups puts the groups that a worker has found into its count, by their results in words.
func (w *worker) addGroups() {
	texts := make([]string, len(w.of))
	for results, g := range w.groups {
		for i := range texts {
			if value, ok := results[i].(cgt.Game); ok {
				_ = w.machine.Report(cgt.Try(func() { texts[i] = w.machine.Store().String(value) })) // a failure stays with the machine
			} else {
				texts[i] = fmt.Sprint(results[i])
			}
		}
		w.part.addGroup(strings.Join(texts, "\n"), g)
	}
	clear(w.groups)
}

// groupCase adds the machine's case to its group, unless it is undecided.
func (w *worker) groupCase(at int64) (undecided error) {
	var results tuple
	for i, n := range w.planner.Results {
		if results[i], undecided = w.machine.Evaluate(n); undecided != nil {
			return undecided
		} else if b, ok := results[i].(packed.Board); ok {
			results[i] = b.Recut().String()
		}
	}
	w.groups[results] = w.groups[results].with(group{1, at})
	return nil
}

// groupBlock adds the tested cases of a block to their groups.
func (w *worker) groupBlock(b *block.Block, l plan.Layer) {
	b.Groups(func(integers []int64, cases block.Mask) {
		var results tuple
		for i, integer := range integers {
			results[i] = block.Decode(w.planner.Results[i].Type, integer)
		}
		for first := range block.Each(cases) {
			w.groups[results] = w.groups[results].with(group{block.Count(cases), l.Case(b.First + first)})
			break
		}
	})
}
