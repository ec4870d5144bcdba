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

// Prints whether each CSV file, read as the manual says, is its Parquet twin, and then the table's exact cells.
var csvAgainstParquet = example{Language: "python", Code: `
import pandas as pd
for name in "counterexamples", "table":
    want = pd.read_parquet(name + ".parquet")
    got = pd.read_csv(name + ".csv", escapechar="'", dtype={c: t for c, t in want.dtypes.items()})
    pd.testing.assert_frame_equal(got, want)
got = got.select_dtypes(exclude="float")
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

	misread, marked := regexp.MustCompile(`^([+=@]|-.*[^\d.]|-$|\d+/\d+$)`), map[string]bool{}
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

	of[2] += "_exact"
	want := "squares\t" + strings.Join(of, "\t") + "\tcases\tsmallest\n"
	for _, row := range table.Rows {
		want += fmt.Sprintf("%d\t%s\t%d\t%s\n", row.Squares, strings.NewReplacer("true", "True", "false", "False").Replace(strings.Join(row.Results, "\t")), row.Cases, row.Smallest)
	}
	var printed []string
	if python(t, dir, []example{csvAgainstParquet}, &printed, "examples.py"); printed[0] != want {
		t.Errorf("pandas reads\n%s\nwant\n%s", printed[0], want)
	}
}

// As text, the greatest of these temperatures would be 9/8.
func TestNumbersAreOrderedAsNumbers(t *testing.T) {
	skipIfShort(t)
	dir := t.TempDir()
	for _, name := range []string{"t.csv", "t.parquet"} {
		table := pipeline.Table{Spec: conjecture.Spec{UpTo: 12}, Of: []string{"temperature(x)"}}
		testkit.Must(pipeline.Tabulate(t.Context(), pipeline.Tabulation{Table: table, Out: filepath.Join(dir, name)}, pipeline.Options{}))
	}
	var printed []string
	python(t, dir, []example{{Language: "python", Code: `
import duckdb, pandas as pd, polars as pl
for table in pd.read_csv("t.csv"), pd.read_parquet("t.parquet"), pl.read_csv("t.csv"), pl.read_parquet("t.parquet"):
    print(table["temperature(x)"].max())
for file in "t.csv", "t.parquet":
    print(*duckdb.sql(f"""SELECT max("temperature(x)"), arg_max("temperature(x)_exact", "temperature(x)") FROM '{file}'""").fetchone())
`}}, &printed, "examples.py")
	if want := "1.5 1.5 1.5 1.5 1.5 '3/2 1.5 3/2"; !sameWords(printed[0], want) {
		t.Errorf("the greatest are %s, want %s", printed[0], want)
	}
}

// A join on a column of CSV keeps every row or, if its guard is not undone, none.
func TestCSVJoinsWholeOrNotAtAll(t *testing.T) {
	skipIfShort(t)
	dir := t.TempDir()
	for _, over := range []string{"strips", "polyominoes"} {
		for _, ending := range []string{".csv", ".parquet"} {
			spec := conjecture.Spec{Over: over, UpTo: 4}
			table := pipeline.Table{Spec: spec, Of: []string{"x", "value(x)", "mean(x)", "number(x) * 2 ** 46"}}
			asked := pipeline.Tabulation{Table: table, Out: filepath.Join(dir, over+"-table"+ending)}
			testkit.Must(pipeline.Tabulate(t.Context(), asked, pipeline.Options{}))
			spec.Claim = "wins_first(x)"
			question := pipeline.Question{Spec: spec, Counterexamples: filepath.Join(dir, over+"-failures"+ending)}
			testkit.Must(pipeline.Check(t.Context(), question, pipeline.Options{}))
		}
	}
	var printed []string
	python(t, dir, []example{{Language: "python", Code: `
import duckdb, polars as pl
for name in "strips-table", "strips-failures", "polyominoes-table", "polyominoes-failures":
    csv, parquet = pl.read_csv(name + ".csv"), pl.read_parquet(name + ".parquet")
    print(name + ":")
    for column in csv.columns:
        def joined(key):
            return duckdb.sql(f"""SELECT count(*) FROM '{name}.csv' WHERE {key} IN (SELECT "{column}"::TEXT FROM '{name}.parquet')""").fetchone()[0]
        assert joined(f"""ltrim("{column}"::TEXT, '''')""") == len(csv), column
        if joined(f'"{column}"::TEXT') == len(csv):
            assert csv[column].cast(parquet[column].dtype).equals(parquet[column]), column
        else:
            assert joined(f'"{column}"::TEXT') == 0, column
            assert csv[column].str.strip_prefix("'").cast(parquet[column].dtype).equals(parquet[column]), column
            print(column)
`}}, &printed, "examples.py")
	want := `strips-table: value(x) mean(x)_exact number(x) * 2 ** 46
		strips-failures:
		polyominoes-table: x value(x) mean(x)_exact number(x) * 2 ** 46 smallest
		polyominoes-failures: shape_name board`
	if !sameWords(printed[0], want) {
		t.Errorf("the guarded columns are\n%s\nwant\n%s", printed[0], want)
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
of = ['value(concat(x, "AB"))', 'count(x, "A") - n', 'wins_first(x)', 'mean(x)']
up_to = 3`)))
	config.Output = t.TempDir()
	testkit.Must(pipeline.Run(t.Context(), config, pipeline.Options{}))
	dir := t.TempDir()
	testkit.Check(t, os.CopyFS(dir, os.DirFS(filepath.Join(config.Output, "tabulations"))))
	testkit.Check(t, os.CopyFS(filepath.Join(dir, "arrow"), os.DirFS(filepath.Join(config.Output, "arrow", "tabulations"))))
	readersAgree(t, dir, "table-1")
}
