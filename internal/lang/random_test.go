package lang

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"negative/internal/lang/syntax"
	"negative/internal/testkit"
	"negative/retro"
)

// A grammar gives the forms of each kind of expression, of which those before "" are leaves. $K
// stands for an expression of kind K, and @K for one in which # is a board.
type grammar map[byte][]string

// The kinds are conditions, integers, boards, values, outcomes, lists of boards, small boards,
// boards of any kind that are too large to solve, and those of them on squared paper, rows, strategies, literal strips and rules.
var wholeLanguage = grammar{
	'C': {
		"lowest($S)", "wins_first($S)", "wins_second($S)", "", "lowest($B)", "wins_first($B$R)", "wins_second($B$R)",
		"($C && $C)", "($C or $C)", "(!$C)", "(not $C)", "implies($C, $C)", "($C == $C)", "($C ? $C : $C)",
		"($I < $I)", "($I >= $I)", "($I == $I)", "($I != $I)", "($B == $B)", "($S != $T)", "($B in $L)",
		"($V <= $V)", "($V > $V)", "($V == $V)", "($V < $I)", "confused($V, $V)", "is_number($V)",
		"($O == $O)", `($O != "N")`, `($O in ["L", "P"])`, "solvable($S)",
		"($W contains $T)", "($W startsWith $T)", "($W endsWith $T)", `($W startsWith "A-B")`, "($W endsWith $S)", `($B matches "^A+B|-B")`,
		"all($L, @C)", "any($L, @C)", "none($L, @C)", "all(reachable($S), @C)", "any(turns($S), @C)", "none(turns($S), @C)",
		"(let b = $B; $C || wins_first(b))", "(let k = $I; $C && k > 1)", "any(0..2, $I == #)",
		"is_switch($V)", "is_all_small($V)", "any(left_options($V), # > 0)", "(right_options($V)[0] < $V)", "wins_first_by($S, @L$R)", "wins_second_by($S, @M)",
		"is_bipartite($G)", "($G == $G)", "($G contains $T)", `($G matches "AB/.A")`, "lowest($G)", "any(options($G), lowest(#))",
	},
	'I': {
		"0", "1", "2", "squares($S)", "", "squares($B)", "height($B)", "width($B)", "number($B)", "count($W, $T)", "(-$I)", "abs($I)",
		"($I + $I)", "($I - $I)", "($I * $I)", "($I % ($I + 0))", "div($I, $I + 0)", "xor($I, $I)", "max($I, $I)", "min($I, $I)", "($C ? $I : $I)",
		`grundy($B, "impartial")`, "remoteness($B$R)", "presses($S)", "white_presses($S)", "len($L)", "count($L, @C)", "sum($L, @I)", "max($L, @I)",
		"min(map($L, @I))", "len(reachable($S$R))", "count(turns($S$R), @C)", "grade($B)", "denominator($V)", "len(left_options($V))",
		"edges($G)", "number($G)", "number($G)", "degrees($G)[$I]", "sum(neighbours($G, $I))", "sum(occupied($G))", "len(neighbours($G, $I, $I))", `count($G, "AB/-A")`,
	},
	'B': {
		"$S", "", "$W", "$W", "($S + $S)", "($S + $T)", "reverse($B)", "swap($B)", "($C ? $B : $B)",
	},
	'G': {
		"$S", "$F", "", "$F", "ring($W)", "cylinder($F)", "torus(tile($F, 3, 1))", "king($F)", "transpose($G)", "reverse($G)", "at($G, $I)", "at($G, $I, $I)",
		"take($G, $I, $I)", "components($G)[-1]", "rows($G)[-1]", "($G + $T)",
	},
	'F': {
		"$S", "stack($S, swap($S))", "", "stack($F, $F)", "beside($F, $F, $F)", "transpose($F)", "tile($F, $I % 3, 1)", "tile($T, 2, $I % 4)", "crop($F, $I, $I, 1, $I)",
		"stack(columns($F))", "beside(map(rows($F), transpose(#)))", "take($F, $I)",
	},
	'W': {"$S", "", "concat($S, $T)", "concat($T, $S, $T)", "repeat($T, $I % 3)", "reverse($W)", "swap($W)", "$W[$I:]", "$W[:$I]", "$W[$I:$I]"},
	'S': {"x", "x", "x", "", "x", "swap($S)", "reverse($S)", "$S[$I]", "options($S)[0]", "bob_options($S)[-1]", "components($S)[0]", "take($S, $I)"},
	'V': {
		`game("1/2")`, `game("*")`, `game("+-1")`, `value($S, "partisan")`, "", `value($B, "partisan")`, `value($B, "impartial")`,
		"($V + $V)", "($V - $I)", "(-$V)", "(2 * $V)", "($I / 2)", "temperature($V)", "mean($V)", "left_stop($V)", "right_stop($V)",
		"(game(\"0\") + sum($L, @V))",
	},
	'O': {"outcome($S)", "", "outcome($B$R)"},
	'L': {
		"options($S)", "", "options($B$R)", "bob_options($B$R)", "components($B)", "rows($W)", "columns($W)", "[$S, $B]",
		"filter($L, @C)", "best($L, @I)", "worst($L, @I)", "best($L, @V)", "worst($L, @V)", "map(options($S), swap(#))",
	},
	'M': {"options(#)", "options(#)[-1]", "take(#, 0)", "", "options(#)[0]", "take(#, $I)", "filter(options(#), @C)", "best(options(#), @I)", "worst(options(#), @V)"},
	'T': {`"A"`, `"B"`, `"AB"`, `"BBA"`, ""},
	'R': {" ", " ", `, "impartial"`, `, "partisan-misere"`, `, "impartial-misere"`, `, "partisan"`, ""},
}

