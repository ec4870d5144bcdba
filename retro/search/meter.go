package search

import (
	"context"
	"errors"
	"fmt"

	"negative/retro/cgt"
)

// A meter counts the memory that a solver holds and the steps of its current call.
type meter struct {
	memory, steps int64 // the limits, or 0
	bytes, taken  int64
	ctx           context.Context
}

func (m *meter) start(ctx context.Context) { m.ctx, m.taken = ctx, 0 }

func (m *meter) full() bool { return m.memory > 0 && m.bytes > m.memory }

// step counts steps, and abandons the search if it has passed a limit or been cancelled.
func (m *meter) step(steps int) {
	switch m.taken += int64(steps); {
	case m.full():
		abandon(ErrMemory)
	case m.steps > 0 && m.taken > m.steps:
		abandon(ErrSteps)
	}
	abandon(m.ctx.Err())
}

// abandoned is what a search panics with to unwind. A book records only finished results, so it
// stays sound.
type abandoned struct{ err error }

// abandon ends the search if err is not nil.
func abandon(err error) {
	if err != nil {
		panic(abandoned{err})
	}
}

// attempt runs a job, and returns the error with which it was abandoned, if it was.
func attempt(k *book, job func(*book)) (err error) {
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
	job(k)
	return nil
}
