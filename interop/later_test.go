package interop

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"negative/internal/testkit"
)

// laterProgram builds the program as a later release might be, by the steps that CONTRIBUTING.md gives.
func laterProgram(t *testing.T) string {
	root, overlay := testkit.Root(t), map[string]string{}
	edit := func(file, after, added string) {
		path := filepath.Join(root, file)
		source := string(testkit.Must(os.ReadFile(cmp.Or(overlay[path], path))))
		if !strings.Contains(source, after) {
			t.Fatalf("%s does not have %s", file, after)
		}
		overlay[path] = testkit.Save(t, "edited.go", []byte(strings.Replace(source, after, after+added, 1)))
	}

	// A column takes two lines.
	edit("internal/formats/schema.go", "`column:\"bidding_float\" since:\"3\"`", "\nArea []int32 `column:\"area\" since:\"4\"`")
	edit("pipeline/internal/rows/boards.go", "c.addTexts(&b.Board)", "\nrepeat(&b.Area, int32(c.Shape.Height()*c.Shape.Width()), c.boards())")

	// A kind of table takes four files: for its name, its definition, its key and its column.
	edit("retro/tables.go", `Kind[[]uint32] = "bidding"`, "\nWhites Kind[[]uint8] = `whites`")
	overlay[filepath.Join(root, "pipeline/internal/kinds/whites.go")] = filepath.Join(root, "interop/testdata/whites.go")
	edit("pipeline/internal/config/sweep.go", "toml:\"bidding\"`", "\nWhites bool `json:\"whites,omitempty\" toml:\"whites\"`")
	edit("internal/formats/schema.go", "`column:\"area\" since:\"4\"`", "\nWhites []int32 `column:\"whites\" since:\"4\"`")

	program := filepath.Join(t.TempDir(), "negative.exe")
	replacements := testkit.Save(t, "overlay.json", testkit.Must(json.Marshal(map[string]any{"Replace": overlay})))
	command(t, "go", "build", "-overlay", replacements, "-o", program, "negative/cmd/negative")
	return program
}

func command(t *testing.T, name string, args ...string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, output)
	}
	return string(output)
}

func TestLaterRelease(t *testing.T) {
	testkit.OnlyLong(t) // it builds the program again
	program := laterProgram(t)
	t.Run("opens a released dataset", func(t *testing.T) { opensReleasedDataset(t, program) })
	t.Run("sweeps its new kind of table", func(t *testing.T) { sweepsItsNewKind(t, program) })
}

func opensReleasedDataset(t *testing.T, program string) {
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

func sweepsItsNewKind(t *testing.T, program string) {
	dir, config := t.TempDir(), testkit.Save(t, "whites.toml", []byte("[[sweep]]\nfamily = 'strips'\nup_to = 6\nwhites = true"))
	if plan := command(t, program, "plan", config, "--out", dir); !strings.Contains(plan, "white squares of strips") {
		t.Errorf("the plan does not price it:\n%s", plan)
	}
	command(t, program, "run", config, "--out", dir)
	table := filepath.Join("tables", "partisan-strip-05.whites")
	testkit.Check(t, os.Truncate(filepath.Join(dir, table), 9))
	if found, err := exec.CommandContext(t.Context(), program, "verify", dir).CombinedOutput(); err == nil || !strings.Contains(string(found), filepath.Base(table)) {
		t.Errorf("verify misses the damage:\n%s", found)
	}
	command(t, program, "run", config, "--out", dir)
	command(t, program, "verify", "--full", dir)

	var printed []string
	python(t, dir, []example{{Language: "python", Code: `
import pandas
boards = pandas.read_parquet("boards")
print(len(boards), (boards.whites == boards.board.str.count("B")).sum())
`}}, &printed, "examples.py")
	if want := "126 126"; !sameWords(printed[0], want) {
		t.Errorf("the rows, and those with the right count, are %s; want %s", printed[0], want)
	}
}
