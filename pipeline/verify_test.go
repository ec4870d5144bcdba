package pipeline_test

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"negative/internal/formats"
	"negative/internal/output"
	"negative/internal/pack"
	"negative/internal/testkit"
	"negative/pipeline"
	"negative/reports/conjecture"
	"negative/retro"
)

func rewrite(t *testing.T, path string, change func([]byte) []byte) {
	t.Helper()
	check(t, os.WriteFile(path, change(must(os.ReadFile(path))(t)), 0o666))
}

// oneOfEachKind returns a file for each folder and extension in a dataset.
func oneOfEachKind(t *testing.T, dir string) map[string]string {
	kinds := map[string]string{}
	for _, path := range testkit.Differ(testkit.Sums(t, dir), nil) {
		kinds[filepath.Dir(path)+filepath.Ext(path)] = path
	}
	return kinds
}

func TestDamageIsNamedAndMended(t *testing.T) {
	sound := run(t, everything(t))
	if found := problems(t, sound, true); len(found) > 0 {
		t.Fatalf("a fresh dataset has %v", found)
	}
	damages := map[string]func([]byte) []byte{
		"flipped":   func(data []byte) []byte { data[len(data)/2] ^= 1; return data },
		"truncated": func(data []byte) []byte { return data[:len(data)/2] },
	}
	for name, damage := range damages {
		dir := clone(t, sound)
		for i, file := range slices.Sorted(maps.Values(oneOfEachKind(t, sound))) {
			rewrite(t, filepath.Join(dir, file), damage)
			found := problems(t, dir, false)
			mayHitAPath := name == "flipped" && file == "manifest.json" // which then names a file that is missing
			isNamed := len(found) == 1 && strings.Contains(found[0].Message, filepath.FromSlash(file))
			isMissing := len(found) == 1 && strings.HasSuffix(found[0].Message, "it is missing")
			if !isNamed && (!mayHitAPath || !isMissing) {
				t.Errorf("%s %s: verify finds %v", name, file, found)
			}
			if i%testkit.Sized(100, 12, 1) != 0 { // mending is slow
				dir = clone(t, sound)
				continue
			}
			since := written(t, dir)
			runIn(t, dir, everything(t), pipeline.Options{})
			for _, path := range since() {
				if !slices.Contains([]string{file, "manifest.json", "run.json", "coverage.parquet", "arrow/coverage.arrow", "views.sql"}, path) && file != "manifest.json" {
					t.Errorf("mending %s wrote %s", file, path)
				}
			}
			testkit.SameFiles(t, dir, sound)
		}
	}
}

func TestEveryFlipInTheManifestIsCaught(t *testing.T) {
	dir := run(t, strips(1, "")+"[[conjecture]]\nname = 'one'\nclaim = 'squares(x) == 1'\nup_to = 1")
	path := filepath.Join(dir, "manifest.json")
	sound := must(os.ReadFile(path))(t)
	for at := 0; at < len(sound); at += testkit.Sized(97, 23, 1) {
		flipped := slices.Clone(sound)
		flipped[at] ^= 1
		check(t, os.WriteFile(path, flipped, 0o666))
		v, err := pipeline.Verify(t.Context(), dir, pipeline.Depth{}, pipeline.Options{})
		if err == nil && len(v.Problems) == 0 {
			t.Errorf("a flip passes: %q", flipped[max(at-20, 0):at+1])
		}
	}
}

// forge replaces a file, and makes the manifest's checksum fit.
func forge(t *testing.T, dir, file string, write func(io.Writer) error) {
	t.Helper()
	manifest := must(formats.ReadManifest(dir))(t)
	i := slices.IndexFunc(manifest.Files, func(f formats.File) bool { return f.Path == file })
	record := func(digest formats.Digest) error {
		manifest.Files[i].Digest = digest
		return nil
	}
	testkit.Check(t, output.WriteFile(filepath.Join(dir, file), dir, write, record))
	testkit.Check(t, output.WriteFile(filepath.Join(dir, "manifest.json"), dir, manifest.Write, nil))
}

// forgeOutcomes makes a table wrong on whether Alice wins some strips moving first.
func forgeOutcomes(t *testing.T, dir, file string, boards ...string) {
	shape := retro.MustParseBoard(boards[0]).Shape()
	stored := must(pack.Open(filepath.Join(dir, file)))(t)
	wins := must(pack.ReadSection[uint64](stored, shape.Name(), -1))(t)
	check(t, stored.Close())
	for _, b := range boards {
		c := retro.MustParseBoard(b).Colouring()
		wins[c/64] ^= 1 << (c % 64)
	}
	forge(t, dir, file, func(w io.Writer) error {
		forged := pack.NewWriter(w)
		return errors.Join(pack.WriteSection(forged, shape.Name(), wins), forged.Close())
	})
}

