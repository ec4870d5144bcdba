package lang

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"negative/internal/lang/block"
	"negative/internal/lang/eval"
	"negative/internal/solver/layers"
	"negative/internal/testkit"
	"negative/retro"
)

// byBlocks is the part of the language that has block forms, with what breaks them up. Its kinds are
// those of [wholeLanguage], and tests of a position in a walk.
var byBlocks = grammar{
	'C': {
		"lowest($S)", "wins_first($S)", "wins_second($S)", `contains($S, $T)`, "", "lowest($B)", "wins_first($B)", "wins_second($B)", "wins_first($B$R)",
		"($C && $C)", "($C || $C)", "(!$C)", "implies($C, $C)", "($C == $C)", "($C ? $C : $C)",
		"($I < $I)", "($I <= $I)", "($I > $I)", "($I >= $I)", "($I == $I)", "($I != $I)", "($I in [1, 3, $I])", "($I > $I / 2)",
		"($B == $B)", "($B != $B)", "($B in $L)", "($W startsWith $T)", "($W endsWith $W[:2])", "($B contains $T)", "($B matches $P)",
		"($V >= $V)", "($V <= $V)", "($V < $V)", "($V > $V)", "($V == $V)", "($V != $V)", "confused($V, $V)", "wins_first($V)", "($V in [0, $V])",
		"($O == $O)", `($O != "N")`, `($O in ["L", "P"])`, "solvable($B)", "is_number($V)",
		"all($L, @C)", "any($L, @C)", "none($L, @C)", "any($L, @C)", "(let b = $B; $C || wins_first(b) && is_number(b))", "(let k = $I; $C && k > 1)",
		"any(map(4..7, strip(#)), wins_first(concat(x[1:], #)))", "any(map($L, @I), # > 2)",
		"is_bipartite($G)", "($G == $G)", "lowest($G)", `($G matches "AB/.A")`, "wins_first($H)", "wins_second($H$R)", "any(options($H), wins_second(#))",
		"any(options($G), lowest(#))", `any(bob_options($G), any(options(#), at(#, 1, 1) == "A"))`, `any(neighbours($G, 1), at(x, #) == "A")`,
	},
	'I': {
		"0", "2", `count($S, "A")`, `count($S, $T)`, "squares($S)", "", "width($B)", "count($B, $T)", "count($B, $T)", "(-$I)", "abs($I)", "number($B)", "grade($B)",
		"($I + $I)", "($I - $I)", "($I * $I)", "(6 * $I)", "($I % ($I + 0))", "div($I, 3)", "xor($I, $I)", "max($I, $I)", "min($I, $I)", "($C ? $I : $I)", "(9 ** $I)",
		`grundy($B, "impartial")`, "presses($B)", "white_presses($S)", "len($L)", "count($L, @C)", "sum($L, @I)", "max($L, @I)", "min(map($L, @I))", "[$I, $I][1]",
		"edges($G)", "max(degrees($G))", "grade($G)", "count($G, $T)", `count($G, "AB/-A")`, "number($G)", `sum(options($G), count(#, "AB") * len(components(#)))`,
	},
	'B': {"$S", "", "$W", "$W", "($S + $T)", `($T + $S + "B")`, "reverse($B)", "swap($B)", "($W[:3] + $W[3:])", "components($B)[-1]", "take($S, 3)"},
	'G': {"$H", "", "$H", "$F", "cylinder($F)", "torus(tile($F, 3, 1))", "king($F)", "transpose($G)", "reverse($G)", "take($G, 1, -1)", "at($G, 1, 2)", "($G + $T)", "components($G)[0]"},
	'H': {"$S", "ring($S)", "transpose($S)", "king(stack($S[:3], $S[-3:]))", "cylinder(stack($S[:3], $S[-3:]))", "torus(stack($S[:3], $S[1:4], $S[-3:]))", "crop($S, 0, 1, 1, 2)", ""},
	'F': {"$S", "stack($S, swap($S))", "", "beside($F, reverse($F))", "transpose($F)", "tile($F, 2, 1)", "crop($F, -1, 1, 1, 3)", "stack(columns($F))", "beside(map(rows($F), transpose(#)))"},
	'W': {"$S", "", "concat($S, $T)", "concat($T, $S)", "reverse($W)", "swap($W)", "$W[1:]", "$W[:-2]", "$W[2:-1]", "concat($S[-3:], $S[:-3])", "repeat($S[:4], 2)", "$W[$I:]"},
	'S': {"x", "x", "x", "", "x", "swap($S)", "reverse($S)"},
	'V': {
		`game("1/2")`, `game("*")`, `game("+-1")`, `value($S, "partisan")`, `value($S, "partisan")`, "", `value($B, "partisan")`, `value($B, "partisan")`,
		`value($B, "impartial")`, "nimber(2)", "($V + 1)", "($V - $V)", "(-$V)", "($I / 2)", `sum(components($B), value(#, "partisan"))`,
	},
	'O': {"outcome($S)", "", "outcome($B)", "outcome($B$R)", "outcome($V)"},
	'L': {
		"options($S)", "bob_options($S)", "", "options($B)", "bob_options($B)", "components($B)", "rows($S)", "columns($S)", "[$S, $B]",
		"filter($L, @C)", "best($L, @I)", "worst($L, @I)", "map($L, swap(#))",
	},
	'T': {`"A"`, `"B"`, `"AB"`, `"BBA"`, ""},
	'P': {`"^A.*A$"`, `"(ab){2}|-b"`, `"^[^A]*A?B+$"`, `"\\bB+A\\b"`, `"A/B"`, `""`, ""},
	'R': {" ", `, "impartial"`, `, "partisan"`, ""},
}

