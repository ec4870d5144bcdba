package budget

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestLateWorkIsStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		awake, err := measure(t.Context(), func(awake float64) bool { return awake > 3 }, func(ctx context.Context) error {
			<-ctx.Done()
			return ctx.Err()
		})
		if !errors.Is(err, errLate) || awake < 3 || awake > 3.1 {
			t.Errorf("it ended after %g s with %v", awake, err)
		}
	})
}

// The clock's own goroutine stands still here, as it does while the process is stopped or the machine sleeps.
func TestPauseIsNotMeasured(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		paused := false
		pauseOnce := func(float64) bool {
			if !paused {
				paused = true
				time.Sleep(time.Hour)
			}
			return false
		}
		awake, err := measure(t.Context(), pauseOnce, func(context.Context) error {
			time.Sleep(time.Hour + 2*time.Second)
			return nil
		})
		if err != nil || awake < 2 || awake > 2.5 {
			t.Errorf("it took %g s, and ended with %v", awake, err)
		}
	})
}
