package conjecture

import (
	"context"
	"testing"

	"negative/internal/testkit"
	"negative/reports/conjecture/internal/eval"
	"negative/retro"
	"negative/retro/cgt"
	"negative/retro/layers"
	"negative/retro/lightsout"
	"negative/retro/search"
)

// solve returns the tables that some needs ask for.
func solve(needs ...Need) *retro.MemoryTables {
	ctx, tables := context.Background(), retro.NewMemoryTables(cgt.NewStore(0))
	for _, need := range needs {
		var shapes []retro.Shape
		for squares := range need.UpTo {
			shapes = append(shapes, need.Family.Shapes(squares+1)...)
		}
		if need.Kind == Outcomes {
			plan := testkit.Must(layers.NewPlan(ctx, layers.Job{Rules: need.Rules, Shapes: shapes}, 0))
			testkit.Must(0, plan.Solve(ctx, layers.Options{}, func(layer *layers.Layer) error {
				for _, shape := range need.Family.Shapes(layer.Squares()) {
					tables.SetOutcomes(shape, testkit.Must(layer.Outcomes(shape)))
				}
				return nil
			}))
			continue
		}
		solver := search.New(search.Options{Store: tables.Store()})
		for _, shape := range shapes {
			switch need.Kind {
			case Values:
				tables.SetValues(shape, tabulate(shape, func(b retro.Board) cgt.Game { return testkit.Must(solver.Value(ctx, retro.Partisan, b)) }))
			case Grundy:
				tables.SetGrundy(shape, tabulate(shape, func(b retro.Board) uint8 { return uint8(testkit.Must(solver.Grundy(ctx, b))) }))
			case Presses:
				tables.SetPresses(shape, testkit.Must(lightsout.Table(ctx, shape)))
			}
		}
	}
	return tables
}

func tabulate[T any](shape retro.Shape, entry func(retro.Board) T) []T {
	table := make([]T, 1<<shape.Squares())
	for colouring := range table {
		table[colouring] = entry(shape.Board(uint64(colouring)))
	}
	return table
}

// verdictOf checks a conjecture with the tables that it needs.
func verdictOf(t testing.TB, spec Spec, definitions map[string]string) Verdict {
	t.Helper()
	c, err := Compile(spec, definitions)
	if err != nil {
		t.Fatal(err)
	}
	return run(t, c, solve(c.Needs(spec.UpTo)...), Options{})
}

func run(t testing.TB, c *Conjecture, tables retro.Tables, options Options) Verdict {
	t.Helper()
	tally, err := c.Check(t.Context(), tables, testkit.Must(c.Units(c.Spec().UpTo)), options)
	if err != nil {
		t.Fatal(err)
	}
	v, err := c.Verdict(t.Context(), tally)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func workerOf(t testing.TB, c *Conjecture, tables retro.Tables) *worker {
	return c.newWorker(t.Context(), eval.NewSource(t.Context(), tables, 0, 0, 1), Options{})
}
