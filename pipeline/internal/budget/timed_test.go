package budget

import (
	"context"
	"math"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"negative/internal/guard"
	"negative/internal/progress"
	"negative/internal/testkit"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/keep"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
)

// schedule plans a day's run of some sweeps, in a new folder.
func schedule(t *testing.T, sweeps string) *Schedule {
	c := testkit.Must(config.Read("test.toml", strings.NewReader("sweep = ["+sweeps+"]")))
	env := work.Env{Workers: 1, Memory: 1 << 30, SaveEvery: time.Minute, Display: progress.Quiet}
	data := testkit.Must(dataset.Survey(t.TempDir()))
	return testkit.Must(NewSchedule(t.Context(), keep.Settings{Settings: c.Settings}, data, env, 24*time.Hour))
}

const (
	strips = `{family = "strips", up_to = 10, rows_up_to = 0}`
	rings  = `{family = "rings", up_to = 10, rows_up_to = 0}`
)

func TestFirstPartIsTriedThoughPlanningTookAllTheTime(t *testing.T) {
	s := schedule(t, strips+", "+rings)
	last, err := s.Run(t.Context(), s.data, time.Now())
	testkit.Check(t, err)
	if reach := s.Reach(s.Sizes); reach[0].UpTo == 0 || reach[1].UpTo > 0 || reach[1].Why == "" || len(last.Missing()) > 0 {
		t.Errorf("it reached %#v", reach)
	}
}

// A hog is a goal that has a fault from some size on.
type hog struct {
	goal
	from  int
	fault func(context.Context) error
}

func (h hog) make(ctx context.Context, s *sweep.Sweep, r *ask.Runner, size int) error {
	if err := h.goal.make(ctx, s, r, min(size, h.from-1)); err != nil || size < h.from {
		return err
	}
	return h.fault(ctx)
}

func TestRunThatSolvesNothingFails(t *testing.T) {
	s := schedule(t, strips)
	s.parts[0].goal = hog{goal: s.parts[0].goal, from: 1, fault: func(context.Context) error { return errLate }}
	_, err := s.Run(t.Context(), s.data, time.Now())
	if err == nil || !strings.Contains(err.Error(), "nothing was solved") || !strings.Contains(err.Error(), "outcomes of strips: ") {
		t.Errorf("it ended with %v", err)
	}
}

func TestPartThatTheGuardStopsLosesOnlyItsNextSize(t *testing.T) {
	const budget = 256 << 20
	defer debug.SetMemoryLimit(math.MaxInt64)
	s := schedule(t, strips+", "+rings)
	s.parts[0].goal = hog{goal: s.parts[0].goal, from: 7, fault: func(ctx context.Context) error { return guard.Ask(ctx, 2*budget) }}
	testkit.Check(t, guard.Run(t.Context(), budget, func(error) {}, func(ctx context.Context) error {
		_, err := s.Run(ctx, s.data, time.Now().Add(time.Hour))
		return err
	}))
	reach := s.Reach(s.Sizes)
	if reach[0].UpTo != 6 || !strings.HasPrefix(reach[0].Why, "size 7 was refused: this needs more memory") || reach[1].UpTo != 10 {
		t.Errorf("it reached %#v", reach)
	}
}
