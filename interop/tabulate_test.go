package interop

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"negative/internal/testkit"
	"negative/pipeline"
	"negative/reports/conjecture"
)

// Prints whether each CSV file, read as the manual says, is its Parquet twin, and then the table's cells.
var csvAgainstParquet = example{Language: "python", Code: `
import pandas as pd
for name in "counterexamples", "table":
    want = pd.read_parquet(name + ".parquet")
    got = pd.read_csv(name + ".csv", escapechar="'", dtype={c: t for c, t in want.dtypes.items()})
    pd.testing.assert_frame_equal(got, want)
print(*got.columns, sep="\t")
for row in got.itertuples(index=False):
    print(*row, sep="\t")
`}

func TestSpreadsheetTextStaysText(t *testing.T) {
	skipIfShort(t)
	dir, spec := t.TempDir(), conjecture.Spec{Over: "polyominoes", UpTo: 5}
	of := []string{"x", "-value(x)", `temperature(x) // it's "hot", or not`, `count(x, "A") - 2`, "wins_first(x)"}
	var table conjecture.Table
	for _, ending := range []string{".csv", ".parquet"} {
		asked := pipeline.Tabulation{Table: pipeline.Table{Spec: spec, Of: of}, Out: filepath.Join(dir, "table"+ending)}
		table = testkit.Must(pipeline.Tabulate(t.Context(), asked, pipeline.Options{}))
		question := pipeline.Question{Spec: spec, Counterexamples: filepath.Join(dir, "counterexamples"+ending)}
		question.Spec.Claim = "wins_first(x)"
		testkit.Must(pipeline.Check(t.Context(), question, pipeline.Options{}))
	}

	misread, marked := regexp.MustCompile(`^([+=@]|-.*\D|-$|\d+/\d+$)`), map[string]bool{}
	for _, name := range []string{"table.csv", "counterexamples.csv"} {
		lines := testkit.Must(csv.NewReader(strings.NewReader(string(testkit.Must(os.ReadFile(filepath.Join(dir, name)))))).ReadAll())
		for _, cell := range slices.Concat(lines...) {
			if marked[cell[:min(len(cell), 2)]] = true; misread.MatchString(cell) {
				t.Errorf("a spreadsheet would misread %q in %s", cell, name)
			}
		}
	}
	if !marked["'-"] || !marked["'+"] || !marked["'1"] {
		t.Errorf("the cells start with only %v", marked)
	}

	want := "squares\t" + strings.Join(of, "\t") + "\tcases\tsmallest\n"
	for _, row := range table.Rows {
		want += fmt.Sprintf("%d\t%s\t%d\t%s\n", row.Squares, strings.NewReplacer("true", "True", "false", "False").Replace(strings.Join(row.Results, "\t")), row.Cases, row.Smallest)
	}
	var printed []string
	if python(t, dir, []example{csvAgainstParquet}, &printed, "examples.py"); printed[0] != want {
		t.Errorf("pandas reads\n%s\nwant\n%s", printed[0], want)
	}
}

// TestTabulateManual runs the page's config, and then its examples.
func TestTabulateManual(t *testing.T) {
	skipIfShort(t)
	examples := slices.DeleteFunc(examplesOf(t, "tabulate.md"), func(e example) bool { return e.Language == "sh" })
	home, config := t.TempDir(), testkit.Must(pipeline.ReadConfig("tables.toml", strings.NewReader(examples[0].Code)))
	config.Output = filepath.Join(home, config.Output)
	testkit.Must(pipeline.Run(t.Context(), config, pipeline.Options{}))
	var printed []string
	python(t, home, examples[1:], &printed, "examples.py")
	for i, e := range examples[1:] {
		if !sameWords(printed[i], e.shown) {
			t.Errorf("%s\nprints\n%s\nbut the page shows\n%s", e.Code, printed[i], e.shown)
		}
	}
}

func TestEveryReaderReadsATabulation(t *testing.T) {
	skipIfShort(t)
	config := testkit.Must(pipeline.ReadConfig("t.toml", strings.NewReader(`formats = ["arrow"]
[[table]]
of = ['value(concat(x, "AB"))', 'count(x, "A") - n', 'wins_first(x)']
up_to = 3`)))
	config.Output = t.TempDir()
	testkit.Must(pipeline.Run(t.Context(), config, pipeline.Options{}))
	dir := t.TempDir()
	testkit.Check(t, os.CopyFS(dir, os.DirFS(filepath.Join(config.Output, "tabulations"))))
	testkit.Check(t, os.CopyFS(filepath.Join(dir, "arrow"), os.DirFS(filepath.Join(config.Output, "arrow", "tabulations"))))
	readersAgree(t, dir, "table-1")
}
