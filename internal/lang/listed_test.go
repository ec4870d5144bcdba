package lang

import (
	"compress/gzip"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"negative/internal/solver/search"
	"negative/internal/testkit"
	"negative/retro"
)

// tableOf tabulates some expressions, with no solved table.
func tableOf(t *testing.T, spec Spec, workers int, of ...string) Table {
	t.Helper()
	q := testkit.Must(compileTable(spec, of, nil))
	if !q.Bounded() {
		q = testkit.Must(q.OnAllShapes())
	}
	return testkit.Must(tabulate(q, testkit.Must(q.Count(t.Context(), nil, testkit.Must(q.Units()), Options{Workers: workers}))))
}

// casesByResult adds up the cases of a table by its first result.
func casesByResult(table Table) map[string]int64 {
	cases := map[string]int64{}
	for _, row := range table.Rows {
		cases[row.Results[0]] += row.Cases
	}
	return cases
}

// casesOf returns all the cases of a range, in order.
func casesOf(t *testing.T, q *Question) (cases []string) {
	t.Helper()
	options := Options{Workers: 3, Counterexample: func(c Case) error {
		cases = append(cases, strings.TrimPrefix(q.bindings(c).String(), "x = "))
		return nil
	}}
	testkit.Must(q.Count(t.Context(), nil, testkit.Must(q.Units()), options))
	return cases
}

const evenDegree = "degree(x, #) % 2 == 0"

func TestKnownOutcomesOfOneColouring(t *testing.T) {
	file := testkit.Must(os.Open(filepath.Join(testkit.Root(t), "testdata", "known", "connected8.g6.gz")))
	defer file.Close()
	eight := string(testkit.Must(io.ReadAll(testkit.Must(gzip.NewReader(file)))))
	ranges := map[string]Spec{
		"graphs 8": {Over: "8.g6", Files: map[string]string{"8.g6": eight}},
		"trees 12": {Over: "trees", From: 12, UpTo: 12},
	}
	if testkit.Long() {
		ranges["trees 16"] = Spec{Over: "trees", From: 16, UpTo: 16}
	}
	checked := 0
	for _, row := range testkit.Known(t, "one-colouring") {
		spec, listed := ranges[row["shapes"]]
		if !listed { // the benchmarks have those, since they need nauty
			continue
		}
		checked++
		spec.Colouring = map[string]string{"all-A": "true", "even-degree": evenDegree}[row["colouring"]]
		got := casesByResult(tableOf(t, spec, 2, "outcome(x)"))
		for _, outcome := range []string{"L", "R", "N", "P"} {
			if got[outcome] != row.Int(t, outcome) {
				t.Errorf("%v: got %v", row, got)
			}
		}
	}
	if checked != 2*len(ranges) {
		t.Errorf("only %d rows were checked", checked)
	}
}

// A colouring has the cases that a hypothesis picks from all the colourings.
func TestAColouringIsOneOfAllTheColourings(t *testing.T) {
	for _, over := range []string{"strips", "polyominoes", "trees", "kings", "#-#/###"} {
		for _, rules := range retro.AllRules() {
			const rule = "(# + degree(x, #)) % 3 != 0"
			spec := Spec{Over: over, Rules: rules.String(), From: 2, UpTo: 6}
			one, all := spec, spec
			one.Colouring, all.Given = rule, fmt.Sprintf(`all(occupied(x), (at(x, #) == "A") == (%s))`, rule)
			got, want := tableOf(t, one, 2, "x", "outcome(x)"), tableOf(t, all, 2, "x", "outcome(x)")
			if len(got.Rows) == 0 || !reflect.DeepEqual(got.Rows, want.Rows) {
				t.Errorf("%s, %s:\n%v, want\n%v", over, rules, got.Rows, want.Rows)
			}
		}
	}
}

