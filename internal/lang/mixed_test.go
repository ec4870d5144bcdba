package lang

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"negative/internal/graph"
	"negative/internal/testkit"
)

// onManyShapes is the part of the language that has forms in a mixed cohort, with what breaks them up.
var onManyShapes = grammar{
	'C': {
		"wins_first($S)", "wins_second($S$R)", `contains($S, $U)`, "is_bipartite($S)", "lowest(x)", "", "wins_first($B$R)", "wins_second($B + $T)", "wins_first($T + $B$R)",
		"wins_first(swap($B + $T)$R)", "($C && $C)", "($C || $C)", "(!$C)", "($C == $C)", "($C ? $C : $C)", "($I < $I)", "($I >= $I)", "($I == $I)",
		`(outcome($B$R) == outcome($B))`, `(outcome($B + $T$R) in ["L", "P"])`, "($E == $U)", "($E != $E)", `($E in ["A", "-"])`, `($E == "AB")`, "lowest($B)",
		"($V >= $K)", "($K > $V)", "($V == $K)", "($V != $K)", "confused($V, $K)", "($V <= $V)",
		"all($L, @C)", "any($L, @C)", "none($L, @C)", "all($N, # > 1)", "any($N, at(x, #) == $U)", "($I in $N)", "(let b = $B; $C || wins_first(b))",
		"all(0..squares(x) - 1, degrees(x)[#] != 1 || at(x, occupied(x)[#]) == $U)", "any(map(0..7, at(x, #)), # == $U)", "any([$B + $T], squares(#) > 6)",
	},
	'I': {
		"1", "3", "count($S, $U)", "edges($S)", "", "squares($B)", "edges($B)", "grade($B)", "count($B, $U)", "width($B)", "height($B)", "len(components($B))",
		"($I + $I)", "($I - $I)", "($I * $I)", "($I * 5)", "($I % 3)", "max($N)", "sum($N)", "len($N)", "$N[1]", "len($L)", "count($L, @C)", "sum($L, @I)", "max($L, @I)",
		"count($B, $T)", `count($B, "AB/-A")`, "number($B)", "degree($B, $J)", "sum(cells($S), degree(x, #))", "diameter($S)", "remoteness($S)", "squares($B + $T)",
	},
	'B': {"$S", "", "$S", "swap($B)", "take($B, $J)"},
	'S': {"x", "x", "", "x", "x", "swap($S)"},
	'E': {"at($S, $J)", "", "at($B, $J)", "at($S, $I)", "at($S, 0, 1)"},
	'N': {"degrees($S)", "", "degrees($B)", "occupied($B)", "neighbours($B, $J)", "neighbours($S, $I)", "filter($N, # % 2 == 1)"},
	'J': {"0", "1", "2", "-1", "5", "7", "-9", ""},
	'V': {`value($S, "partisan")`, "", `value($B, "partisan")`, `value($B + $T, "partisan")`, `value($B, "impartial")`},
	'K': {"0", "0", "1", "-2", "1/2", ""},
	'L': {"options($S)", "bob_options($S)", "", "options($B)", "[$S, $B]", "filter($L, @C)", "best($L, @I)", "worst($L, @I)", "map($L, swap(#))"},
	'U': {`"A"`, `"B"`, ""},
	'T': {`"A"`, `"B"`, `"AB"`, `"BB-A"`, ""},
	'R': {" ", " ", `, "impartial"`, `, "partisan-misere"`, `, "impartial-misere"`, `, "partisan-pass"`, `, "impartial-pass"`, `, "button"`, ""},
}

var onSubsets = grammar{
	'C': {"all($W, $P)", "any($W, $P)", "none($W, $P)", "wins_first_by($S, $L)", "wins_second_by($S, $L)", ""},
	'W': {"reachable($S)", "turns($S)", `reachable($S, "impartial")`, `turns($S, "impartial")`, ""},
	'S': {"x", "x", "swap(x)", "take(x, 1)", ""},
	'P': {"($Q || $Q || squares(#) < 3)", "($Q && $Q && squares(#) > 2)", "implies($Q && $Q, $Q)", ""},
	'Q': {
		"wins_first(#)", `outcome(#, "button") != "P"`, `wins_second(# + "B")`, `count(#, "A") == 1`, "grade(#) == 1", "edges(#) > 2", "is_bipartite(#)",
		"len(components(#)) == 2", "max(degrees(#)) == 1", "width(#) > 2", `contains(#, "A/B")`, `at(#, 0) == "A"`, "value(#) > 0", "lowest(#)",
		`any(best(options(#), count(#, "A")), wins_second(#))`, "any(turns(#), squares(#) == 1)", "",
	},
	'L': {"options(#)", "filter(options(#), wins_second(#))", "bob_options(#)", "[#]", "", `best($L, count(#, "A"))`, "worst($L, edges(#))"},
}