// inWalks is for the test of a position, which may depend on how its parts are laid out.
var inWalks = grammar{
	'C': {"all($W, $P)", "any($W, $P)", "none($W, $P)", ""},
	'W': {"reachable(x)", "turns(x)", "turns(swap(x))", `reachable(x, "impartial")`, `turns(x + "A")`, ""},
	'P': {"($Q || $Q || squares(#) < 4)", "($Q && $Q && squares(#) > 3)", "implies($Q && $Q, $Q)", ""},
	'Q': {
		"wins_first(#)", `outcome(#) != "P"`, `count(#, "AB") == 1`, "temperature(#) <= 1", "presses(#) < 4", `count(components(#), # == "AB") > 0`,
		`any(best(options(#), count(#, "A")), wins_second(#))`, `"BA" in components(swap(#))`, "max(options(#), len(components(#))) > 2",
		`(let parts = components(#); len(parts) > 2 && "A" in parts)`, `(let b = swap(#); b startsWith "A")`, `contains(#, "A-B")`, "width(#) > 5", `components(#)[0] == "A"`, "lowest(#)", `wins_first(options(#)[0])`, `# matches "--"`,
		`any(options(#), # in ["A-BB", "B-A"])`, `map(components(#), squares(#))[-1] == 2`, "any(turns(#), wins_second(#) && squares(#) == 3)", "",
	},
}

// sameByBlocks holds the count of a unit by the block to its count one case at a time: with its undecided
// cases, its total or groups, and every counterexample in order.
func sameByBlocks(t *testing.T, c *Question, tables retro.Tables, u Unit, stop bool) {
	t.Helper()
	var listed []Case
	options := Options{Workers: 2, StopAtFirst: stop, Counterexample: func(c Case) error {
		listed = append(listed, c)
		return nil
	}}
	c = c.UpTo(u.Squares)
	space := c.space(u.Squares)
	all := c.newWorker(t.Context(), eval.NewSource(t.Context(), tables, 0, 0, 1), options).count(chunk{Unit: u, space: space})
	want := begin(u)
	want.extend(all)
	for _, options := range []Options{options, {StopAtFirst: stop}} {
		got := testkit.Must(c.Count(t.Context(), tables, []Unit{u}, options))[0]
		if got, want := testkit.Must(json.Marshal(got)), testkit.Must(json.Marshal(want)); string(got) != string(want) {
			t.Fatalf("%q %q:\n got %.500s\nwant %.500s", c.spec.arguments(nil), c.of, got, want)
		}
	}
	if !slices.EqualFunc(listed, all.listed, func(found Case, at int64) bool { return found == caseAt(space, at) }) {
		t.Fatalf("%q lists other counterexamples by the block", c.spec.arguments(nil))
	}
}