func TestTheCasesOfAListedRange(t *testing.T) {
	long := strings.Repeat("AB", 35)
	boards := map[string]string{"f": "board\nBBA\nring:AAB\n" + long + "\n-A\nBBA\nAB/BB\nAA/BA\n", "g": "board\nBA/AA\nB\n"}
	for _, c := range []struct {
		spec    Spec
		ordered bool
		want    string
	}{
		{Spec{Over: "f", UpTo: 70}, false, "A; BBA; ring:AAB; BBA; AB/BB; AA/BA; " + long},
		{Spec{Over: "f", UpTo: 70}, true, "BBA; ring:AAB; " + long + "; A; BBA; AB/BB; AA/BA"},
		{Spec{Over: "f", From: 3, UpTo: 3}, true, "BBA; ring:AAB; BBA"},
		{Spec{Over: "f", YOver: "g", From: 4, UpTo: 4, Given: `squares(x + y) == 8`}, false, "AB/BB, y = BA/AA; AA/BA, y = BA/AA"},
		{Spec{Colouring: "# % 2 == 0", From: 70, UpTo: 71}, false, long + "; " + long + "A"},
		{Spec{Colouring: "# < n", From: 2, UpTo: 2}, false, "AB, n = 1; AA, n = 2"},
		{Spec{From: 2, UpTo: 2}, false, "AA; AB; BA; BB"},
	} {
		c.spec.Claim, c.spec.Files = "squares(x) < 0", boards
		q := testkit.Must(compile(c.spec, nil))
		if c.ordered {
			q = q.InFileOrder()
		}
		if got := strings.Join(casesOf(t, q), "; "); got != c.want {
			t.Errorf("%+v has %s, want %s", c.spec, got, c.want)
		}
	}
}