func forgeRows(t *testing.T, dir, file string, change func(*formats.Boards)) {
	var batch formats.Boards
	reader := must(formats.OpenBatches[formats.Boards](filepath.Join(dir, file)))(t)
	must(reader.Read(&batch, 1<<12))(t)
	check(t, reader.Close())
	change(&batch)
	forge(t, dir, file, func(w io.Writer) error {
		table := must(formats.NewBatchWriter[formats.Boards](formats.Outputs{Parquet: w}))(t)
		return errors.Join(table.Write(&batch), table.Close())
	})
}

func TestWrongAnswerWithFittingChecksum(t *testing.T) {
	const rows, table, rowless = "boards/partisan-strip-05-00000.parquet", "tables/partisan-strip-05.outcomes", "tables/partisan-strip-10.outcomes"
	text := strips(10, "rows_up_to = 6")
	sound := run(t, text)
	for _, c := range []struct {
		name, file, board string
		full              bool
		forge             func(dir string)
	}{
		{"a row's outcome", rows, "AAABB", false, func(dir string) {
			forgeRows(t, dir, rows, func(b *formats.Boards) { b.Outcome.IDs[3] = b.Outcome.Add("P") })
		}},
		{"a row's winning moves", rows, "AAAAA", true, func(dir string) {
			forgeRows(t, dir, rows, func(b *formats.Boards) { b.AliceMoves[0] ^= 1 })
		}},
		{"one of a mirrored pair", table, "AAABB", false, func(dir string) { forgeOutcomes(t, dir, table, "AAABB") }},
		{"both of a pair", table, "AAABB", false, func(dir string) { forgeOutcomes(t, dir, table, "AAABB", "BBAAA") }},
		{"a pair with no rows", rowless, "AAAAAAAABB", false, func(dir string) { forgeOutcomes(t, dir, rowless, "AAAAAAAABB", "BBAAAAAAAA") }},
		{"a report", "reports/index.md", "", false, func(dir string) {
			forge(t, dir, "reports/index.md", func(w io.Writer) error { _, err := io.WriteString(w, "All is well."); return err })
		}},
	} {
		dir := clone(t, sound)
		c.forge(dir)
		if found := problems(t, dir, c.full); len(found) != 1 || found[0].File != c.file || found[0].Board != c.board || !strings.Contains(found[0].Message, c.board) {
			t.Errorf("%s: verify finds %v, want %s in %s", c.name, found, c.board, c.file)
		}
		runIn(t, dir, text, pipeline.Options{})
		testkit.SameFiles(t, dir, sound)
	}
}

func TestStrayRowsAreNamed(t *testing.T) {
	dir := run(t, strips(2, ""))
	check(t, os.WriteFile(filepath.Join(dir, "boards", "copy.parquet"), nil, 0o666))
	if found := problems(t, dir, false); len(found) != 1 || found[0].File != "boards/copy.parquet" {
		t.Errorf("verify finds %v", found)
	}
}

func TestNothingAnswersFromABadFile(t *testing.T) {
	sound := run(t, strips(6, ""))
	question := pipeline.Question{Spec: conjecture.Spec{Claim: "outcome(x) == outcome(reverse(x))"}}
	for want, spoil := range map[error]func(dir string){
		formats.ErrDamaged: func(dir string) { // a sound table of other rules, in the place of ours
			other := run(t, strips(6, "rules = 'impartial'"))
			check(t, os.Rename(filepath.Join(other, "tables/impartial-strip-06.outcomes"), filepath.Join(dir, "tables/partisan-strip-06.outcomes")))
		},
		formats.ErrNewer: func(dir string) {
			rewrite(t, filepath.Join(dir, "manifest.json"), func(data []byte) []byte {
				return bytes.Replace(data, []byte(`"format_version": 1`), []byte(`"format_version": 2`), 1)
			})
			if _, err := pipeline.Run(t.Context(), config(t, strips(6, ""), dir), pipeline.Options{}); !errors.Is(err, formats.ErrNewer) {
				t.Errorf("run gives %v", err)
			}
		},
	} {
		question.Data = clone(t, sound)
		spoil(question.Data)
		_, checkErr := pipeline.Check(t.Context(), question, pipeline.Options{})
		_, reportErr := pipeline.Report(t.Context(), question.Data, nil, pipeline.Options{})
		if !errors.Is(checkErr, want) || !errors.Is(reportErr, want) {
			t.Errorf("check gives %v and report %v, want %v", checkErr, reportErr, want)
		}
	}
}
