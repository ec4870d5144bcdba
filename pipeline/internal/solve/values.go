package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
	"golang.org/x/sync/errgroup"

	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/packs"
	"negative/pipeline/internal/progress"
	"negative/pipeline/internal/stage"
	"negative/retro"
	"negative/retro/cgt"
	"negative/retro/values"
)

// valueOptions returns the options of the values solver for a job, with a task that shows its progress.
func valueOptions(env stage.Env, job *Job) (values.Options, *progress.Task, values.Cost, error) {
	cost, err := values.Estimate(job.Rules, job.Shapes())
	if err != nil {
		return values.Options{}, nil, cost, err
	}
	task := env.Display.Start(job.String(), "positions", cost.Positions)
	return values.Options{
		Workers:  env.Workers,
		Progress: func(done, total int64) { task.SetShare(float64(done) / float64(total)) },
	}, task, cost, nil
}

func (w Writer) solveValues(ctx context.Context, job *Job, owed []*layout.File) (err error) {
	options, task, cost, err := valueOptions(w.Env, job)
	if err != nil {
		return err
	}
	defer func() { task.End(err) }()
	saved := &valueLayers{w.Data, dataset.LayersDir + "/" + layout.Recipe(dataset.Version, job.Rules, job.Shapes()), w.SaveEvery / 4, time.Now()}
	options.Layers = saved

	filing, ctx := errgroup.WithContext(ctx)
	filing.SetLimit(1)
	if job.Kind == layout.Grundy {
		err = values.Grundy(ctx, job.Shapes(), options, filer(w, filing, owed, GrundyOutcome,
			func(pack *packs.Writer, shapes []retro.Shape, tables map[retro.Shape][]uint8) (err error) {
				for _, s := range shapes {
					err = errors.Join(err, pack.WriteGrundy(s, tables[s]))
				}
				return err
			}))
	} else {
		store := cgt.NewStore(max(w.Memory-int64(cost.Bytes-cost.StoreBytes), 1))
		forms := dataset.Forms{Store: store, ByGroup: map[layout.Key][]cgt.Game{}}
		if w.Forms != nil && 2*cost.Bytes <= float64(w.Memory) {
			*w.Forms = forms
		}
		err = values.Partisan(ctx, store, job.Shapes(), options, filer(w, filing, owed, ValueOutcome(store),
			func(pack *packs.Writer, shapes []retro.Shape, tables map[retro.Shape][]cgt.Game) (err error) {
				key := layout.KeyOf(job.Rules, shapes[0])
				forms.ByGroup[key], err = pack.WriteValues(store, shapes, func(s retro.Shape) ([]cgt.Game, error) { return tables[s], nil })
				return err
			}))
	}
	if err := cmp.Or(filing.Wait(), err); err != nil {
		return err
	}
	return robustio.RemoveAll(w.Data.Path(saved.dir))
}

// filer returns a function that takes solved tables. Once an owed file has all of its tables, the
// group writes it while the solver goes on. It appears only if they agree with the bit solver's outcomes.
func filer[V values.Value](w Writer, filing *errgroup.Group, owed []*layout.File, outcomeOf func(V) retro.Outcome,
	write func(*packs.Writer, []retro.Shape, map[retro.Shape][]V) error) func(*values.Table[V]) error {
	fileOf, waiting := map[retro.Shape]*layout.File{}, map[*layout.File]map[retro.Shape][]V{}
	for _, f := range owed {
		waiting[f] = map[retro.Shape][]V{}
		for _, s := range f.Spans {
			fileOf[s.Shape] = f
		}
	}
	return func(t *values.Table[V]) error {
		f := fileOf[t.Shape]
		if f == nil {
			return nil
		}
		tables := waiting[f]
		if tables[t.Shape] = t.Values; len(tables) < len(f.Spans) {
			return nil
		}
		delete(waiting, f)
		var shapes []retro.Shape
		for _, s := range f.Spans {
			shapes = append(shapes, s.Shape)
		}
		filing.Go(func() error {
			return w.write(f, func(pack *packs.Writer) error {
				checked := make(chan error, 1)
				go func() { checked <- checkSigns(w.Data, f, tables, outcomeOf) }()
				err := write(pack, shapes, tables)
				return cmp.Or(<-checked, err)
			})
		})
		return nil
	}
}

// checkSigns holds the tables of a file to the bit solver's outcomes.
func checkSigns[V any](data *dataset.Dataset, f *layout.File, tables map[retro.Shape][]V, outcomeOf func(V) retro.Outcome) error {
	reader := data.Reader(nil)
	defer reader.Close()
	for _, s := range f.Spans {
		outcomes, err := dataset.Require(reader.Outcomes(f.Group.Rules, s.Shape))
		if err != nil {
			return err
		}
		if c, differ := FirstDisagreement(outcomes, tables[s.Shape], outcomeOf); differ {
			return fmt.Errorf("the solvers disagree on %s under %s rules: its value says %s and the bit solver %s; "+
				"this is a fault in the program or the machine, and no value of this size was written",
				s.Shape.Board(c), f.Group.Rules, outcomeOf(tables[s.Shape][c]), outcomes.Outcome(c))
		}
	}
	return nil
}

// FirstDisagreement returns the first colouring whose value does not give its outcome.
func FirstDisagreement[V any](outcomes *retro.OutcomeTable, values []V, outcomeOf func(V) retro.Outcome) (uint64, bool) {
	for c, value := range values {
		if outcomeOf(value) != outcomes.Outcome(uint64(c)) {
			return uint64(c), true
		}
	}
	return 0, false
}

// GrundyOutcome returns the outcome of an impartial board: P exactly where its Grundy value is 0.
func GrundyOutcome(grundy uint8) retro.Outcome { return retro.OutcomeOf(grundy != 0, grundy != 0) }

// ValueOutcome returns a function from a value to its outcome, for one goroutine.
func ValueOutcome(store *cgt.Store) func(cgt.Game) retro.Outcome {
	var known []uint8 // one more than the outcome, by handle
	return func(g cgt.Game) retro.Outcome {
		if int(g) >= len(known) {
			known = append(known, make([]uint8, int(g)+1-len(known))...)
		}
		if known[g] == 0 {
			known[g] = 1 + uint8(store.Outcome(g))
		}
		return retro.Outcome(known[g] - 1)
	}
}

// valueLayers keeps the layers of values that took long enough to be worth keeping.
type valueLayers struct {
	data  *dataset.Dataset
	dir   string
	worth time.Duration
	since time.Time
}

const layerSection = "layer"

func (v *valueLayers) path(squares int) string { return fmt.Sprintf("%s/%02d.values", v.dir, squares) }

// Load passes over a damaged layer, which is then solved again.
func (v *valueLayers) Load(squares int) (layer []byte, err error) {
	pack, err := packs.Open(v.data.Path(v.path(squares)))
	if err == nil {
		defer pack.Close()
		layer, err = packs.ReadSection[uint8](pack, layerSection, -1)
	}
	if dataset.IsLost(err) {
		return nil, nil
	}
	return layer, err
}

func (v *valueLayers) Save(squares int, write func(io.Writer) error) error {
	defer func() { v.since = time.Now() }()
	if time.Since(v.since) < v.worth {
		return nil
	}
	return v.data.WriteUnlisted(v.path(squares), func(w io.Writer) error {
		pack := packs.NewWriter(w)
		return errors.Join(pack.Begin(layerSection), write(pack), pack.Close())
	})
}
