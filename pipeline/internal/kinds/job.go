package kinds

import (
	"errors"
	"fmt"
	"math"
	"sort"
	"time"

	"negative/internal/pack"
	"negative/internal/solver/layers"
	"negative/internal/solver/values"
	"negative/pipeline/internal/work"
	"negative/retro"
	"negative/retro/cgt"
)

// A Job asks one solver for one kind of table, for a family's shapes of many sizes. Families have
// few positions in common, and apart they take less memory.
type Job struct {
	Kind   *Kind
	Rules  retro.Rules
	Family retro.Family
	Shapes []retro.Shape // smallest first

	HostsUpTo int    // the largest size at which a table that has this kind as its Host is wanted too
	Solver    Solver // of outcomes; one is named as a check on another
}

func (j Job) String() string {
	what := fmt.Sprintf("%s of %s", j.Kind.Phrase, j.Family.Plural())
	if j.Kind.Layered != nil && !j.Kind.AnyRules {
		return fmt.Sprintf("%s, %s", what, j.Rules)
	}
	return what
}

// Key names the job's table of a shape.
func (j Job) Key(s retro.Shape) retro.TableKey {
	return retro.TableKey{Kind: j.Kind.Name, Rules: j.Rules, Shape: s}
}

// Squares returns the size of the largest shapes.
func (j Job) Squares() int { return j.Shapes[len(j.Shapes)-1].Squares() }

// Between returns the shapes from one size to another.
func (j Job) Between(least, most int) []retro.Shape {
	from := func(squares int) int {
		return sort.Search(len(j.Shapes), func(i int) bool { return j.Shapes[i].Squares() >= squares })
	}
	return j.Shapes[from(least):from(most+1)]
}

// Has reports whether the job has shapes of a size.
func (j Job) Has(squares int) bool { return len(j.Between(squares, squares)) > 0 }

// Boards returns the number of boards that the job's tables cover.
func (j Job) Boards() (boards float64) {
	for _, s := range j.Shapes {
		boards += colourings(s.Squares())
	}
	return boards
}

// Bytes returns the size of the job's tables.
func (j Job) Bytes() float64 { return j.Boards() * j.Kind.BytesUnder(j.Rules) }

func colourings(squares int) float64 { return math.Ldexp(1, squares) }

// A SolverRun is a job with all that its solver needs to do it: the resources, and where the tables go.
type SolverRun struct {
	Job
	work.Env
	Sizes []int              // those whose tables are still wanted, smallest first
	Yield func(Solved) error // is given each of them, one call at a time

	// Saved returns where to save the work of a plan. A power cut may lose work that took up to atStake.
	// If Saved is nil, all work stays in memory.
	Saved func(plan string, atStake time.Duration) Saved
	// Share, if not nil, is the part of the run that falls to this task of a cluster.
	Share *LayerShare
	// Store is where values go. If it is nil the solver makes a store, and then sets Forms if there is
	// room to keep that, which saves reading the values back.
	Store *cgt.Store
	Forms *Forms
}

// A LayerShare is a share of the layers from First to Last. Only a task that is alone may take several.
type LayerShare struct {
	First, Last int
	work.Share
}

// Solved gives access to the tables of one kind and size, until Yield returns.
type Solved struct {
	Kind    *Kind
	Squares int
	Table   func(retro.Shape) (any, error)          // gives one, to keep in memory
	Write   func(*pack.Writer, []retro.Shape) error // stores some
	Signs   SignCheck                               // if they are values
}

// solved returns tables that are worked out as they are asked for, and stored as the arrays that
// parts gives.
func solved[T any, E pack.Element](k *Kind, squares int, table func(retro.Shape) (T, error), parts func(T) [][]E) Solved {
	return Solved{Kind: k, Squares: squares,
		Table: func(s retro.Shape) (any, error) { return table(s) },
		Write: sections(func(w *pack.Writer, s retro.Shape) error {
			t, err := table(s)
			if err != nil {
				return err
			}
			return pack.WriteArrays(w, parts(t)...)
		}),
	}
}

func whole[E any](array []E) [][]E { return [][]E{array} }

// sections returns a function that writes a section for each shape, under the shape's name.
func sections(write func(*pack.Writer, retro.Shape) error) func(*pack.Writer, []retro.Shape) error {
	return func(w *pack.Writer, shapes []retro.Shape) error {
		for _, s := range shapes {
			if err := errors.Join(w.Begin(s.Name()), write(w, s)); err != nil {
				return err
			}
		}
		return nil
	}
}

// Saved keeps the work of one plan between runs.
type Saved interface {
	layers.Store
	Layers() values.Layers // for a solver whose layers are each one piece
	Flush() error          // waits until what is saved is on the disk
	Clear() error          // deletes it all
}

// ErrLost matches the error for saved work that is missing or damaged.
var ErrLost = errors.New("a saved piece is damaged")

// A Cost prices one step of a sweep. Its figures are floats because they can pass 2^63; sizes are in
// bytes.
type Cost struct {
	What    string  `json:"what"`
	Count   float64 `json:"count"`
	Unit    string  `json:"unit"`
	Memory  float64 `json:"memory"`  // at its peak, within the budget if it can spill to disk
	Disk    float64 `json:"disk"`    // that the dataset keeps
	Scratch float64 `json:"scratch"` // disk that is given back at the end
	Seconds float64 `json:"seconds"` // on the workers given
}

// How fast bytes move, in a second.
const (
	DiskRate        = 300e6 // written and synced
	spillRate       = 1.6e9 // written and read back
	freshMemoryRate = 0.8e9 // touched for the first time
)

// Cost prices the job, with its layers in memory unless they may spill to the disk.
func (j Job) Cost(env work.Env, spills bool) Cost {
	const mostPriced = 64 // squares, past which a shape's own table is bad enough
	boards := j.Boards()
	cost := Cost{Count: boards, Unit: "positions", Memory: j.Bytes(), Seconds: boards * 1e-10 / float64(env.Workers)}
	switch {
	case j.Squares() > mostPriced:
	case j.Kind.Layered != nil:
		cost = layeredCost(j.Kind.Layered(j), env, spills)
	default:
		cost = j.Kind.Cost(j, env)
	}
	cost.What = j.String()
	return cost
}
