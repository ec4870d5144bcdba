package budget

import (
	"cmp"
	"context"
	"errors"
	"time"
)

// errLate is the cause of a part's end when it has had its time.
var errLate = errors.New("its time is up")

// An empty dataset's first part is tried however slow the machine is. Its step is planned as if firstStep
// seconds were left, and it may work for firstTry seconds.
const firstStep, firstTry = 1, 3

// left returns the seconds until the end by the wall clock, which goes on while the machine sleeps.
func (s *Schedule) left() float64 {
	left := time.Until(s.end.Round(0)).Seconds()
	if s.isFirstTry {
		return max(left, firstStep)
	}
	return left
}

// measure runs some work, and returns the seconds that the process was awake for it: a pause or a sleep says
// nothing about the work. It stops the work with [errLate] as soon as late, which is told those seconds, says so.
func measure(ctx context.Context, late func(awake float64) bool, do func(context.Context) error) (awake float64, err error) {
	const tick, longestGap = 20 * time.Millisecond, 250 * time.Millisecond
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	ticker, done := time.NewTicker(tick), make(chan error)
	defer ticker.Stop()
	last := time.Now()
	go func() { done <- do(ctx) }()
	for ended := false; !ended; {
		select {
		case err = <-done:
			ended = true
		case <-ticker.C:
		}
		awake += min(time.Since(last), longestGap).Seconds()
		last = time.Now()
		if !ended && late(awake) {
			stop(errLate)
		}
	}
	if errors.Is(err, context.Canceled) {
		err = cmp.Or(context.Cause(ctx), err)
	}
	return awake, err
}
