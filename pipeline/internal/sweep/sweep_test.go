package sweep_test

import (
	"runtime"
	"strings"
	"testing"

	"negative/internal/progress"
	"negative/internal/testkit"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/summary"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
	"negative/retro/cgt"
)

// start returns a config's sweep in a new folder.
func start(t testing.TB, text string) *sweep.Sweep {
	c, err := config.Read("test.toml", strings.NewReader(text))
	testkit.Check(t, err)
	data, err := dataset.Survey(t.TempDir())
	testkit.Check(t, err)
	env := work.Env{Workers: runtime.GOMAXPROCS(0), Memory: 4 << 30, Display: progress.Quiet}
	s, err := sweep.New(c.Settings, data, env, sweep.ToGrow)
	testkit.Check(t, err)
	return s
}

// A run of one family describes its values from the solver's store, and a run of more reads them in.
func TestTheTableOfValuesIsTheSameFromAnyStore(t *testing.T) {
	const strips = `{family = "strips", up_to = 13, values_up_to = 13, rows_up_to = 0}`
	const rings = `{family = "rings", up_to = 9, values_up_to = 9, rows_up_to = 0}`
	t.Run("one family", func(t *testing.T) { sameFromAnyStore(t, "sweep = ["+strips+"]") })
	t.Run("two families", func(t *testing.T) { sameFromAnyStore(t, "sweep = ["+strips+", "+rings+"]") })
}

func sameFromAnyStore(t *testing.T, text string) {
	s := start(t, text)
	testkit.Check(t, s.Run(t.Context(), 0))
	want, _ := s.Data.File(summary.ValuesPath)

	full := kinds.NewForms(cgt.NewStore(4 << 20))
	reader := s.Data.ReaderWith(full)
	defer reader.Close()
	for _, f := range s.Files.OfKind(kinds.Values) {
		testkit.Must(reader.Read(f.Kind, f.Spans[0]))
	}
	for n := int64(0); cgt.Try(func() { full.Store.FromOptions([]cgt.Game{full.Store.Integer(n)}, []cgt.Game{full.Store.Integer(0)}) }) == nil; {
		n++
	}
	for name, forms := range map[string]*kinds.Forms{"no store": nil, "a full store": full} {
		w := summary.Writer{Env: s.Env, Data: s.Data.DryRun(), Files: s.Files}
		w.Data.Forget(summary.ValuesPath)
		_, err := w.Values(t.Context(), forms)
		testkit.Check(t, err)
		if got, written := w.Data.File(summary.ValuesPath); !written || got != want {
			t.Errorf("from %s it is %+v, and from the solver's %+v", name, got, want)
		}
	}
}

// The tori are all solved one by one, and the trees only at their smaller sizes.
func TestStepsSolveSmallShapesAsARunDoes(t *testing.T) {
	const text = `sweep = [{family = "trees", up_to = 11, rows_up_to = 7}, {family = "tori", up_to = 12, rules = "button"}]`
	whole, stepped := start(t, text), start(t, text)
	testkit.Check(t, whole.Run(t.Context(), 0))
	for _, step := range testkit.Must(stepped.Steps(2, 100)) {
		for task := range step.Tasks {
			testkit.Check(t, stepped.RunStep(t.Context(), step.Name, work.Share{Task: task, Tasks: step.Tasks}))
		}
	}
	testkit.SameFiles(t, stepped.Data.Dir, whole.Data.Dir)
}
