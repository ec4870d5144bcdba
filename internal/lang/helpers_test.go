package lang

import (
	"cmp"
	"context"
	"slices"
	"testing"

	"negative/internal/lang/eval"
	"negative/internal/solver/layers"
	"negative/internal/solver/lightsout"
	"negative/internal/solver/values"
	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

const (
	Outcomes = string(retro.Outcomes)
	Values   = string(retro.Values)
	Grundy   = string(retro.Grundy)
	Presses  = string(retro.Presses)
)

// solve returns the tables that some needs ask for.
func solve(needs ...Need) *retro.MemoryTables {
	var keys []retro.TableKey
	for _, need := range needs {
		for squares := range need.UpTo {
			for _, shape := range need.Family.Shapes(squares + 1) {
				keys = append(keys, retro.TableKey{Kind: need.Kind, Rules: need.Rules, Shape: shape})
			}
		}
	}
	return fill(retro.NewMemoryTables(cgt.NewStore(0)), keys)
}

// fill solves those of some tables that are not held yet.
func fill(tables *retro.MemoryTables, keys []retro.TableKey) *retro.MemoryTables {
	ctx, jobs := context.Background(), map[retro.TableKey][]retro.Shape{}
	for _, key := range keys {
		if job := (retro.TableKey{Kind: key.Kind, Rules: key.Rules}); testkit.Must(tables.Table(key)) == nil {
			jobs[job] = append(jobs[job], key.Shape)
		}
	}
	for job, shapes := range jobs {
		switch job.Kind {
		case Values, Grundy:
			testkit.Must(0, values.Fill(ctx, tables, job.Rules, shapes, values.Options{}))
		case Presses:
			for _, shape := range shapes {
				tables.Set(retro.Presses.Key(retro.Partisan, shape), testkit.Must(lightsout.Table(ctx, shape)))
			}
		default:
			solver := testkit.Must(layers.NewPlan(ctx, layers.Job{Kind: job.Kind, Rules: job.Rules, Shapes: shapes}, 0))
			testkit.Must(0, solver.Solve(ctx, layers.Options{}, func(layer *layers.Layer) error {
				for _, job.Shape = range shapes {
					switch {
					case job.Shape.Squares() != layer.Squares():
					case job.Kind == string(retro.Remoteness):
						tables.Set(job, testkit.Must(layer.Remoteness(job.Shape)))
					case job.Kind == string(retro.Places):
						tables.Set(job, testkit.Must(layer.Places(job.Shape)))
					case job.Kind == string(retro.Bidding):
						tables.Set(job, testkit.Must(layer.Bidding(job.Shape)))
					default:
						tables.Set(job, testkit.Must(layer.Outcomes(job.Shape)))
					}
				}
				return nil
			}))
		}
	}
	return tables
}

// verdictOf checks a conjecture with the tables that it needs.
func verdictOf(t testing.TB, spec Spec, definitions map[string]string) Verdict {
	t.Helper()
	c, err := compile(spec, definitions)
	if err != nil {
		t.Fatal(err)
	}
	return run(t, c, fill(solve(), c.Tables()), Options{})
}

func run(t testing.TB, c *Question, tables retro.Tables, options Options) Verdict {
	t.Helper()
	tally, err := c.Count(t.Context(), tables, testkit.Must(c.Units()), options)
	if err != nil {
		t.Fatal(err)
	}
	v, err := conclude(t.Context(), c, tally)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func workerOf(t testing.TB, c *Question, tables retro.Tables) *worker {
	return c.newWorker(t.Context(), eval.NewSource(t.Context(), tables, 0, 0, 1), Options{})
}

func compile(spec Spec, definitions map[string]string) (*Question, error) {
	return Compile(Statement{Spec: spec}, definitions)
}

func compileTable(spec Spec, of []string, definitions map[string]string) (*Question, error) {
	return Compile(NewTable(spec, of), definitions)
}

func conclude(ctx context.Context, c *Question, tallies ...Tally) (Verdict, error) {
	answer, err := c.Answer(ctx, slices.Concat(tallies...), 0)
	return *cmp.Or(answer.Verdict, new(Verdict)), err
}

func tabulate(c *Question, tally Tally) (Table, error) {
	answer, err := c.Answer(context.Background(), tally, 0)
	return *cmp.Or(answer.Table, new(Table)), err
}
