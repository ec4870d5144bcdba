package pipeline_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"negative/internal/formats"
	"negative/internal/testkit"
	"negative/pipeline"
	"negative/pipeline/internal/dataset"
)

func TestOptionsChangeNoByte(t *testing.T) {
	text := "formats = ['arrow']\n" + strips(testkit.Sized(12, 15, 21), "values_up_to = 11\nrows_up_to = 12\nremoteness = true") + extensionFirst + `
[[sweep]]
family = "polyominoes"
up_to = 5
values_up_to = 5
moves = true
[[sweep]]
family = "rings"
rules = "impartial"
up_to = 7
values_up_to = 7
`
	want := runIn(t, t.TempDir(), text, pipeline.Options{Workers: 1}).Dir
	for _, o := range []pipeline.Options{{Workers: 8}, {Portable: true, Memory: 300 << 20, SaveEvery: time.Nanosecond}} {
		testkit.SameFiles(t, runIn(t, filepath.Join(t.TempDir(), "é a'b"), text, o).Dir, want)
	}
}

func TestFinishedSweepDoesNothing(t *testing.T) {
	dir := run(t, everything(t))
	since := written(t, dir)
	if r := runIn(t, dir, everything(t), pipeline.Options{}); len(since()) > 0 || r.Verdicts[0].Smallest != "BB" {
		t.Errorf("wrote %v, with the verdict %+v", since(), r.Verdicts[0].Counts)
	}
}

func TestGrowingKeepsFiles(t *testing.T) {
	dir := run(t, strips(6, "values_up_to = 4"))
	since := written(t, dir)
	more := strips(7, "values_up_to = 5") + extensionFirst
	runIn(t, dir, more, pipeline.Options{})
	got := slices.DeleteFunc(since(), func(path string) bool { return !strings.Contains(path, "partisan-strip-0") })
	want := []string{"boards/partisan-strip-05-00000.parquet", "boards/partisan-strip-07-00000.parquet",
		"tables/partisan-strip-05.values", "tables/partisan-strip-07.outcomes"}
	if !slices.Equal(got, want) {
		t.Errorf("wrote %v, want %v", got, want)
	}
	testkit.SameFiles(t, dir, run(t, more))
}

func TestNewDefinitionKeepsOtherVerdicts(t *testing.T) {
	dir := run(t, strips(6, "")+extensionFirst)
	since := written(t, dir)
	runIn(t, dir, strips(6, "")+extensionFirst+"[[conjecture]]\nclaim = 'won'\n[definitions]\nwon = 'wins_first(x)'", pipeline.Options{})
	if got := slices.DeleteFunc(since(), func(path string) bool { return !strings.HasPrefix(path, "results/") }); len(got) != 1 {
		t.Errorf("wrote %v, want one verdict", got)
	}
}

func TestPlanNamesJustTheSizesToCompute(t *testing.T) {
	dir := run(t, "[[sweep]]\nshapes = ['1x2', '1x5']\nrows_up_to = 0")
	text := strips(7, "rows_up_to = 0") + "[[sweep]]\nfamily = 'rectangles'\nup_to = 9\nrows_up_to = 0"
	want := []string{"partisan outcomes of rectangles of 4 to 9 squares", "partisan outcomes of strips of 1, 3 to 4, 6 to 7 squares"}
	if got := must(pipeline.Plan(config(t, text, dir), pipeline.Options{}))(t).Compute; !slices.Equal(got, want) {
		t.Errorf("the plan computes %q, want %q", got, want)
	}
}

func TestAskingForLessDeletesNothingUnlessPruned(t *testing.T) {
	dir, less := run(t, everything(t)), strips(2, "")
	before := testkit.Sums(t, dir)

	plan := must(pipeline.Plan(config(t, less, dir), pipeline.Options{}))(t)
	if len(plan.Delete)+len(plan.Compute) > 0 || !strings.Contains(plan.Note, "--prune") {
		t.Errorf("the plan is %+v", plan)
	}
	runIn(t, dir, less, pipeline.Options{})
	if changed := testkit.Differ(testkit.Sums(t, dir), before); !slices.Equal(changed, []string{"manifest.json"}) {
		t.Errorf("changed %v", changed)
	}

	plan = must(pipeline.Plan(config(t, less, dir), pipeline.Options{Prune: true}))(t)
	for _, want := range []string{"partisan rows of strips of 3 to 4 squares", "the verdict on extension-second", "the Arrow files"} {
		if !slices.Contains(plan.Delete, want) {
			t.Errorf("the plan deletes %q, and not %q", plan.Delete, want)
		}
	}
	runIn(t, dir, less, pipeline.Options{Prune: true})
	testkit.SameFiles(t, dir, run(t, less))
}

// stopAt is a log that cancels a run when it says something.
type stopAt struct {
	text   string
	cancel func()
}

func (s stopAt) Write(line []byte) (int, error) {
	if strings.Contains(string(line), s.text) {
		s.cancel()
	}
	return len(line), nil
}

// cutShort runs a sweep until it has reported its smallest sizes.
func cutShort(t *testing.T, text string) string {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c := config(t, text, t.TempDir())
	o := pipeline.Options{SaveEvery: time.Nanosecond, Log: stopAt{"results so far", cancel}}
	if _, err := pipeline.Run(ctx, c, o); !errors.Is(err, context.Canceled) {
		t.Fatalf("the run ended with %v", err)
	}
	return c.Output
}