// window returns some cases of a check's last size, on both sides of the edge of a block if there is one.
func window(r *rand.Rand, c *Question, cases int64) Unit {
	upTo := c.spec.UpTo
	all := c.space(upTo).Len()
	if x, _, _ := c.space(upTo).At(0); !x.OnGrid() && c.spec.Over != "rings" { // which are slow one at a time
		from := r.Int64N(all)
		return Unit{upTo, from, min(from+16, all)}
	}
	from := max(r.Int64N(all)/block.Size*block.Size-r.Int64N(cases), 0)
	return Unit{upTo, from, min(from+cases, all)}
}

func TestBlocksAgreeWithOneBoard(t *testing.T) {
	r, tables := rand.New(rand.NewPCG(3, 4)), solve()
	ranges := []Spec{
		{UpTo: 14}, {UpTo: 14}, {UpTo: 13}, {UpTo: 14, Rules: "impartial"}, {UpTo: 13, Rules: "partisan-misere"}, {UpTo: 7}, {UpTo: 2},
		{UpTo: 7, YUpTo: 7}, {UpTo: 11, YUpTo: 2}, {UpTo: 13, NUpTo: new(2)}, {Over: "rings", UpTo: 13}, {Over: "rectangles", UpTo: 8},
		{Over: "polyominoes", UpTo: 5}, {Over: "rectangles", UpTo: 4, YOver: "strips", YUpTo: 4},
		{Over: "tori", UpTo: 12}, {Over: "cylinders", UpTo: 8}, {Over: "kings", UpTo: 6}, {Over: "trees", UpTo: 6},
		{Over: "nx2", UpTo: 14}, {Over: "torus4x3", UpTo: 12}, {Over: "graph:EwCG", UpTo: 6}, {Over: "#-##", UpTo: 3}, {Over: "cylinder:##-#/####", UpTo: 7},
	}
	for checked := 0; checked < rounds(150); {
		spec, others, of := ranges[r.IntN(len(ranges))], []string(nil), []string(nil)
		if spec.YUpTo > 0 {
			others = []string{"x", "y"}
		}
		spec.Given = []string{"true", byBlocks.random(r, 'C', 1, others)}[r.IntN(2)]
		if spec.NUpTo != nil {
			spec.Given += ` || count(x, "AA") > n * 3`
		}
		switch checked % 6 {
		case 0:
			spec.Total, spec.Terms = byBlocks.random(r, 'I', 2, others), make([]int64, spec.UpTo)
		case 1:
			of = []string{byBlocks.random(r, "IOC"[r.IntN(3)], 2, others), byBlocks.random(r, "IOCBV"[r.IntN(5)], 1, others)}
		default:
			spec.Claim = byBlocks.random(r, 'C', 1+r.IntN(3), others)
		}
		c, err := Compile(Statement{Spec: spec, Of: of}, nil)
		if fault := new(Error); errors.As(err, &fault) && unsuitable.MatchString(fault.Cause) {
			continue
		} else if err != nil {
			t.Fatalf("%+v %q: %v", spec, of, err)
		}
		if price := c.UpTo(spec.UpTo).Price(); price.Seconds/price.Cases > 1e-4 {
			continue
		}
		sameByBlocks(t, c, fill(tables, c.UpTo(spec.UpTo).Tables()), window(r, c, 150), checked%6 == 2)
		checked++
	}
}

