package pipeline_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"negative/internal/formats"
	"negative/retro"
)

// The file has the 2 + 3 + 6 trees of 4 to 6 vertices, numbered otherwise than in their family. The
// shapes are one cycle in two more numberings.
func TestNoTotalCountsAGraphTwice(t *testing.T) {
	const all = "rows_up_to = 0\nvalues_up_to = 6\nlights_out = true\nthree_players = true\n"
	dir := run(t, "[[sweep]]\nfamily = 'trees'\nup_to = 7\n"+all+"[[sweep]]\ngraphs = 'testdata/connected.g6'\n"+all+
		"[[sweep]]\nshapes = ['graph:Cl', 'graph:Cr']\n"+all)
	for page, wants := range map[string][]string{
		"index.md":  {"25 trees of 1 to 7 squares", "128 graphs of 4 to 6 squares", "presses on 153 shapes", "third on 153 shapes"},
		"values.md": {"among 7,950 boards"},
	} {
		text := string(must(os.ReadFile(filepath.Join(dir, "reports", page)))(t))
		for _, want := range wants {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %q:\n%s", page, want, text)
			}
		}
	}
	listed := must(retro.ParseGraphs(string(must(os.ReadFile("testdata/connected.g6"))(t))))(t)
	trees := 0
	for _, row := range rowsOf[formats.CensusRow](t, dir, "census.parquet") {
		if row.Family != "tree" || row.Outcome != "P" || row.Squares != 6 {
			continue
		}
		trees++
		if !slices.Contains(listed, must(retro.ParseShape(row.ShapeName))(t)) {
			t.Errorf("%s is not named as in the file", row.ShapeName)
		}
	}
	if trees != 6 {
		t.Errorf("the census has %d trees of 6 vertices", trees)
	}
	if found := problems(t, dir, false); len(found) > 0 {
		t.Error(found)
	}
}

func TestValuesKeepFamiliesApart(t *testing.T) {
	const more = "rows_up_to = 0\nvalues_up_to = 3\n"
	dir := run(t, strips(3, more)+"[[sweep]]\nfamily = 'trees'\nup_to = 3\n"+more)
	page := string(must(os.ReadFile(filepath.Join(dir, "reports", "values.md")))(t))
	_, page, _ = strings.Cut(page, "### The commonest values of strips")
	ofStrips, ofTrees, _ := strings.Cut(page, "### The commonest values of trees")
	const counted = "| `{2\\|0}` | `1` | `1` | 1 | 7.1% | "
	if !strings.Contains(ofStrips, counted+"`BAB`") || strings.Contains(ofStrips, "graph") || !strings.Contains(ofTrees, counted+"`graph:") {
		t.Errorf("the rankings are\n%s", page)
	}
	rows := rowsOf[formats.ValueRow](t, dir, "values.parquet")
	row := rows[slices.IndexFunc(rows, func(r formats.ValueRow) bool { return r.Value == "{2|0}" })]
	if row.Smallest != "BAB" || row.Boards != 2 {
		t.Errorf("{2|0} has %d boards, of which the smallest is %s", row.Boards, row.Smallest)
	}
}
