// Package answer gathers what the commands solve and calc say, and lays it out as text.
package answer

import (
	"errors"
	"math"

	"negative/retro"
	"negative/retro/cgt"
	"negative/retro/search"
)

// Settings say how boards are to be solved.
type Settings struct {
	Rules  retro.Rules
	Memory int64
	// Effort multiplies every allowance of steps. It may be infinite.
	Effort float64
	// Brief asks for no more than the outcome, the value and the winning moves.
	Brief bool
	// BareValue leaves out a value's properties.
	BareValue bool
	// Tables opens what is already solved, with its values in the given store. They may be nil.
	Tables func(*cgt.Store) (retro.Tables, error)
}

// The steps allowed for each thing, at an effort of 1. They are counts and not times, so that the
// same input always gives the same output.
const (
	outcomeSteps = 20e6
	valueSteps   = 4e6
	winningSteps = 6e6 // for each player
	extraSteps   = 200e3
)

// A Desk answers one question after another, and keeps what it finds for the next. It is not safe
// for concurrent use.
type Desk struct {
	Settings
	store  *cgt.Store
	tables retro.Tables
	solver *search.Solver
	used   bool // the store has served a question
	full   bool // the store has refused an operation
}

// NewDesk returns a desk, or the error from opening the tables.
func NewDesk(s Settings) (*Desk, error) {
	d := &Desk{Settings: s}
	return d, d.clear()
}

// clear starts again with an empty store. A quarter of the memory is left to the collector.
func (d *Desk) clear() (err error) {
	share := max(d.Memory/8*3, 1)
	d.store, d.used, d.full = cgt.NewStore(share), false, false
	d.tables, err = d.Tables(d.store)
	d.solver = search.New(search.Options{Store: d.store, Tables: d.tables, Memory: share})
	return err
}

// withRoom answers a question, and does so again if earlier ones had taken the room that it needs.
func withRoom[T any](d *Desk, question func() (T, error)) (T, error) {
	crowded := d.used
	d.used = true
	result, err := question()
	if !d.full && !errors.Is(err, cgt.ErrMemory) {
		return result, err
	}
	if err := d.clear(); err != nil {
		return result, err
	}
	if crowded {
		return withRoom(d, question)
	}
	return result, err
}

// allow returns the solver, limited to a number of steps times the effort.
func (d *Desk) allow(steps float64) *search.Solver {
	d.solver.SetSteps(d.scaled(steps))
	return d.solver
}

func (d *Desk) scaled(allowance float64) int64 {
	return int64(min(math.Ceil(allowance*d.Effort), 1<<62))
}

// outOfReach reports whether an error means only that a limit was met.
func outOfReach(err error) bool {
	return errors.Is(err, search.ErrTooHard) || errors.Is(err, cgt.ErrMemory) || errors.Is(err, cgt.ErrTooLong)
}