// These have the forms that the generated expressions seldom reach, and are counted on every strip of
// two blocks.
func TestBlocksAgreeOnWholeSizes(t *testing.T) {
	tables := solve()
	for _, spec := range []Spec{
		{Claim: `any(filter(options(x), !contains(#, "BAB")), wins_second(#))`, Given: `len(filter(["A", "BB"], x endsWith #)) > 0`},
		{Claim: `-count(concat("BA", x, "B"), "AB") < (squares(x) > 9 ? -4 : 0) || (squares(x) < 9 ? true : lowest(x))`},
		{Claim: `starts_with(x, "A-B") || ends_with(x, x[:1] + x[2:3]) || any(options(x), starts_with(#, "B-B") || # matches "\bAB\b")`},
		{Claim: `outcome(x + "AA") == outcome(x) || any(options(x), wins_first(#))`, Rules: "partisan-misere"},
		{Claim: `value(concat("A", x)) - value(concat("B", x)) + 1 >= 0 && wins_second(-value(x) + 1)`},
		{Claim: `count(x, "A") * 2 ** 58 + count(x, "B") * 2 ** 58 > 0 && 2 ** 62 + count(x, "AA") > number(x) * 2 ** 49`},
		{Claim: `x matches "^(A*)*B(A|B)*BA$" || remoteness(x) % 3 == 0`},
		{Claim: `sum(options(x), grundy(#)) > white_presses(x)`, Rules: "impartial", Given: "lowest(x)"},
		{Total: `max(bob_options(x), count(#, "AA")) - len(best(options(x), count(#, "BB")))`, Terms: make([]int64, 13)},
	} {
		spec.UpTo = 13
		c := testkit.Must(compile(spec, nil))
		sameByBlocks(t, c, fill(tables, c.UpTo(13).Tables()), Unit{13, 0, map[bool]int64{false: 2 * block.Size, true: 300}[spec.Rules == "partisan-misere"]}, false)
	}
}

// The block evaluator cuts a board by its gaps alone, which must never show.
func TestBlocksAgreeOnCuts(t *testing.T) {
	r, tables := rand.New(rand.NewPCG(11, 12)), solve()
	for _, total := range []string{
		`sum(options(x), number(#))`, `sum(options(x + "A"), number(#))`, `sum(options(x), sum(bob_options(#), number(#) + width(#)))`,
		`sum(options(reverse(x)), count(reverse(#), "AB/B-") + number(rows(reverse(#))[0]) + len(neighbours(reverse(#), occupied(reverse(#))[1])))`,
		`sum(options(x), sum(options(#), number(components(reverse(#))[0])))`, `count(options(x), # == reverse(#) || lowest(#))`,
		`all(reachable(x), squares(#) != 4 || count(#, "AB") != 2)`, `any(reachable(x + "B"), len(components(#)) == 1 && any(components(#), squares(#) == 7 && edges(#) == 7 && number(#) >= 192))`,
		`any(turns(x), squares(#) == 3 && width(#) == 4 && at(#, 0) == "B")`, `wins_first_by(x, best(options(#), edges(#)))`,
	} {
		for _, over := range []string{"ring7", "cylinder:#-#-/####", "cylinder2x4", "torus3x3"}[:testkit.Sized(2, 3, 4)] {
			c := testkit.Must(compile(Spec{Over: over, Total: total, Terms: make([]int64, 9)}, nil))
			c.spec.UpTo = c.Whole()
			sameByBlocks(t, c, tables, window(r, c, 16), false)
		}
	}
}