// onGraphs builds, edits and measures graphs. Its further kinds are lists of integers, and indices.
var onGraphs = grammar{
	'C': {
		"lowest($S)", "", "($I < $I)", "($I % 2 == 0)", "($I % 3 == 1)", "($G == $G)", "($N == $N)", "($N != $N)", "(components($G) == components($G))",
		"isomorphic($B, $B)", "isomorphic(flip($S, $J), flip(graph($S), $J))",
		"wins_first($B)", "(value($B, \"partisan\") >= $V)", "(colourings($S)[$J] == $B)", "(game(map(options($S), value(#, \"partisan\")), [$V]) > 0)",
	},
	'I': {
		"number($G)", "edges($G)", "", "number($G)", "degree($G, $J)", "distance($G, $J, $J)", "diameter($G)", "girth($G)",
		"mex($N)", "xor($N)", "sum($N)", "$N[$J]", "mex($N, # % 3)", "xor(components($G), number(#))",
	},
	'N': {"cells($S)", "[$J, $J]", "", "cells($G)", "degrees($G)", "neighbours($G, $J)", "sorted($N)", "concat($N, $N)", "flat_map($N, [#, 1])"},
	'G': {
		"$S", "$S", "ring(concat(rows($S)[0], \"BA\"))", "", "$B", "$B", "path($J)", "cycle($J + 2)", "complete($J)", "biclique($J, $J)", "hypercube($J)",
		"product($B, $S)", "join($G, $G)", "($G + $S)", "flip($G, $N)", "remove($G, $N)", "remove_edge($G, $J, $J)", "complement($G)",
		"graph($N, [$J])", "graph(cells($S), neighbours($B, #))",
	},
	'B': {
		"$S", "", "flip($B, $J)", "remove($B, $J)", "flip($S, $N)", "remove($B, [$J, $J])", "add_edge($B, $J, $J)", "remove_edge($B, $J, $J)",
		"complement($B)", "graph($B)", "join($S, \"B\")", "colour($B, # % 3 == $J)", "(let b = $B; colour(b, degree(b, #) != 1))",
	},
	'S': {"x", ""},
	'V': {"0", "1", "-1", "1/2", `game("*")`, `game("+-1")`, ""},
	'J': {"0", "0", "1", "1", "2", "3", "-1", ""},
}

var placeholder = regexp.MustCompile(`[$@][A-Z]`)

// random returns an expression of a kind. Its small boards are x or any of the given others.
func (g grammar) random(r *rand.Rand, kind byte, depth int, others []string) string {
	leaves := slices.Index(g[kind], "")
	forms := g[kind][:leaves]
	if depth > 0 && leaves+1 < len(g[kind]) {
		forms = g[kind][leaves+1:]
	}
	form := forms[r.IntN(len(forms))]
	if form == "x" && len(others) > 0 && r.IntN(4) > 0 {
		return others[r.IntN(len(others))]
	}
	if strings.Contains(form, "0..2") {
		others = slices.DeleteFunc(slices.Clone(others), func(name string) bool { return name == "#" })
	}
	return placeholder.ReplaceAllStringFunc(form, func(hole string) string {
		if hole[0] == '@' {
			return g.random(r, hole[1], depth-1, []string{"#"})
		}
		return g.random(r, hole[1], depth-1-r.IntN(2), others)
	})
}

// rounds scales a number of random trials to the kind of test run.
func rounds(usual int) int { return testkit.Sized(usual/5, usual, usual*10) }

func boardsUpTo(family retro.Family, upTo int) (boards []retro.Board) {
	for squares := 1; squares <= upTo; squares++ {
		shapes := family.Shapes(squares)
		slices.SortFunc(shapes, func(s, t retro.Shape) int { return strings.Compare(s.Name(), t.Name()) })
		for colouring := range uint64(1) << squares {
			for _, shape := range shapes {
				boards = append(boards, shape.Board(colouring))
			}
		}
	}
	return boards
}

