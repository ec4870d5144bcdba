package interop

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"negative/internal/testkit"
	"negative/pipeline"
)

// An example is a block of code in the docs, with the text block that follows it, if one does.
type example struct {
	Language, Code string
	shown          string
}

// The views must not take a table of the same name from the current folder.
var viewsBesideOtherFiles = example{"python", `
db.execute("COPY (SELECT 'other' AS rules) TO 'census.parquet'")
print(db.sql("SELECT min(rules) FROM census").fetchone()[0])
`, "impartial"}

var viewsFromWithin = example{"python", `
import os
os.chdir("out/cookbook")
db = duckdb.connect()
db.execute(Path("views.sql").read_text())
views = db.sql("SELECT view_name FROM duckdb_views() WHERE NOT internal ORDER BY 1").fetchall()
print(*[name for name, in views if db.sql(f"FROM {name} LIMIT 1").fetchone()])
`, "boards census coverage game_values lights_out moves strips verdicts"}

// Each macro must agree with the same work done on letters, up to the 62 squares that a number holds.
var macrosOnLongStrips = example{"sql", `
SELECT count(*) AS agree FROM (SELECT left(repeat('AABAB', 12), n::INT) AS s, strip_number(s) AS x FROM range(61) t(n))
WHERE strip_letters(x) = s AND strip_squares(x) = length(s)
  AND strip_letters(append_squares(x, 'BA')) = s || 'BA' AND strip_letters(prepend_squares(x, 'ba')) = 'BA' || s
  AND strip_letters(reverse_squares(x)) = reverse(s) AND strip_letters(swap_colours(x)) = translate(s, 'AB', 'BA')
`, "agree 61"}

var fence = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")

func examplesOf(t *testing.T, page string) (examples []example) {
	text, err := os.ReadFile(filepath.Join(testkit.Root(t), "docs", page))
	testkit.Check(t, err)
	for _, block := range fence.FindAllStringSubmatch(strings.ReplaceAll(string(text), "\r\n", "\n"), -1) {
		if block[1] == "text" {
			examples[len(examples)-1].shown = block[2]
		} else {
			examples = append(examples, example{Language: block[1], Code: block[2]})
		}
	}
	return examples
}

func sameWords(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }

// TestFreshDataset runs the cookbook's config, and then reads the result as a user would.
func TestFreshDataset(t *testing.T) {
	skipIfShort(t)
	examples := slices.Concat(examplesOf(t, "cookbook.md"), examplesOf(t, "dataset.md"), examplesOf(t, "python.md"))
	examples = slices.DeleteFunc(examples, func(e example) bool { return e.Language == "sh" })
	examples = append(examples, viewsBesideOtherFiles, viewsFromWithin, macrosOnLongStrips)
	config, err := pipeline.ReadConfig("cookbook.toml", strings.NewReader(examples[0].Code))
	testkit.Check(t, err)
	home := filepath.Join(t.TempDir(), "Zoë's sweeps")
	config.Output = filepath.Join(home, config.Output)
	_, err = pipeline.Run(t.Context(), config, pipeline.Options{})
	testkit.Check(t, err)

	t.Run("readers", func(t *testing.T) {
		readersAgree(t, config.Output, allTables)
	})
	t.Run("docs", func(t *testing.T) {
		program := filepath.Join(t.TempDir(), "negative")
		command(t, "go", "build", "-o", program, "negative/cmd/negative")
		t.Setenv("NEGATIVE_PROGRAM", program)
		t.Setenv("PYTHONPATH", filepath.Join(testkit.Root(t), "interop", "python"))
		var printed []string
		python(t, home, examples[1:], &printed, "examples.py")
		answers := map[string]int{}
		for i, e := range examples[1:] {
			if !sameWords(printed[i], e.shown) {
				t.Errorf("%s\nprints\n%s\nbut the page shows\n%s", e.Code, printed[i], e.shown)
			}
			if sameWords(printed[i], knownCounterexamples(t, 12)) {
				answers[e.Language]++
			}
		}
		if answers["sql"] != 1 || answers["python"] != 1 {
			t.Errorf("an example in each language should find the known counterexamples; those that do: %v", answers)
		}
	})
}

// knownCounterexamples returns what separate programs found for Gizogin's first claim.
func knownCounterexamples(t *testing.T, upTo int64) string {
	words := []string{"squares", "counterexamples", "smallest"}
	for _, row := range testkit.Known(t, "extension") {
		if row["hypothesis"] == "first" && row.Int(t, "squares") <= upTo && row.Int(t, "counterexamples") > 0 {
			words = append(words, row["squares"], row["counterexamples"], row["smallest"])
		}
	}
	return strings.Join(words, " ")
}
