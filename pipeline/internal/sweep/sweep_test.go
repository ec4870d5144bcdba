package sweep_test

import (
	"runtime"
	"strings"
	"testing"

	"negative/internal/testkit"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/progress"
	"negative/pipeline/internal/stage"
	"negative/pipeline/internal/summary"
	"negative/pipeline/internal/sweep"
	"negative/retro/cgt"
)

// start returns a config's sweep in a new folder.
func start(t testing.TB, text string) (*sweep.Sweep, stage.Env) {
	c, err := config.Read("test.toml", strings.NewReader(text))
	testkit.Check(t, err)
	data, err := dataset.Survey(t.TempDir())
	testkit.Check(t, err)
	s, err := sweep.New(c.Settings, data)
	testkit.Check(t, err)
	env := stage.Env{Workers: runtime.GOMAXPROCS(0), Memory: 4 << 30, Display: progress.New(nil)}
	t.Cleanup(env.Display.Close)
	return s, env
}

// A run describes the last family's values from the solver's store, and reads in the others.
func TestTheTableOfValuesIsTheSameFromAnyStore(t *testing.T) {
	s, env := start(t, `sweep = [{family = "strips", up_to = 13, values_up_to = 13, rows_up_to = 0}, {family = "rings", up_to = 9, values_up_to = 9, rows_up_to = 0}]`)
	_, err := s.Run(t.Context(), env, 0)
	testkit.Check(t, err)
	want, _ := s.Data.File(summary.ValuesPath)

	full := cgt.NewStore(1)
	for n := int64(0); cgt.Try(func() { full.Integer(1000 + n) }) == nil; {
		n++
	}
	for name, store := range map[string]*cgt.Store{"no store": nil, "a full store": full} {
		w := summary.Writer{Env: env, Data: s.Data.Rehearsal(), Files: s.Files}
		w.Data.Forget(summary.ValuesPath)
		_, err := w.Values(t.Context(), &dataset.Forms{Store: store})
		testkit.Check(t, err)
		if got, written := w.Data.File(summary.ValuesPath); !written || got != want {
			t.Errorf("from %s it is %+v, and from the solver's %+v", name, got, want)
		}
	}
}
