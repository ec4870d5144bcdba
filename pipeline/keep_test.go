package pipeline_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"negative/internal/formats"
	"negative/internal/testkit"
	"negative/pipeline"
	"negative/reports/conjecture"
)

// A config that asks for less, or words the same thing anew, loses nothing that is finished.

func mirror(upTo int, description string) string {
	const format = "[[conjecture]]\nname = 'mirror'\ndescription = %q\nclaim = 'outcome(x) == outcome(reverse(x))'\nup_to = %d\n"
	return strips(3, "rows_up_to = 0") + fmt.Sprintf(format, description, upTo)
}

func TestLowerBoundKeepsTheFartherVerdict(t *testing.T) {
	dir := run(t, mirror(12, ""))
	plan := must(pipeline.Plan(config(t, mirror(5, ""), dir), pipeline.Options{}))(t)
	r := runIn(t, dir, mirror(5, ""), pipeline.Options{})
	if len(plan.Delete) > 0 || !strings.Contains(plan.Note, "mirror") || r.Verdicts[0].UpTo != 12 {
		t.Errorf("the plan deletes %q and notes %q, and the verdict %s", plan.Delete, plan.Note, r.Verdicts[0].Sentence())
	}

	var log strings.Builder
	plan = must(pipeline.Plan(config(t, mirror(5, ""), dir), pipeline.Options{Prune: true}))(t)
	runIn(t, dir, mirror(5, ""), pipeline.Options{Prune: true, Log: &log})
	if !slices.Equal(plan.Delete, []string{"the verdict on mirror"}) || strings.Contains(log.String(), " cases in ") {
		t.Errorf("pruning deletes %q, and says\n%s", plan.Delete, &log)
	}
	testkit.SameFiles(t, dir, run(t, mirror(5, "")))
}

func TestNewDescriptionKeepsTheVerdict(t *testing.T) {
	dir := run(t, mirror(12, "A typpo."))
	runIn(t, dir, mirror(12, "A typo."), pipeline.Options{For: time.Nanosecond})
	testkit.SameFiles(t, dir, run(t, mirror(12, "A typo.")))
}

func TestUnnamedConjectureReplacesNone(t *testing.T) {
	unnamed := func(claim string) string { return strips(3, "") + fmt.Sprintf("[[conjecture]]\nclaim = '%s'\n", claim) }
	dir := run(t, unnamed(holds))
	for range 2 {
		v := runIn(t, dir, unnamed(fails), pipeline.Options{}).Verdicts
		if len(v) != 2 || v[0].Spec.Name != "conjecture-1" || v[0].Status != conjecture.Holds || v[1].Status != conjecture.Refuted {
			t.Errorf("the verdicts are %+v", v)
		}
	}
}

func TestLowerDiscoverKeepsTheLaws(t *testing.T) {
	if testing.Short() {
		t.Skip("it searches for laws")
	}
	discover := func(upTo int) string { return fmt.Sprintf("[discover]\nrules = ['impartial']\nup_to = %d", upTo) }
	dir := run(t, discover(8))
	before := testkit.Sums(t, dir)
	for _, limit := range []time.Duration{0, time.Nanosecond} {
		runIn(t, dir, discover(6), pipeline.Options{For: limit})
		if changed := testkit.Differ(testkit.Sums(t, dir), before); len(changed) > 0 {
			t.Errorf("for %v, it changed %v", limit, changed)
		}
	}

	asOfVersion1(t, dir)
	before = testkit.Sums(t, dir)
	_, err := pipeline.Run(t.Context(), config(t, discover(8), dir), pipeline.Options{For: time.Second})
	if changed := testkit.Differ(testkit.Sums(t, dir), before); !errors.Is(err, pipeline.ErrRefused) || len(changed) > 0 {
		t.Errorf("with no time to find an earlier version's laws again, it ended with %v and changed %v", err, changed)
	}
}

// asOfVersion1 gives a dataset's impartial laws the path and the manifest that version 1.0.0 did.
func asOfVersion1(t *testing.T, dir string) {
	const path = "results/laws-impartial.json"
	manifest := must(formats.ReadManifest(dir))(t)
	manifest.ProgramVersion = "1.0.0"
	laws := &manifest.Files[slices.IndexFunc(manifest.Files, func(f formats.File) bool { return strings.HasPrefix(f.Path, "results/laws-") })]
	check(t, os.Rename(filepath.Join(dir, laws.Path), filepath.Join(dir, path)))
	laws.Path, laws.Recipe = path, "0123456789abcdef01234567"
	var text strings.Builder
	check(t, manifest.Write(&text))
	check(t, os.WriteFile(filepath.Join(dir, formats.ManifestName), []byte(text.String()), 0o666))
}

func TestOtherGraphsWithdrawTheVerdict(t *testing.T) {
	folder := t.TempDir()
	dir, text := filepath.Join(folder, "out"), strips(3, "")+"[[conjecture]]\nname = 'c'\nover = 'my.g6'\nclaim = 'edges(x) < 3'\n"
	over := func(graphs string) *pipeline.Config {
		check(t, os.WriteFile(filepath.Join(folder, "my.g6"), []byte(graphs), 0o666))
		c := must(pipeline.ReadConfig(filepath.Join(folder, "my.toml"), strings.NewReader(text)))(t)
		c.Output = dir
		return c
	}
	must(pipeline.Run(t.Context(), over("Bo\n"), pipeline.Options{For: time.Hour}))(t)
	old := string(must(os.ReadFile(filepath.Join(dir, "manifest.json")))(t))
	c := over("Bw\n")
	for i, state := range everyState(t, dir, func() { must(pipeline.Run(context.Background(), c, pipeline.Options{For: time.Hour}))(t) }) {
		statesOld := !strings.Contains(string(must(os.ReadFile(filepath.Join(state, "manifest.json")))(t)), `Bw\n`)
		for path, holds := range shown(t, state) {
			if holds != statesOld {
				t.Errorf("step %d: %s shows the verdict on other graphs", i, path)
			}
		}
	}
	if !strings.Contains(old, `Bo\n`) || shown(t, dir)["reports/index.md"] {
		t.Errorf("in the end the files say %v", shown(t, dir))
	}
}

func TestReportWithAConfigLeavesADatasetComplete(t *testing.T) {
	var log strings.Builder
	r := must(pipeline.Report(t.Context(), run(t, strips(4, "")), config(t, extensionFirst, ""), pipeline.Options{Log: &log}))(t)
	if !r.Complete || strings.Contains(log.String(), "damaged") {
		t.Errorf("complete: %v; it says\n%s", r.Complete, &log)
	}
}
