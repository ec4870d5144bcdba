package lang

import (
	"context"
	"encoding/json"
	"errors"
	"math/bits"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"negative/internal/testkit"
	"negative/retro"
)

const extends = `wins_first(concat(x, "AB")) || wins_first(concat("AB", x))`

func extensionFirst(upTo int) *Question {
	return testkit.Must(compile(Spec{Given: "lowest(x) && wins_first(x)", Claim: extends, UpTo: upTo}, nil))
}

func TestExtensionMatchesKnown(t *testing.T) {
	const upTo = 14
	tables := solve(Need{retro.Partisan, retro.Strip, upTo + 2, Outcomes})
	for name, hypothesis := range map[string]string{"first": "wins_first(x)", "second": "wins_second(x)", "both": `outcome(x) == "L"`} {
		for _, more := range []string{"", " && squares(x) > 0"} {
			v := run(t, testkit.Must(compile(Spec{Given: "lowest(x) && " + hypothesis + more, Claim: extends, UpTo: upTo}, nil)), tables, Options{})
			for _, row := range testkit.Known(t, "extension") {
				squares := int(row.Int(t, "squares"))
				want := Counts{row.Int(t, "tested"), row.Int(t, "counterexamples"), 0, strings.Trim(row["smallest"], "-")}
				if row["hypothesis"] == name && squares <= upTo && v.BySize[squares-1] != (Size{Squares: squares, Counts: want}) {
					t.Errorf("%s: got %+v, want %+v", name, v.BySize[squares-1], want)
				}
			}
		}
	}
}

// halves cuts each unit in two, at a place that is no multiple of 64.
func halves(units []Unit) (cut []Unit) {
	for _, u := range units {
		at := u.From + u.Cases()/3
		cut = append(cut, Unit{u.Squares, u.From, at}, Unit{u.Squares, at, u.To})
	}
	return cut
}

func TestVerdictIsTheSameHoweverItIsCounted(t *testing.T) {
	for _, spec := range []Spec{
		{Given: "lowest(x) && wins_first(x)", Claim: extends, UpTo: 11},
		{Over: "polyominoes", Claim: "presses(x) < 3 || wins_first(x + repeat(y, n))", UpTo: 4, YOver: "strips", YUpTo: 2, NUpTo: new(2)},
		{Total: `count(x, "AB")`, Terms: []int64{0, 1, 4, 12, 33}, UpTo: 5},
	} {
		c := testkit.Must(compile(spec, nil))
		want := run(t, c, nil, Options{Workers: 1})
		tables := solve(c.UpTo(spec.UpTo).Needs()...)
		if got := run(t, c, tables, Options{Workers: 8}); !reflect.DeepEqual(got, want) || want.Status != Refuted {
			t.Errorf("with tables and eight workers:\n got %+v\nwant %+v", got, want)
		}
		var tallies []Tally
		for _, u := range halves(testkit.Must(c.UpTo(spec.UpTo).Units())) {
			var tally Tally
			testkit.Must(0, json.Unmarshal(testkit.Must(json.Marshal(testkit.Must(c.Count(t.Context(), tables, []Unit{u}, Options{})))), &tally))
			tallies = append(tallies, tally, tally) // as when a task runs twice
		}
		slices.Reverse(tallies)
		var got Verdict
		testkit.Must(0, json.Unmarshal(testkit.Must(json.Marshal(testkit.Must(conclude(t.Context(), c, tallies...)))), &got))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("unit by unit, through JSON:\n got %+v\nwant %+v", got, want)
		}
	}
}

func TestVerdictCoversOnlyWhatWasCounted(t *testing.T) {
	c := testkit.Must(compile(Spec{Claim: "x + y != x", UpTo: 4}, nil))
	units := halves(testkit.Must(c.UpTo(4).Units()))
	v := testkit.Must(conclude(t.Context(), c, testkit.Must(c.Count(t.Context(), nil, slices.Delete(slices.Clone(units), 5, 6), Options{}))))
	want := "holds for all 180 pairs with x among the strips up to 2 squares and y among the strips up to 4 squares"
	if v.Sentence() != want || len(v.Caveats) != 1 {
		t.Errorf("got %q with %q", v.Sentence(), v.Caveats)
	}
	if got := strings.Join(v.Arguments(), " "); got != "x + y != x --up-to 2 --y-up-to 4" {
		t.Errorf("arguments: %s", got)
	}
	if _, err := conclude(t.Context(), c, testkit.Must(c.Count(t.Context(), nil, units[1:], Options{}))); err == nil {
		t.Error("a verdict without the first cases")
	}
	for _, part := range []Part{{Unit: Unit{1, 0, 61}}, {Unit: Unit{1, 0, 60}, Tested: 60, Counterexamples: 1}, {Unit: Unit{0, 0, 1}}} {
		if _, err := conclude(t.Context(), c, Tally{part}); err == nil {
			t.Errorf("a verdict from %+v", part)
		}
	}
}