// agree holds a check to the plain evaluator: the same counts, and the same counterexamples in order.
func agree(t *testing.T, p *plain, c *Question, tables retro.Tables) {
	t.Helper()
	spec := c.Spec()
	given, _ := syntax.Parse(syntax.Source{Text: spec.Given}, nil)
	claim, _ := syntax.Parse(syntax.Source{Text: spec.Claim}, nil)
	ys := []retro.Board{{}}
	if c.y {
		ys = boardsUpTo(c.yOver.Family, spec.YUpTo)
	}
	var want Counts
	var wantFailures, failures []Case
	for _, x := range boardsUpTo(c.xOver.Family, spec.UpTo) {
		for _, y := range ys {
			result := p.eval(given, names{"x": x, "y": y})
			if result == true {
				want.Tested++
				if result = p.eval(claim, names{"x": x, "y": y}); result == false {
					want.Counterexamples++
					wantFailures = append(wantFailures, Case{X: x, Y: y})
				}
			}
			if result == nil {
				want.Undecided++
			}
		}
	}
	v := run(t, c, tables, Options{Workers: 2, Counterexample: func(c Case) error {
		failures = append(failures, c)
		return nil
	}})
	if v.Smallest = ""; v.Counts != want || !slices.Equal(failures, wantFailures) {
		t.Errorf("%q:\n got %+v %v %v\nwant %+v %v", v.Arguments(), v.Counts, failures, v.Caveats, want, wantFailures)
	}
	if again, _ := syntax.Parse(syntax.Source{Text: claim.String()}, nil); !sameTree(again, claim) {
		t.Errorf("%s is printed as %s", spec.Claim, claim)
	}
}

// unsuitable matches the causes for which a generated expression may be refused.
var unsuitable = regexp.MustCompile(`works on strips|use|each element|may have|least cut`)

func sameTree(a, b *syntax.Node) bool {
	return a.Kind == b.Kind && a.Text == b.Text && slices.EqualFunc(a.Args, b.Args, sameTree)
}

func TestCompiledAgreesWithPlain(t *testing.T) {
	r, p := rand.New(rand.NewPCG(1, 2)), newPlain()
	ranges := []Spec{{UpTo: 4}, {UpTo: 4}, {UpTo: 3, YUpTo: 2}, {Over: "rings", UpTo: 4}, {Over: "polyominoes", UpTo: 3}, {Over: "rectangles", UpTo: 4}}
	tables := []retro.Tables{nil, solve(
		Need{retro.Partisan, retro.Strip, 6, Values}, Need{retro.Impartial, retro.Strip, 6, Grundy}, Need{retro.Partisan, retro.Strip, 3, Presses},
		Need{retro.Partisan, retro.Strip, 7, Outcomes}, Need{retro.ImpartialMisere, retro.Strip, 7, Outcomes},
		Need{retro.Partisan, retro.Polyomino, 4, Outcomes}, Need{retro.Partisan, retro.Polyomino, 4, Values}, Need{retro.Impartial, retro.Ring, 4, Outcomes},
	)}
	for checked := 0; checked < rounds(400); {
		spec, others := ranges[r.IntN(len(ranges))], []string(nil)
		if spec.YUpTo > 0 {
			others = []string{"x", "y"}
		}
		p.rules = retro.AllRules()[r.IntN(4)]
		spec.Rules = p.rules.String()
		spec.Given = []string{"true", wholeLanguage.random(r, 'C', 1, others)}[r.IntN(2)]
		spec.Claim = wholeLanguage.random(r, 'C', 2+r.IntN(3), others)
		c, err := compile(spec, nil)
		if fault := new(Error); errors.As(err, &fault) && unsuitable.MatchString(fault.Cause) {
			continue // it slices a ring, say, or leaves out a variable
		} else if err != nil {
			t.Fatalf("%+v: %v", spec, err)
		}
		agree(t, p, c, tables[checked%2])
		checked++
	}
}

func TestGraphFunctionsAgreeWithPlain(t *testing.T) {
	r, p := rand.New(rand.NewPCG(2, 8)), newPlain()
	ranges := []Spec{{UpTo: 5}, {Over: "rings", UpTo: 4}, {Over: "polyominoes", UpTo: 4}, {Over: "trees", UpTo: 4}, {Over: "kings", UpTo: 4}}
	for checked := 0; checked < rounds(300); {
		spec := ranges[r.IntN(len(ranges))]
		spec.Given, spec.Claim = "squares(x) > 0", onGraphs.random(r, 'C', 2+r.IntN(3), nil)
		c, err := compile(spec, nil)
		if err != nil && unsuitable.MatchString(err.Error()) {
			continue
		} else if err != nil {
			t.Fatalf("%+v: %v", spec, err)
		}
		tables := solve()
		if checked%2 == 0 {
			fill(tables, c.Tables())
		}
		agree(t, p, c, tables)
		checked++
	}
}
