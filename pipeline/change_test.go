package pipeline_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"negative/internal/formats"
	"negative/internal/output"
	"negative/internal/testkit"
	"negative/pipeline"
)

// claiming returns a config whose conjecture c holds if its claim comes to squares(x)>0, and is
// refuted if it comes to wins_first(x).
func claiming(upTo int, claim, good string) string {
	return "formats = ['arrow']\n" + strips(upTo, "rows_up_to = 0") +
		fmt.Sprintf("[definitions]\ngood = '%s'\n[[conjecture]]\nname = 'c'\nclaim = '%s'\n", good, claim)
}

const holds, fails = "squares(x)>0", "wins_first(x)"

// everyState returns each different state in which a kill could leave a folder while change runs.
func everyState(t *testing.T, dir string, change func()) (states []string) {
	var mu sync.Mutex
	var last map[string][32]byte
	step := output.Change
	defer func() { output.Change = step }()
	output.Change = func(change func() error) error {
		mu.Lock()
		defer mu.Unlock()
		err := change()
		state := t.TempDir()
		err = errors.Join(err, os.CopyFS(state, withoutTemps{os.DirFS(dir)}))
		if sums := testkit.Sums(t, state); !maps.Equal(sums, last) {
			states, last = append(states, state), sums
		}
		return err
	}
	change()
	return states
}

// withoutTemps hides the files that are still being written.
type withoutTemps struct{ fs.FS }

func (w withoutTemps) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(w.FS, name)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.HasSuffix(e.Name(), output.TempSuffix) }), err
}

// shown returns, for each file that shows a result of c, whether it says that c holds.
func shown(t *testing.T, dir string) map[string]bool {
	says := map[string]bool{}
	for path := range testkit.Sums(t, dir) {
		text := string(must(os.ReadFile(filepath.Join(dir, path)))(t))
		switch {
		case path == "verdicts.parquet" || path == "arrow/verdicts.arrow":
			if rows := rowsOf[formats.VerdictRow](t, dir, path); len(rows) > 0 {
				says[path] = rows[0].Counterexamples == 0
			}
		case strings.HasPrefix(path, "reports/conjectures/c/") && strings.Contains(path, "-board-"):
			says[path] = false
		case strings.HasPrefix(path, "results/"), path == "reports/index.md", path == "reports/conjectures/c.md":
			if text = strings.ToLower(text); strings.Contains(text, "refuted") || strings.Contains(text, "holds") {
				says[path] = !strings.Contains(text, "refuted")
			}
		}
	}
	return says
}

// manifestHolds reports whether c, as the manifest states it, holds.
func manifestHolds(t *testing.T, dir string) bool {
	var settings struct {
		Definitions map[string]string
		Conjectures []struct{ Claim string }
	}
	check(t, json.Unmarshal(must(formats.ReadManifest(dir))(t).Settings, &settings))
	claim := settings.Conjectures[0].Claim
	return claim == holds || claim == "good" && settings.Definitions["good"] == holds
}

func TestNoStepShowsAnotherClaimsResult(t *testing.T) {
	byRun := func(t *testing.T, dir, text string) { runIn(t, dir, text, pipeline.Options{}) }
	byReport := func(t *testing.T, dir, text string) {
		must(pipeline.Report(t.Context(), dir, config(t, text, ""), pipeline.Options{}))(t)
	}
	for name, c := range map[string]struct {
		before, after string
		change        func(t *testing.T, dir, text string)
	}{
		"run, claim":         {claiming(1, holds, holds), claiming(2, fails, holds), byRun},
		"run, definition":    {claiming(1, "good", fails), claiming(2, "good", holds), byRun},
		"report, claim":      {claiming(1, fails, holds), claiming(1, holds, holds), byReport},
		"report, definition": {claiming(1, "good", holds), claiming(1, "good", fails), byReport},
	} {
		t.Run(name, func(t *testing.T) { noStepIsStale(t, c.before, c.after, c.change) })
	}
}