func TestAFamilyWithNoBoardsLeavesNoPairs(t *testing.T) {
	if v := verdictOf(t, Spec{Claim: "x != y", UpTo: 3, YOver: "rings", YUpTo: 2}, nil); v.Status != Vacuous {
		t.Errorf("it %s", v.Sentence())
	}
}

func TestStopAtFirst(t *testing.T) {
	c := extensionFirst(12)
	var done int64
	plain := run(t, c, nil, Options{StopAtFirst: true, Workers: 1, Progress: func(cases int64) { done += cases }})
	parallel := run(t, c, solve(c.UpTo(12).Needs()...), Options{StopAtFirst: true, Workers: 8})
	if plain.Smallest != "BABABB" || plain.Counterexamples != 1 || plain.UpTo != 6 || len(plain.Caveats) != 1 || !reflect.DeepEqual(plain, parallel) {
		t.Errorf("got %+v\nand %+v", plain, parallel)
	}
	if want := retro.MustParseBoard("BABABB").Number() - 1; done != want {
		t.Errorf("progress was told of %d cases, want %d", done, want)
	}
}

func TestWrongTableIsCaught(t *testing.T) {
	c := testkit.Must(compile(Spec{Claim: "wins_first(x) == wins_first(reverse(x))", UpTo: 5}, nil))
	tables := solve(c.UpTo(5).Needs()...)
	testkit.Must(retro.Outcomes.Get(tables, retro.Partisan, retro.StripShape(5))).AliceWinsFirst[0] ^= 1 << 3
	_, err := conclude(t.Context(), c, testkit.Must(c.Count(t.Context(), tables, testkit.Must(c.UpTo(5).Units()), Options{})))
	if err == nil || !strings.Contains(err.Error(), "x = AAABB") {
		t.Errorf("got %v", err)
	}
}

type damaged struct{ retro.Tables }

var errDamaged = errors.New("damaged")

func (damaged) Table(key retro.TableKey) (any, error) {
	if key.Kind != string(retro.Outcomes) {
		return nil, nil
	}
	return nil, errDamaged
}