// randomGraphs returns a range of so many graphs that they go in mixed cohorts, whatever is asked.
func randomGraphs(r *rand.Rand, squares int) Spec {
	var text strings.Builder
	for range 400 {
		neighbours, density := make([][]int, squares), r.Float64()
		for v := range neighbours {
			for w := range v {
				if r.Float64() < density {
					neighbours[v] = append(neighbours[v], w)
				}
			}
		}
		text.WriteString(string(graph.Encode(neighbours)) + "\n")
	}
	return Spec{Over: "some.g6", Files: map[string]string{"some.g6": text.String()}, UpTo: squares}
}

// sameWhenMixed holds the count of a few shapes in mixed cohorts to their count one case at a time.
func sameWhenMixed(t *testing.T, r *rand.Rand, c *Question, shapes int64) {
	t.Helper()
	size := c.spec.UpTo
	space, grain := c.space(size), c.planner.Size(c.cases).Grain
	if grain == 0 {
		t.Fatalf("%q is not mixed", c.spec.arguments(nil))
	}
	all, perX := space.Len()/grain, grain>>size
	first := r.Int64N(all - shapes + 1)
	u, tables := Unit{size, first * grain, (first + shapes) * grain}, fill(solve(), c.Tables())

	w := workerOf(t, c, tables)
	w.begin(chunk{Unit: u, space: space})
	for colouring := range int64(1) << size {
		for at := first * perX; at < (first+shapes)*perX; at++ {
			w.countCase(colouring*all*perX + at)
		}
	}
	want := begin(u)
	want.extend(w.finish())
	got := testkit.Must(c.Count(t.Context(), tables, []Unit{u}, Options{Workers: 2, Portable: r.IntN(4) == 0}))[0]
	if got.Total != nil && want.Total != nil && got.Total.Cmp(want.Total) == 0 {
		got.Total = want.Total
	}
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%q %q:\n got %+v\nwant %+v", c.spec.arguments(nil), c.of, got, want)
	}
}

// compiledOrNil returns nil for a statement that is refused for a good reason, as a random one may be.
func compiledOrNil(t *testing.T, stated Statement) *Question {
	c, err := Compile(stated, nil)
	if fault := new(Error); err != nil && (!errors.As(err, &fault) || !unsuitable.MatchString(fault.Cause)) {
		t.Fatalf("%+v: %v", stated, err)
	}
	return c
}

func TestMixedCohortsAgreeWithOneBoard(t *testing.T) {
	r := rand.New(rand.NewPCG(26, 2))
	ranges := []Spec{randomGraphs(r, 6), randomGraphs(r, 7), randomGraphs(r, 6), {Over: "polyominoes", UpTo: 8}}
	for checked := 0; checked < rounds(120); {
		stated, others := Statement{Spec: ranges[checked%len(ranges)]}, []string(nil)
		spec := &stated.Spec
		spec.Rules = []string{"partisan", "partisan", "impartial", "partisan-misere"}[r.IntN(4)]
		spec.Given = []string{"true", onManyShapes.random(r, 'C', 1, others)}[r.IntN(2)]
		if checked%7 == 0 {
			spec.Given += ` || wins_first(x + y) && edges(x) > n`
			spec.YOver, spec.YUpTo, spec.NFrom, spec.NUpTo = "strips", 1, new(6), new(7)
		}
		switch checked % 5 {
		case 0:
			spec.Total, spec.Terms = onManyShapes.random(r, 'I', 2, others), make([]int64, spec.UpTo)
		case 1:
			stated.Of = []string{onManyShapes.random(r, 'I', 2, others), onManyShapes.random(r, 'C', 1, others)}
		default:
			spec.Claim = onManyShapes.random(r, 'C', 1+r.IntN(3), others)
		}
		if c := compiledOrNil(t, stated); c != nil {
			sameWhenMixed(t, r, c, 1024>>spec.UpTo/3)
			checked++
		}
	}
}

func TestWalksOnSubsetsAgreeWithOneBoard(t *testing.T) {
	r := rand.New(rand.NewPCG(26, 3))
	ranges := []Spec{randomGraphs(r, 6), randomGraphs(r, 6), randomGraphs(r, 7), {Over: "polyominoes", UpTo: 8}}
	for checked := 0; checked < rounds(30); {
		spec := ranges[checked%testkit.Sized(2, 3, 4)]
		spec.Rules = []string{"partisan", "impartial", "partisan-misere"}[r.IntN(3)]
		spec.Claim = onSubsets.random(r, 'C', 3, nil)
		if c := compiledOrNil(t, Statement{Spec: spec}); c != nil {
			sameWhenMixed(t, r, c, max(int64(128)>>spec.UpTo, 1))
			checked++
		}
	}
}

