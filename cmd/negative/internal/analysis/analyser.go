// Package analysis gathers what the commands solve and calc say, and lays it out as text.
package analysis

import (
	"errors"
	"math"

	"negative/internal/solver/search"
	"negative/reports/laws"
	"negative/retro"
	"negative/retro/cgt"
)

// Settings say how boards are to be solved.
type Settings struct {
	Rules  retro.Rules
	Memory int64
	// Workers share a long search, and Progress, if not nil, is told of its steps.
	Workers  int
	Progress func(steps int64)
	// Effort multiplies every allowance of steps. It may be infinite.
	Effort float64
	// OutcomeOnly asks for nothing but the outcome.
	OutcomeOnly bool
	// Brief asks for no more than the outcome, the value and the winning moves, and of a comparison only the order.
	Brief bool
	// BareValue leaves out a value's properties.
	BareValue bool
	// ThreePlayers and Bidding ask for the board's place and its bidding value too.
	ThreePlayers, Bidding bool
	// Tables opens what is already solved, with its values in the given store. They may be nil.
	Tables func(*cgt.Store) (retro.Tables, error)
}

// The steps allowed for each thing, at an effort of 1. They are counts and not times, so that a
// slow machine gets as far as a fast one.
const (
	outcomeSteps     = 20e6
	onlyOutcomeSteps = 200e6
	valueSteps       = 4e6
	winningSteps     = 6e6 // for each player
	extraSteps       = 200e3
)

// An Analyser answers one question after another, and keeps what it finds for the next. It is not safe
// for concurrent use.
type Analyser struct {
	Settings
	store  *cgt.Store
	tables retro.Tables
	solver *search.Solver
	used   bool // the store has served a question
	full   bool // the store has refused an operation

	// These are made when they are first needed, since their proofs must be checked.
	cutBound int // that of the cut theorem
	reducer  *laws.Reducer
}

// NewAnalyser returns an analyser, or the error from opening the tables.
func NewAnalyser(s Settings) (*Analyser, error) {
	a := &Analyser{Settings: s}
	return a, a.clear()
}

// clear starts again with an empty store. A quarter of the memory is left to the collector.
func (a *Analyser) clear() (err error) {
	share := max(a.Memory/8*3, 1)
	a.store, a.used, a.full = cgt.NewStore(share), false, false
	a.tables, err = a.Tables(a.store)
	a.solver = search.New(search.Options{Store: a.store, Tables: a.tables, Memory: share, Workers: a.Workers, Progress: a.Progress})
	return err
}

// withRetry answers a question, and does so again if earlier ones had taken the room that it needs.
func withRetry[T any](a *Analyser, question func() (T, error)) (T, error) {
	crowded := a.used
	a.used = true
	result, err := question()
	if !a.full && !errors.Is(err, cgt.ErrMemory) {
		return result, err
	}
	if err := a.clear(); err != nil {
		return result, err
	}
	if crowded {
		return withRetry(a, question)
	}
	return result, err
}

// allow returns the solver, limited to a number of steps times the effort.
func (a *Analyser) allow(steps float64) *search.Solver {
	a.solver.SetSteps(a.scaled(steps))
	return a.solver
}

func (a *Analyser) scaled(allowance float64) int64 {
	return int64(min(math.Ceil(allowance*a.Effort), 1<<62))
}
