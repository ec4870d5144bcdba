package pipeline_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"negative/internal/formats"
	"negative/internal/testkit"
	"negative/pipeline"
	"negative/reports/conjecture"
	"negative/retro"
)

func tabulating(upTo int, of string) string {
	return "formats = ['arrow']\n" + strips(upTo, "rows_up_to = 0") + fmt.Sprintf("[[table]]\nname = 'T'\nof = ['%s']\n", of)
}

func TestTablesAreKnown(t *testing.T) {
	const upTo = 12
	family := retro.Strip
	outcomes := pipeline.Table{Spec: conjecture.Spec{Name: "outcomes"}, Of: []string{"outcome(x)"}}
	values := pipeline.Table{Spec: conjecture.Spec{Name: "values", UpTo: upTo}, Of: []string{"value(x)"}}
	settings := pipeline.Settings{Output: t.TempDir(), Sweeps: []pipeline.Sweep{{Family: &family, UpTo: upTo}}, Tables: []pipeline.Table{outcomes, values}}
	tables := must(pipeline.Run(t.Context(), must(pipeline.NewConfig(settings))(t), pipeline.Options{}))(t).Tables

	got, want := map[string]int64{}, map[string]int64{}
	for _, row := range tables[0].Rows {
		got[fmt.Sprint("1x", row.Squares, row.Results[0])] = row.Cases
	}
	for _, s := range tables[1].Summaries() {
		got[fmt.Sprint("1x", s.Squares)] = int64(s.Spreads[0].Distinct)
	}
	isHeld := func(shape string) bool { _, ok := got[shape]; return ok }
	for _, row := range testkit.Known(t, "census") {
		for _, outcome := range []string{"L", "R", "N", "P"} {
			if boards := row.Int(t, outcome); row["rules"] == "partisan" && isHeld(row["shape"]) && boards > 0 {
				want[row["shape"]+outcome] = boards
			}
		}
	}
	for _, row := range testkit.Known(t, "distinct-values") {
		if isHeld(row["shape"]) {
			want[row["shape"]] = row.Int(t, "distinct")
		}
	}
	if wrong := testkit.Differ(got, want); len(wrong) > 0 || len(want) < 4*upTo {
		t.Errorf("%v of %d counts are wrong", wrong, len(want))
	}
	if alone := must(pipeline.Tabulate(t.Context(), pipeline.Tabulation{Table: values}, pipeline.Options{}))(t); !reflect.DeepEqual(alone, tables[1]) {
		t.Errorf("without a dataset the table is %v", alone)
	}
	if found := problems(t, settings.Output, true); len(found) > 0 {
		t.Errorf("verify finds %v", found)
	}
}

// tableShown returns the files of a folder that name an expression, as those of its table do.
func tableShown(t *testing.T, dir, expression string) (paths []string) {
	for path := range testkit.Sums(t, dir) {
		if text := must(os.ReadFile(filepath.Join(dir, path)))(t); path != formats.ManifestName && strings.Contains(string(text), expression) {
			paths = append(paths, path)
		}
	}
	return paths
}

func TestNoStepShowsAnotherTable(t *testing.T) {
	const old, anew = "wins_first(x)", "outcome(x)"
	for name, change := range map[string]func(dir string){
		"run": func(dir string) { runIn(t, dir, tabulating(4, anew), pipeline.Options{}) },
		"report": func(dir string) {
			must(pipeline.Report(t.Context(), dir, config(t, tabulating(4, anew), ""), pipeline.Options{}))(t)
		},
	} {
		dir := run(t, tabulating(4, old))
		if shown := tableShown(t, dir, old); len(shown) < 7 {
			t.Fatalf("only %v show the table", shown)
		}
		for i, state := range everyState(t, dir, func() { change(dir) }) {
			var settings struct{ Tables []struct{ Of []string } }
			check(t, json.Unmarshal(must(formats.ReadManifest(state))(t).Settings, &settings))
			other := map[string]string{old: anew, anew: old}[settings.Tables[0].Of[0]]
			stale := slices.DeleteFunc(tableShown(t, state, other), func(path string) bool { return strings.HasPrefix(path, ".negative-work/") })
			if len(stale) > 0 {
				t.Errorf("%s, step %d: %v show another table", name, i, stale)
			}
			if i%testkit.Sized(16, 8, 1) == 0 && len(problems(t, state, false)) > 0 {
				t.Errorf("%s, step %d: verify finds %v", name, i, problems(t, state, false))
			}
		}
		testkit.SameFiles(t, dir, run(t, tabulating(4, anew)))
	}
}

func TestTablesAreKeptUnlessPruned(t *testing.T) {
	bare := "formats = ['arrow']\n" + strips(3, "rows_up_to = 0")
	dir := run(t, tabulating(3, "outcome(x)"))
	runIn(t, dir, strings.Replace(bare, "3", "4", 1), pipeline.Options{})
	testkit.SameFiles(t, dir, run(t, tabulating(4, "outcome(x)")))

	lost := clone(t, dir)
	if plan := must(pipeline.Plan(config(t, bare, dir), pipeline.Options{Prune: true}))(t); !slices.Contains(plan.Delete, "the table T") {
		t.Errorf("the plan deletes %v", plan.Delete)
	}
	runIn(t, dir, bare, pipeline.Options{Prune: true})
	testkit.SameFiles(t, dir, run(t, bare))

	mine := filepath.Join(lost, "tabulations", "mine.parquet")
	check(t, errors.Join(os.Remove(filepath.Join(lost, formats.ManifestName)), os.WriteFile(mine, nil, 0o666)))
	runIn(t, lost, bare, pipeline.Options{})
	if _, err := os.Stat(mine); err != nil || len(tableShown(t, lost, "outcome(x)")) > 0 {
		t.Errorf("after the manifest was lost, %v are left, and the user's file gives %v", tableShown(t, lost, "outcome(x)"), err)
	}
}

func TestInterruptedTableKeepsItsSizes(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	asked := pipeline.Tabulation{Table: pipeline.Table{Spec: conjecture.Spec{UpTo: 40}, Of: []string{`count(x, "AB")`}}, Out: filepath.Join(t.TempDir(), "t.csv")}
	table, err := pipeline.Tabulate(ctx, asked, pipeline.Options{Log: stopAt{"5 squares: 32 counted", cancel}})
	if !errors.Is(err, context.Canceled) || len(table.BySize) < 5 || table.Spec.UpTo != len(table.BySize) {
		t.Fatalf("it %s, with %v", table.Sentence(), err)
	}
	for _, s := range table.Summaries() {
		if s.Cases != 1<<s.Squares {
			t.Errorf("size %d has %d cases", s.Squares, s.Cases)
		}
	}
	if _, err := os.Stat(asked.Out); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the file gives %v", err)
	}
}

func TestSlowPartIsNamedFirst(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	asked := pipeline.Question{Spec: conjecture.Spec{Claim: `squares(x) > 0 && value(concat(x, x, x)) != 100`, UpTo: 14}}
	if _, err := pipeline.Check(ctx, asked, pipeline.Options{Log: stopAt{"goes one board at a time", cancel}}); !errors.Is(err, context.Canceled) {
		t.Errorf("the check ended with %v", err)
	}
}
