package search

import (
	"context"
	"errors"
	"fmt"

	"negative/retro/cgt"
)

// A meter counts the memory that a solver holds and the steps of its current call. It is also the
// context of the solver's store, which asks for its error at each step of its own.
type meter struct {
	context.Context // of the current call

	memory, steps int64 // the limits, or 0
	bytes, taken  int64
	strict        bool
	workers       int
	progress      func(steps int64) // may be nil
	reported      int64             // the steps of which progress has been told
	trial         int64             // if above 0, one more than the steps that the store has left in a trial
}

// progressSteps is how often a call reports its progress.
const progressSteps = 1 << 18

func (m *meter) start(ctx context.Context) {
	m.Context = ctx
	m.taken, m.reported, m.trial = 0, 0, 0
}

func (m *meter) full() bool { return m.memory > 0 && m.bytes > m.memory }

// step counts steps, and abandons the search if it has passed a limit or been cancelled.
func (m *meter) step(steps int) {
	m.taken += int64(steps)
	abandon(m.check())
}

func (m *meter) check() error {
	if m.progress != nil && m.taken >= m.reported+progressSteps {
		m.progress(m.taken - m.reported)
		m.reported = m.taken
	}
	switch {
	case m.full():
		return ErrMemory
	case m.steps > 0 && m.taken > m.steps:
		return ErrSteps
	}
	return m.Context.Err()
}

var errTrialOver = errors.New("the trial is over")

// Err counts a step of the store.
func (m *meter) Err() error {
	if m.trial == 1 {
		return errTrialOver
	}
	m.taken, m.trial = m.taken+1, m.trial-1
	return m.check()
}

// try runs a calculation until it ends or the store has taken some steps.
func (m *meter) try(steps int64, calculation func()) {
	m.trial = steps + 1
	err := cgt.Try(calculation)
	m.trial = 0
	if err != nil && !errors.Is(err, errTrialOver) {
		panic(err)
	}
}

// abandoned is what a search panics with to unwind. A searcher records only finished results, so it
// stays sound.
type abandoned struct{ err error }

// abandon ends the search if err is not nil.
func abandon(err error) {
	if err != nil {
		panic(abandoned{err})
	}
}

// attempt runs a job, and returns the error with which it was abandoned, if it was.
func attempt(s *searcher, job func(*searcher)) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case abandoned:
			err = cause.err
		case *cgt.LimitError:
			if err = cause.Err; errors.Is(err, cgt.ErrMemory) || errors.Is(err, cgt.ErrOverflow) {
				err = fmt.Errorf("%w: %w", ErrTooHard, err)
			}
		default:
			panic(cause)
		}
	}()
	job(s)
	return nil
}
