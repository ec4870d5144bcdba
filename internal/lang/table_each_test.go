package lang

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"negative/internal/formats"
	"negative/internal/lang/typed"
	"negative/internal/testkit"
	"negative/retro/cgt"
)

// plainRows evaluates each case by itself, with no table, and writes its row as the cells that a file should have.
func plainRows(t *testing.T, q *Question) (rows []string) {
	w := workerOf(t, q, nil)
	first, last := q.Sizes()
	for size := first; size <= last; size++ {
		space := q.space(size)
		for at := range space.Len() {
			*w.machine.X, *w.machine.Y, *w.machine.N = space.At(at)
			if met, undecided := w.meets(); !met || undecided != nil {
				continue
			}
			c, cells := caseAt(space, at), []any{q.program.Rules}
			if q.x {
				cells = append(cells, c.X.Shape().Name(), c.X.Squares(), c.X.Canonical().Number())
			}
			for _, name := range q.Variables() {
				cells = append(cells, q.bindings(c)[name])
			}
			for _, n := range q.planner.Results {
				cells = append(cells, plainCells(w, n)...)
			}
			rows = append(rows, fmt.Sprintln(cells...))
		}
	}
	return rows
}

func plainCells(w *worker, n *typed.Node) []any {
	result, _ := w.machine.Evaluate(n)
	var double any
	if value, ok := result.(cgt.Game); ok {
		result = w.machine.Store().String(value)
		number, _ := cgt.ParseDyadic(result.(string))
		double = number.Float64()
	}
	if n.Narrowest().String() == "number" {
		return []any{double, result}
	}
	return []any{result}
}

func listedRows(t *testing.T, q *Question, workers int) (rows []string) {
	add := func(batch formats.Columns) error {
		for row := range batch.Len() {
			var cells []any
			for _, column := range batch {
				cells = append(cells, column.Cell(row))
			}
			rows = append(rows, fmt.Sprintln(cells...))
		}
		return nil
	}
	_, err := q.Count(t.Context(), fill(solve(), q.Tables()), testkit.Must(q.Units()), Options{Workers: workers, Rows: add})
	testkit.Check(t, err)
	return rows
}

func TestEachRowIsWhatItsCaseGivesAlone(t *testing.T) {
	byTheBlock := []string{"outcome(x)", `count(x, "A") - 3`, "wins_first(x)", `squares(x) % count(x, "A")`}
	oneByOne := []string{"v=value(x)", `mean(value(x)) / count(x, "B")`, "swap(x)", `at(x, 2) == "A"`}
	for _, c := range []struct {
		spec        Spec
		of          []string
		isShapeWise bool // whether its shapes may come one after another
	}{
		{spec: Spec{UpTo: 16}, of: []string{`count(x, "AB") - squares(x)`, "grade(x)", "lowest(x)"}},
		{spec: Spec{UpTo: 7}, of: oneByOne},
		{spec: Spec{UpTo: 8, Over: "rectangles", Given: `count(x, "A") != 2`}, of: byTheBlock},
		{spec: Spec{UpTo: 6, Over: "nx2", Rules: "impartial"}, of: byTheBlock},
		{spec: Spec{UpTo: 5, Over: "polyominoes"}, of: byTheBlock, isShapeWise: true},
		{spec: Spec{UpTo: 8, Over: "trees"}, of: byTheBlock, isShapeWise: true},
		{spec: Spec{UpTo: 6, Over: "rings"}, of: byTheBlock},
		{spec: Spec{UpTo: 3}, of: []string{`outcome(concat(x, repeat("A", n), y))`, "n - 2"}},
		{spec: Spec{UpTo: 9}, of: []string{`value(repeat("A", n))`}},
	} {
		t.Run(cmp.Or(c.spec.Over, c.of[0]), func(t *testing.T) {
			q := testkit.Must(Compile(Statement{Spec: c.spec, Of: c.of, Each: true}, nil))
			got, want := listedRows(t, q, 3), plainRows(t, q)
			if !slices.Equal(got, listedRows(t, q, 1)) {
				t.Error("the rows depend on the workers")
			}
			if c.isShapeWise {
				slices.Sort(got)
				slices.Sort(want)
			}
			if len(got) != len(want) || len(got) == 0 {
				t.Fatalf("%d rows, want %d", len(got), len(want))
			}
			for i := range got {
				if got[i] != want[i] {
					t.Fatalf("row %d is %swant %s", i, got[i], want[i])
				}
			}
		})
	}
}