func TestNightCutShortHasResults(t *testing.T) {
	text := strips(16, "") + extensionFirst
	dir := cutShort(t, text)
	index := string(must(os.ReadFile(filepath.Join(dir, "reports", "index.md")))(t))
	if !strings.Contains(index, "BABABB") || !strings.Contains(strings.ToLower(index), "incomplete") {
		t.Errorf("the index is\n%s", index)
	}
	for _, row := range rowsOf[formats.CoverageRow](t, dir, "coverage.parquet") {
		if done := row.Squares <= 8; row.Solved != done || (row.RowsWritten == row.Boards) != done {
			t.Errorf("coverage: %+v", row)
		}
	}
	if status := must(pipeline.Status(t.Context(), dir))(t); status.Complete || status.Running || status.BoardsSolved != 510 {
		t.Errorf("the status is %+v", status)
	}
	if found := problems(t, dir, true); len(found) > 0 {
		t.Errorf("verify finds %v", found)
	}
	if r := must(pipeline.Report(t.Context(), dir, nil, pipeline.Options{}))(t); r.Complete || r.Verdicts[0].UpTo != 6 {
		t.Errorf("the report is complete (%v), or goes up to %d", r.Complete, r.Verdicts[0].UpTo)
	}
	runIn(t, dir, text, pipeline.Options{})
	testkit.SameFiles(t, dir, run(t, text))
}

func TestStoppedSweepThatAskedTooMuchIsNotTakenUp(t *testing.T) {
	dir := cutShort(t, strips(16, ""))
	runIn(t, dir, strips(10, ""), pipeline.Options{})
	testkit.SameFiles(t, dir, run(t, strips(10, "")))
}

func TestOtherPeoplesFiles(t *testing.T) {
	for _, name := range []string{"thesis.tex", "manifest.json"} {
		dir := t.TempDir()
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(`{"name": "mine"`), 0o666))
		_, err := pipeline.Run(t.Context(), config(t, strips(3, ""), dir), pipeline.Options{})
		if entries := must(os.ReadDir(dir))(t); !errors.Is(err, pipeline.ErrRefused) || len(entries) != 1 {
			t.Errorf("a folder with %s: %v, and it now holds %v", name, err, entries)
		}
	}
	dir, mine := run(t, everything(t)), []string{"notes.txt", "reports/mine.md", "tables/mine", "arrow/mine"}
	for _, name := range mine {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o666))
	}
	runIn(t, dir, strips(2, ""), pipeline.Options{Prune: true})
	if left := testkit.Differ(testkit.Sums(t, dir), testkit.Sums(t, run(t, strips(2, "")))); len(left) != len(mine) {
		t.Errorf("beside the dataset are %v, want %v", left, mine)
	}
}

func TestSecondRunIsRefused(t *testing.T) {
	dir := t.TempDir()
	claimed, err := dataset.Claim(dir, false)
	check(t, err)
	if _, err := pipeline.Run(t.Context(), config(t, strips(3, ""), dir), pipeline.Options{}); !errors.Is(err, pipeline.ErrRefused) {
		t.Errorf("the second run ended with %v", err)
	}
	check(t, claimed.Lock.Release())
	runIn(t, dir, strips(3, ""), pipeline.Options{})
}

func TestConjectureBeyondTheSweepSolvesWhatItNeeds(t *testing.T) {
	r := runIn(t, t.TempDir(), strips(3, "")+extensionFirst+"up_to = 8\n", pipeline.Options{})
	if v := r.Verdicts[0]; v.UpTo != 8 || v.Counterexamples != 3 || v.Undecided != 0 || r.Boards != 14 {
		t.Errorf("%d boards, and up to %d: %+v", r.Boards, v.UpTo, v.Counts)
	}
}

func TestReportAddsConjectures(t *testing.T) {
	dir := run(t, strips(8, ""))
	must(pipeline.Report(t.Context(), dir, config(t, extensionFirst, ""), pipeline.Options{}))(t)
	testkit.SameFiles(t, dir, run(t, strips(8, "")+extensionFirst))
}

// TestTasksGiveTheSameBytes runs each task of a cluster's jobs twice, the second time after the
// next job.
func TestTasksGiveTheSameBytes(t *testing.T) {
	text := strips(testkit.Sized(12, 23, 24), "rows_up_to = 10\nvalues_up_to = 8") + extensionFirst + "[[table]]\nof = ['outcome(x)']\n[slurm]\ntasks = 3\n" +
		strips(7, "rules = 'button'\nmoves = true\nthree_players = true\nbidding = true") + strips(7, "rules = 'impartial-pass'\nthree_players = true")
	c := config(t, text, cutShort(t, text))
	var previous []pipeline.Task
	for _, job := range must(pipeline.Scripts(c, "negative", pipeline.Options{}))(t) {
		words := strings.Fields(job.Script[strings.LastIndex(job.Script, " task "):])
		var tasks []pipeline.Task
		for i := range job.Tasks {
			tasks = append(tasks, pipeline.Task{Dir: c.Output, Recipe: words[2], Job: job.Name, Task: job.Tasks - 1 - i, Tasks: job.Tasks})
		}
		for _, task := range slices.Concat(tasks, previous) {
			check(t, pipeline.RunTask(t.Context(), task, pipeline.Options{}))
		}
		previous = tasks
	}
	testkit.SameFiles(t, c.Output, run(t, text))
}
