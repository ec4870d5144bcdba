package pipeline_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"negative/internal/formats"
	"negative/internal/testkit"
	"negative/pipeline"
)

// onLog is a log that calls a function with each line.
type onLog func(line string)

func (f onLog) Write(line []byte) (int, error) {
	f(string(line))
	return len(line), nil
}

const unbounded = `
[[conjecture]]
name = "pairs"
claim = 'wins_first(concat(x, y))'
up_to = 30
y_up_to = 30

[[conjecture]]
name = "family"
claim = 'outcome(repeat("A", n)) != "R"'
n_from = 3
n_up_to = 12

[[sweep]]
shapes = ["2x2", "2x3", "9x9"]
`

// madeAgain holds a timed run's dataset to what its manifest's settings give without the clock.
func madeAgain(t *testing.T, r *pipeline.Result) {
	t.Helper()
	if found := problems(t, r.Dir, false); !r.Complete || len(found) > 0 {
		t.Fatalf("complete: %v; problems: %v", r.Complete, found)
	}
	c := must(pipeline.LoadConfig(r.Dir))(t)
	c.Output = t.TempDir()
	must(pipeline.Run(t.Context(), c, pipeline.Options{}))(t)
	testkit.SameFiles(t, r.Dir, c.Output)
}

func TestTimedRunWithTimeToSpareIsThePlainRun(t *testing.T) {
	text := strips(9, "values_up_to = 7") + extensionFirst + "[[table]]\nof = ['outcome(x)']\n[[sweep]]\nfamily = 'rectangles'\nup_to = 7"
	r := runIn(t, t.TempDir(), text, pipeline.Options{For: time.Hour})
	testkit.SameFiles(t, r.Dir, run(t, text))
	if i := slices.IndexFunc(r.Reach, func(p pipeline.Reach) bool { return p.UpTo != p.Ceiling }); i >= 0 || len(r.Reach) != 7 {
		t.Errorf("it reached %v", r.Reach)
	}
	since := written(t, r.Dir)
	runIn(t, r.Dir, text, pipeline.Options{For: time.Hour})
	if paths := since(); !slices.Equal(paths, []string{"run.json"}) {
		t.Errorf("the same run again wrote %v", paths)
	}
}

func TestTimedRunStopsShortAndGoesOn(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs for some seconds")
	}
	text := strips(60, "rows_up_to = 12\nvalues_up_to = 12") + extensionFirst + unbounded
	o := pipeline.Options{For: time.Second, Memory: 256 << 20, Workers: 1}
	first := runIn(t, t.TempDir(), text, o)
	madeAgain(t, first)
	second := runIn(t, first.Dir, text, o)
	madeAgain(t, second)
	for i, part := range second.Reach {
		if part.UpTo < first.Reach[i].UpTo {
			t.Errorf("%v, after %v", part, first.Reach[i])
		}
	}
}

func TestTimedRunThatIsLateKeepsWhatIsFinished(t *testing.T) {
	const limit = 2 * time.Second
	text := strips(12, "") + "[[sweep]]\nfamily = 'rings'\nrules = 'partisan-misere'\nup_to = 12\n" + extensionFirst
	dir := run(t, strips(6, "")+extensionFirst)
	var once sync.Once
	r := runIn(t, dir, text, pipeline.Options{For: limit, Log: onLog(func(line string) {
		if strings.Contains(line, "outcomes of strips, partisan") {
			once.Do(func() { time.Sleep(limit) })
		}
	})})
	madeAgain(t, r)
	if strips, rings := r.Reach[0], r.Reach[2]; strips.UpTo < 6 || rings.UpTo == 12 || len(r.Verdicts) != 1 || r.Verdicts[0].UpTo != 4 {
		t.Errorf("it reached %v, with %d verdicts", r.Reach, len(r.Verdicts))
	}
}

func TestTimedRunKeepsTheReportsAndOtherSweeps(t *testing.T) {
	bounded := func(upTo int) string { return claiming(upTo, "good", holds) }
	dir := run(t, bounded(5)+"[[sweep]]\nshapes = ['2x3']")
	before := must(filepath.Glob(filepath.Join(dir, "reports", "*.md")))(t)
	r := runIn(t, dir, bounded(8), pipeline.Options{For: time.Hour, Log: onLog(func(line string) {
		for _, page := range before {
			if _, err := os.Stat(page); err != nil {
				t.Errorf("at %q: %v", line, err)
			}
		}
	})})
	madeAgain(t, r)
	if !slices.ContainsFunc(rowsOf[formats.CensusRow](t, dir, "census.parquet"), func(row formats.CensusRow) bool { return row.ShapeName == "2x3" }) {
		t.Error("2x3 is gone")
	}
}

func TestTimedPlanKeepsWithinItsLimits(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	c := config(t, strips(60, "values_up_to = 60")+strips(60, "rules = 'impartial-misere'")+extensionFirst, dir)
	var before []pipeline.Reach
	for _, limit := range []time.Duration{2 * time.Second, 20 * time.Second} {
		f := must(pipeline.Plan(c, pipeline.Options{For: limit, Memory: 1 << 30, Workers: 2}))(t)
		if f.Refusal != "" || f.Memory > 1<<30 || f.Seconds > limit.Seconds() || f.Seconds < limit.Seconds()/2 {
			t.Errorf("for %v: %.0f bytes, %.1f s; %s", limit, f.Memory, f.Seconds, f.Refusal)
		}
		for i, part := range f.Reach {
			if part.UpTo < 15 || before != nil && part.UpTo <= before[i].UpTo {
				t.Errorf("for %v: %v, after %v", limit, part, before)
			}
		}
		before = f.Reach
	}
	if _, err := pipeline.Run(t.Context(), c, pipeline.Options{For: time.Minute, Memory: 1 << 20}); !errors.Is(err, pipeline.ErrRefused) {
		t.Errorf("with no memory: %v", err)
	}
	if _, err := os.Stat(dir); err == nil {
		t.Error("it made the folder")
	}
}

// The price of this family doubles far more slowly than its time does.
func TestPartWithAWrongPriceCostsNoOtherPart(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs for some seconds")
	}
	const hard = "[[conjecture]]\nname = 'hard'\nrules = 'partisan-misere'\nclaim = 'wins_first(repeat(\"AABAB\", n))'\nn_up_to = 300\n"
	text := strips(12, "rows_up_to = 0") + hard + extensionFirst + "[[table]]\nover = '9x6'\nof = ['value(x)']"
	// A slow machine gets longer. The family would use up any of these times.
	for _, limit := range []time.Duration{5 * time.Second, 20 * time.Second, 80 * time.Second} {
		r := runIn(t, t.TempDir(), text, pipeline.Options{For: limit})
		if found := problems(t, r.Dir, false); len(found) > 0 {
			t.Errorf("verify finds %v", found)
		}
		strips, family, extension, table := r.Reach[0], r.Reach[1], r.Reach[2], r.Reach[3]
		if family.Why == "" || table.UpTo != 0 || table.Why == "" {
			t.Fatalf("it reached %#v", r.Reach)
		}
		if strips.UpTo == 12 && family.UpTo >= 3 && extension.UpTo == 10 {
			return
		}
		t.Logf("in %v it reached %#v", limit, r.Reach)
	}
	t.Error("the other parts never had their time")
}