// The boards of a file read the tables of their shapes, however they are turned.
func TestAFileOfBoardsAgreesWithMinimax(t *testing.T) {
	var boards []retro.Board
	for _, outline := range []string{"AAAAA", "AA/AA/AA", "AAA/AAA", "-A/AA/A-", "AA-AAA", "ring:AAAAA", "ring:AA-AAA", "graph:D~{:AAAAA", "ring:AAA+AA/A-"} {
		shape := retro.MustParseBoard(outline).Shape()
		for colouring := range uint64(1) << shape.Squares() {
			boards = append(boards, shape.Board(colouring))
		}
	}
	text, minimax := "board\n", retro.NewMinimax(retro.Partisan)
	var want []string
	for _, b := range boards {
		text += b.String() + "\n"
		if minimax.WinsFirst(b, retro.Alice) {
			want = append(want, b.Trim().String())
		}
	}
	q := testkit.Must(compile(Spec{Claim: "!wins_first(x)", Over: "f", UpTo: 6, Files: map[string]string{"f": text}}, nil)).InFileOrder()
	for _, tables := range []retro.Tables{nil, solve(Need{retro.Partisan, retro.Polyomino, 6, Outcomes}, Need{retro.Partisan, retro.Ring, 6, Outcomes})} {
		var got []string
		found := func(c Case) error {
			got = append(got, c.X.String())
			return nil
		}
		testkit.Must(q.Count(t.Context(), tables, testkit.Must(q.Units()), Options{Counterexample: found}))
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestASampleDependsOnlyOnItsSeed(t *testing.T) {
	draw := func(spec Spec) []string {
		spec.Claim = "squares(x) < 0"
		return casesOf(t, testkit.Must(compile(spec, nil)))
	}
	// Published samples must stay the same, on every machine and in every version.
	for _, c := range []struct {
		want string
		spec Spec
	}{
		{"AAAABBABB; BBBABAAAA; ABBBAAABAA; BBBBBAAABB", Spec{From: 9, UpTo: 10, Sample: 2}},
		{"BABAABBBABBBBABBBBAABBABBABAAABBBBAAABABAAAAABABBAABABAABBAAABAB", Spec{From: 64, UpTo: 64, Sample: 1, Seed: -7}},
		{"BA/BB, y = AB/AB, n = 1; BA/BA, y = BAAB, n = 1", Spec{Over: "polyominoes", From: 4, UpTo: 4, Sample: 2, Given: "squares(y) + n > 0"}},
	} {
		if got := strings.Join(draw(c.spec), "; "); got != c.want {
			t.Errorf("%+v has %s, want %s", c.spec, got, c.want)
		}
	}
	few, many := draw(Spec{From: 30, UpTo: 30, Sample: 5}), draw(Spec{From: 29, UpTo: 30, Sample: 50})
	if !slices.Equal(few, many[50:55]) || slices.Equal(few, draw(Spec{From: 30, UpTo: 30, Sample: 5, Seed: 1})) {
		t.Errorf("a sample of 5 is %v, and one of 50 starts with %v", few, many[50:55])
	}
}

func TestASampleIsEven(t *testing.T) {
	const drawn = 20_000
	for _, c := range []struct {
		spec Spec
		of   []string
	}{
		{Spec{Over: "polyominoes", From: 4, UpTo: 4}, []string{"x"}},
		{Spec{Over: "trees", From: 7, UpTo: 7, Colouring: evenDegree}, []string{"x"}},
		{Spec{From: 1, UpTo: 1, YOver: "rings", YUpTo: 5, NFrom: new(-1)}, []string{"x", "y", "n"}},
		{Spec{Over: "f", From: 2, UpTo: 2, Files: map[string]string{"f": "board\nAB\nA\nAB\nB/B\n"}}, []string{"x", "y"}},
	} {
		whole := tableOf(t, c.spec, 1, c.of...)
		c.spec.Sample = drawn
		sample := tableOf(t, c.spec, 2, c.of...)
		if len(sample.Rows) != len(whole.Rows) {
			t.Fatalf("%+v has %d results, of %d", c.spec, len(sample.Rows), len(whole.Rows))
		}
		for i, row := range whole.Rows {
			share := float64(row.Cases) / float64(whole.BySize[0].Tested)
			if got := sample.Rows[i].Share.Share; math.Abs(got-share) > 4.5*math.Sqrt(share*(1-share)/drawn) {
				t.Errorf("%v has a share of %v, want %v", row.Results, got, share)
			}
		}
	}
}

func TestSharesAllowForUndecidedCases(t *testing.T) {
	if low, high := wilson(81, 263); math.Abs(low-0.2553) > 5e-5 || math.Abs(high-0.3662) > 5e-5 {
		t.Errorf("81 of 263 give %v to %v", low, high)
	}
	// Half the cases are undecided, and the others are all true.
	table := tableOf(t, Spec{From: 70, UpTo: 70, Sample: 1000}, 2, `1 % count(x[:1], "A") == 0`)
	row, undecided := table.Rows[0], table.BySize[0].Undecided
	if len(table.Rows) != 1 || row.Cases+undecided != 1000 || row.Share.Share != float64(row.Cases)/1000 || row.Low > 0.5 || row.High != 1 {
		t.Errorf("%d are undecided, and %d have %+v", undecided, row.Cases, row.Share)
	}
}

func TestTheEffortAloneSaysWhatIsUndecided(t *testing.T) {
	// At this effort some of the boards are decided, and the shared store would decide a few more.
	spec := Spec{From: 30, UpTo: 30, Sample: 200, Effort: 2e-4}
	slight := tableOf(t, spec, 1, "x", "value(x)")
	if again := tableOf(t, spec, 4, "x", "value(x)"); slight.FirstUndecided == nil || len(slight.Rows) == 0 || !reflect.DeepEqual(slight, again) {
		t.Errorf("one worker gives %+v, and four %+v", slight.BySize, again.BySize)
	}
	solver := search.New(search.Options{})
	for _, row := range slight.Rows[:10] {
		if want := solver.Store().String(testkit.Must(solver.Value(t.Context(), retro.Partisan, retro.MustParseBoard(row.Results[0])))); row.Results[1] != want {
			t.Errorf("%s has the value %s, want %s", row.Results[0], row.Results[1], want)
		}
	}
	subjects := map[string]bool{}
	for _, spec := range []Spec{{}, {Effort: 2}, {From: 2}, {Sample: 1}, {Sample: 2}, {Sample: 1, Seed: 1}, {Colouring: "true"}, {Colouring: "false"}} {
		spec.Claim = "wins_first(x)"
		subjects[testkit.Must(compile(spec, nil)).Subject()] = true
	}
	if same := testkit.Must(compile(Spec{Claim: "wins_first(x)", Effort: 1, From: 1}, nil)); len(subjects) != 8 || !subjects[same.Subject()] {
		t.Errorf("eight questions have %d subjects, or a default changes one", len(subjects))
	}
}

// One worker has met in earlier chunks what four share among themselves: the calls of a definition, and a fixed board.
func TestWhatIsWorkedOutOnceDecidesNoOtherCase(t *testing.T) {
	definitions := map[string]string{
		"tail": `"ABAABBBABAABABBAABABBBAAB"`,
		"f(b)": "squares(b) < 27 ? 0 : g(b) + f(b[1:])",
		"g(b)": "squares(b) < 27 ? f(b) : value(b)",
	}
	for _, of := range []string{"f(concat(x[:3], tail))", "value(tail[3:]) + value(concat(x[:6], tail[3:]))"} {
		q := testkit.Must(compileTable(Spec{From: 30, UpTo: 30, Sample: 200, Effort: 2e-4}, []string{of}, definitions))
		count := func(workers int) Table {
			return testkit.Must(tabulate(q, testkit.Must(q.Count(t.Context(), nil, testkit.Must(q.Units()), Options{Workers: workers}))))
		}
		if one, four := count(1), count(4); one.FirstUndecided == nil || len(one.Rows) == 0 || !reflect.DeepEqual(one, four) {
			t.Errorf("%s: one worker gives %+v, and four %+v", of, one.BySize, four.BySize)
		}
	}
}
