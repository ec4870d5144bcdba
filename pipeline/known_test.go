package pipeline_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"negative/internal/formats"
	"negative/internal/testkit"
	"negative/retro"
)

func TestCensusIsKnown(t *testing.T) {
	var text strings.Builder
	want := map[string]int64{}
	for _, row := range testkit.Known(t, "census") {
		if must(retro.ParseShape(row["shape"]))(t).Squares() > testkit.Sized(12, 20, 28) {
			continue
		}
		fmt.Fprintf(&text, "[[sweep]]\nshapes = [%q]\nrules = %q\nrows_up_to = 0\n", row["shape"], row["rules"])
		for _, outcome := range []string{"L", "R", "N", "P"} {
			want[row["rules"]+" "+row["shape"]+" "+outcome] = row.Int(t, outcome)
		}
	}
	census := rowsOf[formats.CensusRow](t, run(t, text.String()), "census.parquet")
	if len(census) != len(want) {
		t.Errorf("the census has %d rows, want %d", len(census), len(want))
	}
	for _, row := range census {
		if key := row.Rules + " " + row.ShapeName + " " + row.Outcome; row.Boards != want[key] {
			t.Errorf("%s: %d boards, want %d", key, row.Boards, want[key])
		}
	}
}

func TestVerdictsAreKnown(t *testing.T) {
	longest := testkit.Sized(14, 14, 28)
	dir := run(t, strips(longest+2, "rows_up_to = 0")+extensionFirst+
		fmt.Sprintf(extension, "second", "wins_second(x)")+fmt.Sprintf(extension, "both", `outcome(x) == "L"`))
	got := map[string]string{}
	for _, row := range rowsOf[formats.VerdictRow](t, dir, "verdicts.parquet") {
		got[fmt.Sprint(row.Conjecture, row.Squares)] = fmt.Sprint(row.Tested, row.Counterexamples, row.Undecided, " ", cmp.Or(row.Smallest, "-"))
	}
	if len(got) != 3*longest {
		t.Errorf("%d verdicts by size, want %d", len(got), 3*longest)
	}
	for _, row := range testkit.Known(t, "extension") {
		key, want := row["hypothesis"]+row["squares"], row["tested"]+" "+row["counterexamples"]+" 0 "+row["smallest"]
		if row.Int(t, "squares") <= int64(longest) && got[key] != want {
			t.Errorf("%s: %s, want %s", key, got[key], want)
		}
	}
}

func TestValuesAreKnown(t *testing.T) {
	dir := run(t, strips(9, "values_up_to = 9")+"[[sweep]]\nfamily = 'rectangles'\nup_to = 9\nvalues_up_to = 9")
	valueOf, boardsOf := map[string]string{}, map[string]int64{}
	for _, path := range must(filepath.Glob(filepath.Join(dir, "boards", "*")))(t) {
		reader := must(formats.OpenBatches[formats.Boards](path))(t)
		var batch formats.Boards
		for i := range must(reader.Read(&batch, 1<<10))(t) {
			valueOf[batch.Board.At(i)] = batch.Value.At(i)
			boardsOf[batch.Value.At(i)]++
		}
		check(t, reader.Close())
	}
	described := map[string]string{}
	for _, v := range rowsOf[formats.ValueRow](t, dir, "values.parquet") {
		described[v.Value] = fmt.Sprintln(v.Outcome, v.Value, v.LeftStop, v.RightStop, v.Mean, v.Temperature, v.Reduced, cmp.Or(v.AtomicWeight, "-"), v.Birthday)
		if v.Boards != boardsOf[v.Value] || valueOf[v.Smallest] != v.Value {
			t.Errorf("%s has %d boards from %s; the rows give it %d", v.Value, v.Boards, v.Smallest, boardsOf[v.Value])
		}
	}
	for _, r := range testkit.Known(t, "values") {
		want := fmt.Sprintln(r["outcome"], r["value"], r["left_stop"], r["right_stop"], r["mean"], r["temperature"], r["reduced"], r["atomic_weight"], r["birthday"])
		if got := described[valueOf[r["board"]]]; got != want {
			t.Errorf("%s:\n got %swant %s", r["board"], got, want)
		}
	}
}

func TestLightsOutIsKnown(t *testing.T) {
	dir := run(t, strips(8, "lights_out = true\nrows_up_to = 0")+"[[sweep]]\nfamily = 'rectangles'\nup_to = 16\nlights_out = true\nrows_up_to = 0")
	page := strings.NewReplacer(",", "", " ", "", "`", "").Replace(string(must(os.ReadFile(filepath.Join(dir, "reports", "lights-out.md")))(t)))
	for _, r := range testkit.Known(t, "lights-out") {
		boards := fmt.Sprint(1 << must(retro.ParseShape(r["shape"]))(t).Squares())
		line := strings.Join([]string{"\n", r["shape"], boards, r["solvable"], r["most_presses"], r["white_solvable"], r["most_white_presses"], r["longer"], "\n"}, "|")
		if r["shape"] != "5x5" && !strings.Contains(page, line) {
			t.Errorf("the report lacks the line %q", line)
		}
	}
}