// Strips this long have mirrored tables and absorbed sums.
func TestBlocksAgreeOnLongStrips(t *testing.T) {
	r, tables := rand.New(rand.NewPCG(5, 6)), solve(Need{retro.Partisan, retro.Strip, 12, Values})
	for _, spec := range []Spec{
		{Claim: `outcome(concat("A", reverse(x))) == outcome(x[1:])`, Given: `lowest(x) && x matches "^A.*BB"`},
		{Claim: `wins_first(x + "AB") == (value(swap(x)) >= game("1/2"))`},
		{Claim: `count(options(x), wins_second(#)) > count(bob_options(x), wins_first(#))`},
		{Claim: `any(options(x), outcome(# + "B") == "P")`, Rules: "impartial"},
	} {
		spec.UpTo = 19
		c := testkit.Must(compile(spec, nil))
		fill(tables, c.UpTo(spec.UpTo).Tables())
		if slow := c.UpTo(spec.UpTo).SlowParts(); slow != nil {
			t.Errorf("%s has slow parts: %v", spec.Claim, slow)
		}
		for range rounds(5) / 2 {
			sameByBlocks(t, c, tables, window(r, c, 100), false)
		}
	}
}

func TestInductionAgreesWithWalks(t *testing.T) {
	r, tables := rand.New(rand.NewPCG(7, 8)), solve()
	ranges := []Spec{{UpTo: 7}, {UpTo: 7}, {UpTo: 7, Rules: "impartial"}, {Over: "rings", UpTo: 6}, {Over: "rectangles", UpTo: 4},
		{Over: "cylinders", UpTo: 6}, {Over: "kings", UpTo: 4}, {Over: "trees", UpTo: 4},
	}
	for i := range rounds(40) {
		spec := ranges[i%len(ranges)]
		spec.Claim = inWalks.random(r, 'C', 3, nil)
		c := testkit.Must(compile(spec, nil))
		sameByBlocks(t, c, fill(tables, c.UpTo(spec.UpTo).Tables()), window(r, c, 1<<spec.UpTo*100), false)
	}
	c := testkit.Must(compile(Spec{Claim: `all(turns(x), implies(wins_first(#), any(worst(options(#), count(#, "B")), wins_second(#))) || squares(#) < 11)`, UpTo: 13}, nil))
	sameByBlocks(t, c, fill(tables, c.UpTo(13).Tables()), Unit{13, block.Size - 10, block.Size + 10}, false)
}

func TestStrategiesAgreeByInduction(t *testing.T) {
	r, tables := rand.New(rand.NewPCG(9, 10)), solve()
	strategies := grammar{
		'C': {"wins_first_by(x, $L)", "wins_second_by(x, $L)", `wins_first_by(x + "AB", $L)`, ""},
		'L': {
			`best(options(#), count(#, "A"))`, `worst(options(#), len(components(#)))`, `filter(options(#), $Q || $Q)`, `filter(options(#), wins_second(#))`,
			`options(#)`, `bob_options(#)`, `map(options(#), reverse(#))`, `best(options(#), $Q ? 1 : 0)`, "",
		},
		'Q': inWalks['Q'],
	}
	ranges := []Spec{{UpTo: 7}, {UpTo: 7, Rules: "impartial"}, {UpTo: 6, Rules: "partisan-misere"}, {Over: "rings", UpTo: 6}, {UpTo: 8}, {Over: "cylinders", UpTo: 6}, {Over: "trees", UpTo: 4}}
	for i := range rounds(30) {
		spec := ranges[i%len(ranges)]
		spec.Claim = strategies.random(r, 'C', 3, nil)
		if c, err := compile(spec, nil); err == nil {
			sameByBlocks(t, c, fill(tables, c.UpTo(spec.UpTo).Tables()), window(r, c, block.Size), false)
		} else if !strings.Contains(err.Error(), "works on strips") && !strings.Contains(err.Error(), "has no value") {
			t.Fatal(err)
		}
	}
}

// Those that are listed at small sizes; the benchmarks check the rest.
func TestKnownConjectures(t *testing.T) {
	for _, row := range testkit.Known(t, "conjectures") {
		if size := int(row.Int(t, "size")); size <= testkit.Sized(15, 15, 25) && row["over"] == "strips" && (row["name"] != "pairs" || testkit.Sized(0, 0, 1) == 1) {
			v := verdictOf(t, Spec{Rules: row["rules"], Given: row["given"], Claim: row["claim"], UpTo: size}, nil)
			if got := v.BySize[size-1]; got.Tested != row.Int(t, "tested") || got.Counterexamples != row.Int(t, "counterexamples") || got.Undecided > 0 {
				t.Errorf("%s: %+v", row["name"], got)
			}
		}
	}
}