func TestFailuresEndTheCheck(t *testing.T) {
	c := testkit.Must(compile(Spec{Claim: "(wins_first(x) || birthday(x) >= 0) && squares(x) < 3", UpTo: 24}, nil))
	units := testkit.Must(c.UpTo(8).Units())
	if _, err := c.Count(t.Context(), damaged{solve()}, units, Options{}); !errors.Is(err, errDamaged) {
		t.Errorf("with a damaged table: %v", err)
	}
	if _, err := c.Count(t.Context(), nil, units, Options{Counterexample: func(Case) error { return errDamaged }}); !errors.Is(err, errDamaged) {
		t.Errorf("with a callback that fails: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := c.Count(ctx, nil, testkit.Must(c.UpTo(24).Units()), Options{Progress: func(int64) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("when cancelled: %v", err)
	}
}

func TestTooHardIsUndecided(t *testing.T) {
	c := testkit.Must(compile(Spec{Rules: "partisan-misere", Claim: `wins_first(repeat("AAB", 20 * n)) || !wins_first(repeat("AAB", 20 * n))`, UpTo: 1}, nil))
	if v := run(t, c, nil, Options{Memory: 1 << 20}); v.Status != Undecided || !strings.Contains(v.Caveats[0], "too hard") {
		t.Errorf("%s %q", v.Sentence(), v.Caveats)
	}
}

func TestWorkersDoNotMakeABoardTooHard(t *testing.T) {
	c := testkit.Must(compile(Spec{Rules: "partisan-misere", Claim: `wins_first(concat(x, "AABABBBAABABBA"))`, UpTo: 2}, nil))
	for _, workers := range []int{1, 512} {
		if v := run(t, c, nil, Options{Workers: workers, Memory: 4 << 20}); v.Undecided > 0 {
			t.Errorf("with %d workers it %s", workers, v.Sentence())
		}
	}
}

func TestRemotenessIsReadFromItsTable(t *testing.T) {
	c := testkit.Must(compile(Spec{Rules: "impartial", Total: "remoteness(x)", Terms: []int64{1, 5}, UpTo: 2}, nil))
	if got := c.UpTo(2).Needs(); !slices.Equal(got, []Need{{Rules: retro.Impartial, UpTo: 2, Kind: "remoteness"}}) {
		t.Errorf("it needs %v", got)
	}
	tables := solve()
	tables.Set(retro.Remoteness.Key(retro.Impartial, retro.StripShape(2)), []uint8{0, 2, 2, 7})
	if plain, read := run(t, c, nil, Options{}), run(t, c, tables, Options{}); plain.Status != Holds || *read.BySize[1].Total != 11 {
		t.Errorf("without a table it %s, and with a false one it %s", plain.Sentence(), read.Sentence())
	}
}

func TestNeeds(t *testing.T) {
	strips := func(rules retro.Rules, upTo int, kind string) Need { return Need{rules, retro.Strip, upTo, kind} }
	for _, test := range []struct {
		Spec
		want []Need
	}{
		{Spec{Given: "wins_first(x)", Claim: extends, UpTo: 28}, []Need{strips(retro.Partisan, 30, Outcomes)}},
		{Spec{Claim: "lowest(x)", UpTo: 28}, nil},
		{Spec{Claim: `wins_first(concat(x[1:], y))`, UpTo: 10, YUpTo: 3}, []Need{strips(retro.Partisan, 12, Outcomes)}},
		{Spec{Claim: "any(options(x), wins_second(#))", UpTo: 12}, []Need{strips(retro.Partisan, 11, Outcomes), strips(retro.Partisan, 10, Values)}},
		{Spec{Claim: "wins_first(x + y)", Rules: "impartial", UpTo: 8}, []Need{strips(retro.Impartial, 8, Grundy)}},
		{Spec{Claim: `value(repeat("A", n)) >= 0`, UpTo: 200}, nil},
		{Spec{Claim: `temperature(concat("AAAAAAAAAAAAAAAAAAAA", x)) >= 0`, UpTo: 10}, []Need{strips(retro.Partisan, 10, Values)}},
		{Spec{Claim: `solvable(x) && any(options(x), wins_first(#))`, Over: "rectangles", UpTo: 20}, []Need{{retro.Partisan, retro.Rectangle, 20, Presses}}},
	} {
		if got := testkit.Must(compile(test.Spec, nil)).UpTo(test.UpTo).Needs(); !slices.Equal(got, test.want) {
			t.Errorf("%s needs %v, want %v", test.Claim, got, test.want)
		}
	}
}

func TestReach(t *testing.T) {
	sweep := func(key retro.TableKey) bool {
		largest := map[string]int{Outcomes: 20, Values: 12}[key.Kind]
		return key.Rules == retro.Partisan && key.Shape.Family() == retro.Strip && key.Shape.Squares() <= largest
	}
	for claim, want := range map[string]int{
		extends: 18, "lowest(x)": 20, "value(x) > 0": 12, "grundy(x) > 0": 0, "wins_first(concat(x, y))": 10,
		"any(options(x), wins_second(#))": 20, `value(repeat("AB", n)) > 0`: 6,
	} {
		if got := testkit.Must(compile(Spec{Claim: claim}, nil)).Reach(sweep); got != want {
			t.Errorf("%s reaches %d, want %d", claim, got, want)
		}
	}
	if got := testkit.Must(compile(Spec{Claim: "wins_first(x + y)"}, nil)).Reach(sweep); got < 10 || got > 16 {
		t.Errorf("pairs reach %d", got)
	}
}

func TestPrice(t *testing.T) {
	seconds := func(given string) float64 {
		return testkit.Must(compile(Spec{Given: given, Claim: "any(options(x), temperature(#) > 1)"}, nil)).UpTo(16).Price().Seconds
	}
	if all, half := seconds("true"), seconds("squares(x) > 0 && lowest(x)"); half < 0.4*all || half > 0.6*all {
		t.Errorf("half of the strips cost %g s, and all %g s", half, all)
	}
	pairs := testkit.Must(compile(Spec{Claim: "wins_first(x + y)"}, nil))
	if got := pairs.UpTo(20).Price().Cases; got != (1<<21-2)*(1<<21-2) {
		t.Errorf("%g pairs", got)
	}
	if _, err := pairs.UpTo(30).Units(); err == nil {
		t.Error("10^18 cases are not refused")
	}
	if _, err := json.Marshal(testkit.Must(compile(Spec{Over: "polyominoes", Claim: "wins_first(repeat(x, n) + y)"}, nil)).UpTo(1 << 30).Price()); err != nil {
		t.Errorf("the price of an absurd check is not finite: %v", err)
	}
}

func TestExampleShowsWhereAndHowItFails(t *testing.T) {
	v := verdictOf(t, Spec{Claim: `all(turns(x), # != "B-B" || wins_first(#))`, UpTo: 6}, nil)
	example := v.Examples[0]
	if v.Smallest != "ABA" || example.Steps[0].Note != "fails at # = B-B" || len(example.Lines) != 2 {
		t.Fatalf("%+v", example)
	}
	route := example.Lines[0]
	if end := route.Moves[len(route.Moves)-1]; end.Player != "Bob" || end.Board.String() != "B-B" {
		t.Errorf("%+v", route)
	}

	greedy := verdictOf(t, Spec{Given: "wins_first(x)", Claim: `any(best(options(x), count(#, "A")), wins_second(#))`, UpTo: 4}, nil)
	if lines := greedy.Examples[0].Lines; len(lines) != 1 || lines[0].Caption != "Bob moves first on B-AB and wins." {
		t.Errorf("the greedy move is refuted by %+v", lines)
	}

	solver := retro.NewMinimax(retro.Partisan)
	for _, example := range run(t, extensionFirst(8), nil, Options{}).Examples {
		if len(example.Lines) != 2 {
			t.Fatalf("%+v", example)
		}
		for _, line := range example.Lines {
			board, mover := line.Start, retro.Alice
			for _, move := range line.Moves {
				square := slices.Index(board.Places(), move.Place)
				if !slices.Contains(board.Moves(line.Rules, mover), square) || board.Take(square) != move.Board || move.Player != mover.String() ||
					solver.WinsFirst(board, mover) != (mover == retro.Bob) {
					t.Fatalf("%+v", line)
				}
				board, mover = move.Board, mover.Opponent()
			}
			if mover != retro.Alice || len(board.Moves(line.Rules, mover)) > 0 {
				t.Errorf("Alice has not lost at the end of %+v", line)
			}
		}
	}
}

func TestStripsAndRectanglesNeedNoAllocation(t *testing.T) {
	for _, spec := range []Spec{
		{Given: "lowest(x)", Claim: `wins_first(concat(x[1:], "AB")) || count(options(x), wins_second(#) && value(#) >= 0) > 1`},
		{Over: "rectangles", Given: "lowest(x)", Claim: `outcome(swap(reverse(x))) == "L" || any(rows(x), # contains "AB") || count(x, "A") > presses(x)`},
	} {
		c := testkit.Must(compile(spec, nil))
		w := workerOf(t, c, solve(c.UpTo(8).Needs()...))
		all := chunk{Unit: Unit{8, 0, 256}, space: c.space(8)}
		if allocations := testing.AllocsPerRun(3, func() { w.count(all) }); allocations > 10 {
			t.Errorf("%s: %g allocations for 256 boards", spec.Claim, allocations)
		}
	}
}

// extensionByHand is the first claim as a Go programmer would write it.
func extensionByHand(tables retro.Tables, upTo int) (tested, counterexamples int64) {
	for n := 1; n <= upTo; n++ {
		short := testkit.Must(retro.Outcomes.Get(tables, retro.Partisan, retro.StripShape(n))).AliceWinsFirst
		long := testkit.Must(retro.Outcomes.Get(tables, retro.Partisan, retro.StripShape(n+2))).AliceWinsFirst
		for x := range uint64(1) << n {
			if x <= bits.Reverse64(x)>>(64-n) && short.Has(x) {
				if tested++; !long.Has(x<<2|1) && !long.Has(1<<n|x) {
					counterexamples++
				}
			}
		}
	}
	return tested, counterexamples
}

// BenchmarkExtension reports the time of a check as a ratio to that of a hand-written loop: on one
// core, on all, and on one core one board at a time.
func BenchmarkExtension(b *testing.B) {
	upTo := 26
	if testing.Short() {
		upTo = 22
	}
	c := extensionFirst(upTo)
	closures := testkit.Must(compile(Spec{Given: "lowest(x) && wins_first(x)", Claim: "wins_first(number(x) > 0 ? concat(x, \"AB\") : x) || wins_first(number(x) > 0 ? concat(\"AB\", x) : x)"}, nil))
	c, closures = c.UpTo(upTo), closures.UpTo(upTo)
	tables, units := solve(c.Needs()...), testkit.Must(c.Units())
	times := map[string]time.Duration{}
	var byHand time.Duration
	for b.Loop() {
		start := time.Now()
		tested, counterexamples := extensionByHand(tables, upTo)
		byHand += time.Since(start)
		check := func(metric string, c *Question, workers int) {
			start := time.Now()
			tally := testkit.Must(c.Count(b.Context(), tables, units, Options{Workers: workers}))
			times[metric] += time.Since(start)
			if v := testkit.Must(conclude(b.Context(), c, tally)); v.Tested != tested || v.Counterexamples != counterexamples {
				b.Fatalf("%s, but by hand %d of %d", v.Sentence(), counterexamples, tested)
			}
		}
		check("one-core/hand", c, 1)
		check("all-cores/hand", c, 0)
		check("closures/hand", closures, 1)
	}
	for metric, took := range times {
		b.ReportMetric(took.Seconds()/byHand.Seconds(), metric)
	}
}
