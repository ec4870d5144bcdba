package pipeline_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"negative/internal/formats"
	"negative/internal/oracle"
	"negative/internal/testkit"
	"negative/pipeline"
	"negative/reports/conjecture"
	"negative/retro"
)

// censusOf runs a config, and adds up its census by rules, a name for some shapes, and outcome.
func censusOf(t *testing.T, text string, name func(formats.CensusRow) string) map[string]int64 {
	boards := map[string]int64{}
	for _, row := range rowsOf[formats.CensusRow](t, run(t, text), "census.parquet") {
		boards[row.Rules+" "+name(row)+" "+row.Outcome] += row.Boards
	}
	return boards
}

// The file holds the connected graphs of 4 to 6 vertices, as nauty's geng writes them.
func TestCensusOfGraphsIsKnown(t *testing.T) {
	var trees, graphs, named strings.Builder
	rows := testkit.Known(t, "graphs")
	for _, rules := range retro.AllRules() {
		sweep := fmt.Sprintf("[[sweep]]\nrules = %q\nrows_up_to = 0\n", rules)
		trees.WriteString(sweep + "family = 'trees'\nup_to = 9\n")
		graphs.WriteString(sweep + "graphs = 'testdata/connected.g6'\n")
		named.WriteString(sweep + "shapes = [")
		for _, row := range rows {
			if row["rules"] == rules.String() && !strings.Contains(row["shapes"], " ") {
				fmt.Fprintf(&named, "%q,", row["shapes"])
			}
		}
		named.WriteString("]\n")
	}
	got := map[string]map[string]int64{
		"trees":  censusOf(t, trees.String(), func(r formats.CensusRow) string { return fmt.Sprint("trees ", r.Squares) }),
		"graphs": censusOf(t, graphs.String(), func(r formats.CensusRow) string { return fmt.Sprint("graphs ", r.Squares) }),
		"":       censusOf(t, named.String(), func(r formats.CensusRow) string { return r.ShapeName }),
	}
	for _, row := range rows {
		many, _, found := strings.Cut(row["shapes"], " ")
		if !found {
			many = ""
		}
		for _, outcome := range []string{"L", "R", "N", "P"} {
			if key := row["rules"] + " " + row["shapes"] + " " + outcome; got[many][key] != row.Int(t, outcome) {
				t.Errorf("%s: %d boards, want %s", key, got[many][key], row[outcome])
			}
		}
	}
}

func TestShuffledGraphsHaveTheCensusOfTheirShapes(t *testing.T) {
	random, text, twins := rand.New(rand.NewPCG(1, 9)), "[[sweep]]\nrows_up_to = 0\nshapes = [", map[string]string{}
	for _, name := range []string{"1x13", "ring12", "3x4", "torus3x4", "cylinder4x3", "king2x6"} {
		neighbours := must(retro.ParseShape(name))(t).Neighbours()
		to, shuffled := random.Perm(len(neighbours)), make([][]int, len(neighbours))
		for v, around := range neighbours {
			for _, w := range around {
				shuffled[to[v]] = append(shuffled[to[v]], to[w])
			}
		}
		twins[name] = oracle.GraphShape(shuffled).Name()
		text += fmt.Sprintf("%q, %q, ", name, twins[name])
	}
	census := censusOf(t, text+"]", func(r formats.CensusRow) string { return r.ShapeName })
	for name, twin := range twins {
		for _, o := range []string{" L", " R", " N", " P"} {
			if got, want := census["partisan "+twin+o], census["partisan "+name+o]; got != want || want == 0 && o == " N" {
				t.Errorf("%s has %d boards of%s, and %s has %d", twin, got, o, name, want)
			}
		}
	}
}

func TestDatasetOfGraphsStandsAlone(t *testing.T) {
	folder := t.TempDir()
	file, dir := filepath.Join(folder, "some.g6"), filepath.Join(folder, "out")
	text := "[[sweep]]\ngraphs = 'some.g6'\nvalues_up_to = 5\nmoves = true\nlights_out = true\nremoteness = true\n" +
		"[[conjecture]]\nover = 'some.g6'\nclaim = 'outcome(x) != \"P\"'\n"
	runWith := func(graphs string) conjecture.Verdict {
		check(t, os.WriteFile(file, []byte(graphs), 0o600))
		c := must(pipeline.ReadConfig(filepath.Join(folder, "test.toml"), strings.NewReader(text)))(t)
		c.Output = dir
		check(t, os.Remove(file))
		return must(pipeline.Run(t.Context(), c, pipeline.Options{}))(t).Verdicts[0]
	}
	// Two differ only in case, two have A and B in their names, and one is in two parts.
	if v := runWith("CA\nCa\nDB{\nC`\nC|\nC\\\n"); v.Tested != 5*16+32 || v.Spec.Files != nil {
		t.Errorf("%d boards were tested, with the files %q", v.Tested, v.Spec.Files)
	}
	want := runWith("D~{\nCA\n")
	if want.Tested != 16+32 {
		t.Errorf("%d boards were tested once the file had changed", want.Tested)
	}
	check(t, os.Remove(filepath.Join(dir, "tables", "partisan-graph-04.outcomes")))
	must(pipeline.Run(t.Context(), must(pipeline.LoadConfig(dir))(t), pipeline.Options{}))(t)
	if found := problems(t, dir, true); len(found) > 0 {
		t.Error(found)
	}
	for over, boards := range map[string]int64{"some.g6": want.Tested, "graphs": 5*16 + 2*32} {
		question := pipeline.Question{Spec: conjecture.Spec{Over: over, Claim: "wins_first(x) || !wins_second(swap(x)) || lowest(x)"}, Data: dir}
		if v := must(pipeline.Check(t.Context(), question, pipeline.Options{}))(t); v.Tested != boards {
			t.Errorf("over %s: %d boards, want %d", over, v.Tested, boards)
		}
	}
}
