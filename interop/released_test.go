package interop

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"negative/internal/testkit"
	"negative/pipeline"
)

const allTables = "boards census coverage lights_out moves values verdicts"

// releasedDataset returns a copy of the dataset of version 1.0.0, and a config that extends it.
func releasedDataset(t *testing.T) (dir, larger string) {
	testdata := filepath.Join(testkit.Root(t), "pipeline", "testdata")
	dir = t.TempDir()
	testkit.Check(t, os.CopyFS(dir, os.DirFS(filepath.Join(testdata, "format-1"))))
	config := testkit.Must(os.ReadFile(filepath.Join(testdata, "everything.toml")))
	return dir, testkit.Save(t, "larger.toml", append(config, "[[sweep]]\nfamily = 'strips'\nup_to = 8\n"...))
}

func TestExtendedReleasedDataset(t *testing.T) {
	skipIfShort(t)
	dir, larger := releasedDataset(t)
	config := testkit.Must(pipeline.ReadConfig(larger, strings.NewReader(string(testkit.Must(os.ReadFile(larger))))))
	config.Output = dir
	testkit.Must(pipeline.Run(t.Context(), config, pipeline.Options{}))
	readersAgree(t, dir, allTables)
}

// laterProgram builds the program as a release that has added a column to boards/ would be. That
// takes two lines: one declares the column, and one fills it.
func laterProgram(t *testing.T) string {
	root, overlay := testkit.Root(t), map[string]string{}
	edit := func(pattern, after, added string) {
		for _, path := range testkit.Must(filepath.Glob(filepath.Join(root, pattern))) {
			if source := string(testkit.Must(os.ReadFile(path))); strings.Contains(source, after) {
				overlay[path] = testkit.Save(t, "edited.go", []byte(strings.Replace(source, after, after+added, 1)))
				return
			}
		}
		t.Fatalf("no file of %s has %s", pattern, after)
	}
	edit("formats/schema.go", "`column:\"alice_remoteness,null\"`", "\nArea []int32 `column:\"area,since=3\"`")
	edit("pipeline/internal/*/*.go", "c.addTexts(&b.Board)", "\nrepeat(&b.Area, int32(c.Shape.Height()*c.Shape.Width()), c.boards())")

	program := filepath.Join(t.TempDir(), "negative.exe")
	replacements := testkit.Save(t, "overlay.json", testkit.Must(json.Marshal(map[string]any{"Replace": overlay})))
	command(t, "go", "build", "-overlay", replacements, "-o", program, "negative/cmd/negative")
	return program
}

func command(t *testing.T, name string, args ...string) {
	t.Helper()
	if output, err := exec.CommandContext(t.Context(), name, args...).CombinedOutput(); err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, output)
	}
}

func TestReleasedDatasetUnderALaterSchema(t *testing.T) {
	testkit.OnlyLong(t) // it builds the program again
	program := laterProgram(t)
	dir, larger := releasedDataset(t)
	for range 2 {
		command(t, program, "verify", "--full", dir)
		command(t, program, "check", "--data", dir, "wins_first(x) == (outcome(x) in ['L', 'N'])")
		command(t, program, "solve", "--data", dir, "ABA")
		command(t, program, "run", larger, "--out", dir)
	}
	readersAgree(t, dir, allTables)

	var printed []string
	python(t, dir, []example{{Language: "python", Code: `
import duckdb, pandas
boards = pandas.read_parquet("boards")
print(len(boards), (boards.area == boards.height * boards.width).sum())
print(*duckdb.sql("SELECT count(*), count_if(area = height * width) FROM 'boards/*.parquet'").fetchone())
`}}, &printed, "examples.py")
	if want := "542 542 542 542"; !sameWords(printed[0], want) { // 510 strips, 16 squares, 8 rings and 8 corners
		t.Errorf("the rows, and those with the right area, are %s; want %s", printed[0], want)
	}
}