// These shapes have outer squares, fill a block, or have tables from the layers.
func TestLargeMixedShapesAgreeWithOneBoard(t *testing.T) {
	r := rand.New(rand.NewPCG(26, 4))
	for _, spec := range []Spec{randomGraphs(r, 10), {Over: "trees", UpTo: 12}, {Over: "trees", UpTo: 13, Rules: "button"}} {
		spec.Given = `count(x, "B") < 2 || count(x, "A") < 2 || grade(x) == 1 && count(x, "A") == 6 && at(x, 0) == "A" && at(x, 1) == at(x, 9)`
		of := []string{"outcome(x)", "wins_first(swap(x))", `wins_second(take(x, 0) + "B")`, `wins_first(take(swap(x), -1), "partisan")`, "lowest(x)"}
		c := testkit.Must(compileTable(spec, of, nil))
		if slow := c.SlowParts(); slow != nil && spec.Over != "trees" {
			t.Errorf("it has slow parts: %v", slow)
		}
		sameWhenMixed(t, r, c, 2)
	}
}

func TestPatternsOnPolyominoesAgreeWithOneBoard(t *testing.T) {
	r := rand.New(rand.NewPCG(26, 8))
	of := []string{`count(x, "AB")`, `count(swap(x), "A-B/B--")`, `sum(options(x), count(#, "A/A"))`, `all(turns(x), !contains(#, "BBB"))`}
	c := testkit.Must(compileTable(Spec{Over: "polyominoes", UpTo: 8}, of, nil))
	if slow := c.planner.Size(c.cases).Slow; slow != nil {
		t.Errorf("it has %d slow parts", len(slow))
	}
	sameWhenMixed(t, r, c, 5)
}

func TestClaimsAboutGraphsGoByTheBlock(t *testing.T) {
	spec := randomGraphs(rand.New(rand.NewPCG(26, 5)), 9)
	for _, spec.Claim = range []string{
		`grade(x) != 2 || edges(x) > 14 || is_bipartite(x) || wins_second(x + "A") == wins_first(x, "impartial")`,
		`all(0..squares(x) - 1, degrees(x)[#] != 1 || at(x, #) == "A" || any(neighbours(x, #), at(x, #) == "B"))`,
		`any(best(options(x), count(#, "A")), len(components(#)) == 1 && all(bob_options(#), value(#) > -1))`,
		`any(reachable(x, "impartial"), squares(#) == 0) || wins_first_by(x, worst(options(#), edges(#)))`,
	} {
		c := testkit.Must(compile(spec, nil))
		if slow, tables := c.SlowParts(), c.Tables(); slow != nil || len(tables) > 0 {
			t.Errorf("%s has the slow parts %v, and %d tables", spec.Claim, slow, len(tables))
		}
	}
}

func TestAStreamGivesTheAnswerOfItsList(t *testing.T) {
	r := rand.New(rand.NewPCG(26, 6))
	spec := randomGraphs(r, 7)
	spec.Files[spec.Over] += randomGraphs(r, 3).Files[spec.Over] + randomGraphs(r, 6).Files[spec.Over]
	graphs := testkit.Must(graph.Collect(graph.Read(strings.NewReader(spec.Files[spec.Over]))))
	r.Shuffle(len(graphs), func(i, j int) { graphs[i], graphs[j] = graphs[j], graphs[i] })
	claim, total, table := spec, spec, NewTable(spec, []string{"outcome(x)", "degrees(x)[edges(x) - 9]"})
	claim.Given, claim.Claim = "edges(x) > 5", `wins_first(x) || count(x, "B") < 3`
	total.Total, total.Terms = "len(options(x))", make([]int64, 7)
	for _, stated := range []Statement{{Spec: claim}, {Spec: total}, table} {
		whole := testkit.Must(Compile(stated, nil))
		counts := testkit.Must(whole.Count(t.Context(), nil, testkit.Must(whole.Units()), Options{}))
		want := testkit.Must(whole.Answer(t.Context(), counts, 0))

		stated.Spec.UpTo = 0
		stream := testkit.Must(Compile(stated, nil)).Stream()
		for some := range slices.Chunk(graphs, 150) {
			batch := testkit.Must(stream.Batch(slices.Sorted(slices.Values(some))))
			counts := testkit.Must(batch.Count(t.Context(), nil, testkit.Must(batch.Units()), Options{Workers: 3}))
			testkit.Check(t, stream.Add(batch, counts, false))
		}
		if got := testkit.Must(stream.Answer(t.Context(), 0)); !reflect.DeepEqual(got, want) {
			t.Errorf("the stream gives %s, and the list %s", got.Sentence(), want.Sentence())
		}
	}
}