func TestNoTableIsAskedForPastItsLimit(t *testing.T) {
	for claim, limit := range map[string]int{"bidding(x) > bidding(y)": layers.MaxBidding, "presses(x) > presses(y)": 25} {
		c := testkit.Must(compile(Spec{Over: "1x40", Claim: claim}, nil))
		if tables := c.UpTo(40).Tables(); slices.ContainsFunc(tables, func(key retro.TableKey) bool { return key.Shape.Squares() > limit }) {
			t.Errorf("%s needs %v", claim, tables)
		}
	}
}

func TestHypothesisRulesOutTables(t *testing.T) {
	ladders := testkit.Must(compile(Spec{Over: "rectangles", Given: `wins_second(x) && height(x) == 2 && count(x, "B") == 0`, Claim: "value(x) > 0"}, nil))
	tables := ladders.UpTo(28).Tables()
	if len(tables) == 0 || slices.ContainsFunc(tables, func(key retro.TableKey) bool { return key.Shape.Height() != 2 || key.Shape.Squares() > 22 }) {
		t.Errorf("the ladders need %v", tables)
	}
	if never := testkit.Must(compile(Spec{Given: `x startsWith "AB" && x[1] == "A"`, Claim: "value(x) > 0"}, nil)); len(never.UpTo(20).Tables()) > 2 {
		t.Errorf("a hypothesis that nothing meets needs %v", never.UpTo(20).Tables())
	}
}

func TestSlowPartsAreNamed(t *testing.T) {
	for claim, want := range map[string]string{
		`wins_first(x) || birthday(x) > 3`:                                            "birthday(x)",
		`any(options(x), count(#, "A") > 2 && is_number(#))`:                          "is_number(#)",
		`any(map(8..15, strip(#)), wins_first(concat(x, #)))`:                         "",
		`count(x, "AB") % 2 == 0 || count(x, "A") > width(x) / 2`:                     "",
		`grade(x) == 0 || wins_first_by(take(x, 0), best(options(#), count(#, "A")))`: "",
		`all(reachable(x), len(components(#)) < 5)`:                                   "",
	} {
		var got []string
		for _, part := range testkit.Must(compile(Spec{Claim: claim}, nil)).UpTo(16).SlowParts() {
			got = append(got, part.Expression)
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("the slow parts of %s are %q", claim, got)
		}
	}
}

func TestSizesAreSettledInOrder(t *testing.T) {
	c := testkit.Must(compile(Spec{Over: "rectangles", Claim: "lowest(x)", UpTo: 9}, nil))
	var settled []Size
	tally := testkit.Must(c.Count(t.Context(), nil, halves(testkit.Must(c.UpTo(9).Units())), Options{Settled: func(s Size) { settled = append(settled, s) }}))
	if want := testkit.Must(conclude(t.Context(), c, tally)).BySize; len(want) != 4 || !slices.Equal(settled, want) {
		t.Errorf("got %v, want %v", settled, want)
	}
}

func TestTable(t *testing.T) {
	c := testkit.Must(compileTable(Spec{Given: `x != "BB"`, UpTo: 2}, []string{"outcome(x)", "2 / count(x, \"A\")"}, nil))
	table := testkit.Must(tabulate(c, testkit.Must(c.Count(t.Context(), nil, halves(testkit.Must(c.UpTo(2).Units())), Options{}))))
	var got []string
	for _, row := range table.Rows {
		got = append(got, fmt.Sprint(row.Squares, row.Results, row.Cases, " ", row.Smallest))
	}
	if want := []string{"1 [L 2] 1 A", "2 [N 2] 2 AB", "2 [P 1] 1 AA"}; !slices.Equal(got, want) || table.FirstUndecided.Bindings["x"] != "B" {
		t.Errorf("got %q, with %v undecided", got, table.FirstUndecided)
	}
}
