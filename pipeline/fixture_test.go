package pipeline_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"negative/internal/formats"
	"negative/internal/testkit"
	"negative/pipeline"
	"negative/pipeline/internal/layout"
	"negative/reports/conjecture"
	"negative/retro"
	"negative/retro/cgt"
)

// Versions 1.0.0 and 1.1.0 wrote these datasets, which are never to be rewritten.
const released, releasedSchema2 = "testdata/format-1", "testdata/format-1-schema-2"

// TestReleasedDatasetsOpen holds the promise that a released dataset opens, whole, in every later release.
func TestReleasedDatasetsOpen(t *testing.T) {
	for fixture, c := range map[string]struct{ config, board string }{ // a board whose outcome is P
		released:                     {"testdata/everything.toml", "AAAB"},
		releasedSchema2:              {"testdata/variations.toml", "AA"},
		"testdata/format-1-schema-3": {"testdata/numbers.toml", "AA"}, // of version 1.2.0
	} {
		t.Run(filepath.Base(fixture), func(t *testing.T) {
			opens(t, clone(t, fixture), string(must(os.ReadFile(c.config))(t)), retro.MustParseBoard(c.board))
		})
	}
}

func opens(t *testing.T, dir, config string, b retro.Board) {
	if found := problems(t, dir, true); len(found) > 0 {
		t.Errorf("verify finds %v", found)
	}
	if p := must(pipeline.Status(t.Context(), dir))(t); !p.Complete || p.RowsWritten != p.Rows {
		t.Errorf("its status is %+v", p)
	}
	question := pipeline.Question{Data: dir, Spec: conjecture.Spec{Claim: `value(x) != game("{0|-2}")`}}
	if v := must(pipeline.Check(t.Context(), question, pipeline.Options{}))(t); v.UpTo != 3 || v.Smallest != "ABA" {
		t.Errorf("its values give %s", v.Sentence())
	}
	tables, closeTables, err := pipeline.OpenTables(dir, cgt.NewStore(1<<24), pipeline.Options{})
	check(t, err)
	if table := must(retro.Outcomes.Get(tables, retro.Partisan, b.Shape()))(t); table == nil || table.Outcome(b.Colouring()) != retro.P {
		t.Errorf("its table of %s is missing or wrong", b)
	}
	check(t, closeTables())

	since := written(t, dir)
	must(pipeline.Report(t.Context(), dir, nil, pipeline.Options{}))(t)
	runIn(t, dir, config, pipeline.Options{})
	if slices.ContainsFunc(since(), layout.IsGroupPath) {
		t.Errorf("running its sweep again wrote %v", since())
	}
	if found := problems(t, dir, true); len(found) > 0 {
		t.Errorf("after its sweep has run again, verify finds %v", found)
	}
}

func TestFormat1VerifiesInLittleMemory(t *testing.T) {
	if _, err := pipeline.Verify(t.Context(), clone(t, released), pipeline.Depth{Full: true}, pipeline.Options{Memory: 96 << 20}); err != nil {
		t.Error(err)
	}
}

// Whatever makes a run write to a released dataset, no file of the earlier schema is left.
func TestFormat1IsUpgradedWhole(t *testing.T) {
	for name, c := range map[string]struct{ more, lost string }{
		"more rows":    {more: strips(5, "")},
		"more tables":  {more: strips(5, "rows_up_to = 0")},
		"damaged rows": {lost: "boards/partisan-strip-02-00000.parquet"},
	} {
		t.Run(name, func(t *testing.T) {
			dir, text := clone(t, released), everything(t)+c.more
			if c.lost != "" {
				check(t, os.Remove(filepath.Join(dir, c.lost)))
			}
			var log strings.Builder
			since := written(t, dir)
			runIn(t, dir, text, pipeline.Options{Log: &log})
			testkit.SameFiles(t, dir, run(t, text))
			if slices.Contains(since(), "tables/partisan-strip-04.outcomes") || !strings.Contains(log.String(), "an earlier release wrote 15 files") {
				t.Errorf("it wrote %v, and said\n%s", since(), &log)
			}
		})
	}
}

// When a dataset of the second schema grows, its old rows gain the columns that came later.
func TestSchema2Grows(t *testing.T) {
	dir, text := clone(t, releasedSchema2), string(must(os.ReadFile("testdata/variations.toml"))(t))+strips(4, "bidding = true")
	eachBoardRow(dir, func(b *formats.Boards, row int) {
		if b.BiddingFloat[row] != formats.Null {
			t.Errorf("%s has %v in a column that its file lacks", b.Board.At(row), b.BiddingFloat[row])
		}
	})
	runIn(t, dir, text, pipeline.Options{})
	testkit.SameFiles(t, dir, run(t, text))
}

func TestLaterSchemaIsRefused(t *testing.T) {
	dir := run(t, strips(2, ""))
	manifest := must(formats.ReadManifest(dir))(t)
	manifest.ProgramVersion = "9.0.0"
	for i, f := range manifest.Files {
		if strings.HasPrefix(f.Path, "boards/") {
			later := layout.File{Recipe: f.Recipe}
			later.SetSchema(formats.SchemaVersion[formats.Boards]() + 1)
			manifest.Files[i].Recipe = later.Recipe
		}
	}
	var text strings.Builder
	check(t, manifest.Write(&text))
	check(t, os.WriteFile(filepath.Join(dir, formats.ManifestName), []byte(text.String()), 0o666))
	since := written(t, dir)
	if _, err := pipeline.Run(t.Context(), config(t, strips(3, ""), dir), pipeline.Options{}); !errors.Is(err, formats.ErrNewer) || len(since()) > 0 {
		t.Errorf("got %v, and wrote %v", err, since())
	}
}