func noStepIsStale(t *testing.T, before, after string, change func(t *testing.T, dir, text string)) {
	dir, want := run(t, before), run(t, after)
	if says := shown(t, dir); len(says) < 5 {
		t.Fatalf("only %v show a result", says)
	}
	for i, state := range everyState(t, dir, func() { change(t, dir, after) }) {
		for path, says := range shown(t, state) {
			if says != manifestHolds(t, state) {
				t.Errorf("step %d: %s shows the result of another claim", i, path)
			}
		}
		if found := problems(t, state, false); len(found) > 0 {
			t.Errorf("step %d: verify finds %v", i, found)
		}
		if i%testkit.Sized(16, 8, 1) == 0 {
			change(t, state, after)
			testkit.SameFiles(t, state, want)
		}
	}
	testkit.SameFiles(t, dir, want)
}

// The fixture is what version 1.0.0 left when a run that restated c as wins_first(x) was stopped.
func TestStaleResultsAreNamedAndMended(t *testing.T) {
	dir := clone(t, "testdata/stale-verdict")
	var named []string
	for _, p := range problems(t, dir, false) {
		named = append(named, p.File)
	}
	stale := slices.Collect(maps.Keys(shown(t, dir)))
	if len(stale) != 5 || slices.ContainsFunc(stale, func(path string) bool { return !slices.Contains(named, path) }) {
		t.Errorf("verify names %v, and %v are stale", named, stale)
	}
	must(pipeline.Report(t.Context(), dir, nil, pipeline.Options{}))(t)
	if says, found := shown(t, dir), problems(t, dir, false); len(found) > 0 || slices.Contains(slices.Collect(maps.Values(says)), true) {
		t.Errorf("after a report, verify finds %v, and the files say %v", found, says)
	}
}

func TestResultsThatTheManifestLacksAreWithdrawn(t *testing.T) {
	old, text := run(t, claiming(2, fails, holds)), strips(2, "rows_up_to = 0")
	want := run(t, text)
	dir := clone(t, want)
	check(t, os.CopyFS(filepath.Join(dir, "reports", "conjectures"), os.DirFS(filepath.Join(old, "reports", "conjectures"))))
	if found := problems(t, dir, false); !slices.ContainsFunc(found, func(p pipeline.Problem) bool { return p.File == "reports/conjectures/c.md" }) {
		t.Errorf("verify finds %v", found)
	}
	runIn(t, dir, text, pipeline.Options{})
	testkit.SameFiles(t, dir, want)

	check(t, os.Remove(filepath.Join(old, "manifest.json")))
	runIn(t, old, text, pipeline.Options{})
	if says := shown(t, old); len(says) > 0 {
		t.Errorf("after the manifest was lost, %v are left", says)
	}
}

func TestGrowingKeepsVerdictsUnderABanner(t *testing.T) {
	dir := run(t, claiming(2, holds, holds))
	states := everyState(t, dir, func() { runIn(t, dir, claiming(3, holds, holds), pipeline.Options{}) })
	solving := states[slices.IndexFunc(states, func(state string) bool {
		_, err := os.Stat(filepath.Join(state, "tables", "partisan-strip-03.outcomes"))
		return err == nil
	})]
	index := string(must(os.ReadFile(filepath.Join(solving, "reports", "index.md")))(t))
	if !strings.Contains(index, "incomplete") || !strings.Contains(index, "up to 2 squares") {
		t.Errorf("the index is\n%s", index)
	}
}

func TestReportThatIsStoppedLeavesTheResults(t *testing.T) {
	dir := run(t, claiming(2, holds, holds))
	before := testkit.Sums(t, dir)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o := pipeline.Options{Log: stopAt{"replaces or prunes", cancel}}
	if _, err := pipeline.Report(ctx, dir, config(t, claiming(2, fails, holds), ""), o); !errors.Is(err, context.Canceled) {
		t.Fatalf("the report ended with %v", err)
	}
	if changed := testkit.Differ(testkit.Sums(t, dir), before); len(changed) > 0 {
		t.Errorf("changed %v", changed)
	}
}
