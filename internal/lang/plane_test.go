package lang

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"negative/internal/lang/eval"
	"negative/internal/lang/syntax"
	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

// The arguments that stand beside a board in [TestEveryFunctionOnEveryKindOfBoard].
var otherArguments = map[typed.Type][]string{
	typed.Board:                {`"A"`, `"BA"`, `"A-B"`, `"B/A"`, `"AB/-A"`},
	typed.Integer:              {"1", "-1", "2"},
	typed.Rules:                {`"partisan"`, `"impartial"`, `"partisan-misere"`},
	typed.Pattern:              {`"BA/"`, `"^B+A"`, `"A"`},
	typed.ListOf + typed.Board: {`best(options(#), count(#, "A"))`},

	typed.ListOf + typed.Integer:   {"[0, -1]", "[1, 2, 1]"},
	typed.ListOf + typed.Condition: {"# % 3 == 1"},
}

// calls returns the calls of a function whose first argument is x, with all the other arguments.
func calls(f *typed.Function) []string {
	lists := [][]string{{"x"}}
	for _, param := range f.Params[1:] {
		var longer [][]string
		for _, list := range lists {
			for _, arg := range otherArguments[param] {
				longer = append(longer, append(slices.Clone(list), arg))
			}
		}
		lists = longer
	}
	var texts []string
	for _, list := range lists {
		call := syntax.Node{Kind: syntax.Call, Text: f.Name}
		for _, arg := range list {
			call.Args = append(call.Args, &syntax.Node{Text: arg})
		}
		texts = append(texts, call.String())
	}
	return texts
}

// A result is what either evaluator gives, with the store of its values.
type result struct {
	value any
	store *cgt.Store
}

// written returns a result as text.
func written(r result) string {
	if g, ok := r.value.(cgt.Game); ok {
		return r.store.String(g)
	}
	list := reflect.ValueOf(r.value)
	if list.Kind() != reflect.Slice {
		return fmt.Sprint(r.value)
	}
	texts := make([]string, list.Len())
	for i := range texts {
		texts[i] = written(result{list.Index(i).Interface(), r.store})
	}
	return strings.Join(texts, ", ")
}

// ofX returns an expression as a function of x, and its tree. They are nil if it is refused.
func ofX(t *testing.T, expression string) (func(packed.Board) result, *syntax.Node) {
	c, err := compile(Spec{Claim: "let it = " + expression + "; true"}, nil)
	if err != nil {
		return nil, nil
	}
	m, n := workerOf(t, c, nil).machine, c.claim.Args[0].Variable.Meaning
	return func(x packed.Board) result {
		*m.X = x
		value, _ := m.Evaluate(n)
		return result{value, m.Store()}
	}, n.Syntax
}

// Each function of a board gives what the plain evaluator does, or is undefined where that is.
func TestEveryFunctionOnEveryKindOfBoard(t *testing.T) {
	var boards []packed.Board
	for i, text := range []string{
		"torus:ABB/AAB/BAA", "torus:AB-/-AB/B-A", "torus:A-B-/AABB/----", "cylinder:BAB/ABA", "cylinder:ABB-/B-BA", "cylinder:ABB/---/BAB+B", "ring:BABBA",
		"king:ABA/BBA", "king:A-B/-BA+AB", "graph:D~{:ABBAA", "graph:Dhc:BABBA", "graph:Cs:BAAB", "graph:EwCG:ABBBAB", "A+graph:Bw:BAB", "AB-/BBA", "A/B/B",
	} {
		b := retro.MustParseBoard(text)
		if boards = append(boards, packed.Pack(b)); !strings.ContainsAny(text, "+") {
			boards = append(boards, packed.Listed(b.Shape(), i).Board(b.Colouring())) // as x is packed
		}
	}
	p, called := newPlain(), map[string]bool{}
	for name, signatures := range eval.Functions {
		for _, f := range signatures {
			if f.Params[0] != typed.Board {
				continue
			}
			for _, call := range calls(f) {
				evaluate, tree := ofX(t, call)
				if evaluate == nil {
					continue
				}
				called[name] = true
				for _, b := range boards {
					got, want := strings.Split(written(evaluate(b)), ", "), strings.Split(written(result{p.eval(tree, names{"x": b.Unpack()}), p.store}), ", ")
					if _, unordered := typed.Walks[name]; unordered {
						slices.Sort(got)
						slices.Sort(want)
					}
					if !slices.Equal(got, want) {
						t.Errorf("%s at %s:\n got %s\nwant %s", call, b, got, want)
					}
				}
			}
		}
		if slices.ContainsFunc(signatures, func(f *typed.Function) bool { return f.Params[0] == typed.Board }) && !called[name] && name != "in" {
			t.Errorf("%s is never called", name)
		}
	}
}

func TestFactsOfShapes(t *testing.T) {
	for _, claim := range []string{
		`tile("A", 2, 3) == "AAA/AAA" && tile("AB/BA", 1, 2) == "ABAB/BABA" && stack("AB", "", "BB/BA") == "AB/BB/BA" && beside("A/B", "B-/AB") == "AB-/BAB"`,
		`transpose("AAB/B-A") == "AB/A-/BA" && at("AAB/B-A", 1, 0) == "B" && at("AAB/B-A", 4) == "" && crop("AAB/B-A", 0, -2, 2, 2) == "AB/-A"`,
		`ring("ABA") == "ring:AAB" && cylinder("ABA") == ring("ABA") && king("AB") == "AB" && torus("ABB/AAA/AAA") == "torus:AAA/BAB/AAA"`,
		`"cylinder:ABB/AAB" == "cylinder:BAB/BAA" && "cylinder:ABB/AAB" != "cylinder:AAB/ABB" && "king:AB/AB" != "king:BA/BA"`,
		`edges(torus(tile("A", 3, 4))) == 24 && edges(cylinder(tile("A", 2, 4))) == 12 && edges(king(tile("A", 3, 3))) == 20 && edges("graph:D~{:AAAAA") == 10`,
		`is_bipartite(torus(tile("A", 4, 4))) && !is_bipartite(torus(tile("A", 3, 4))) && !is_bipartite("king:AA/A-") && is_bipartite("king:A-/-A")`,
		`grade("king:AA/AA") == 0 && grade("king:AA/A-") == 1 && grade("AA/A-") == 3 && grade("cylinder:AAA/AAA") == 0 && grade("graph:Bw:AAB") == 3`,
		`degrees("graph:Cs:BAAB")[0] == 3 && sum(neighbours("king:ABA/BBB/ABA", 0, 0)) == 1 + 3 + 4`,
		`count("torus:ABA/AAA/ABA", "B/B") == 1 && count("cylinder:ABA/AAA/ABA", "B/B") == 0 && count("torus:AAA/AAA/AAA", "AAAA") == 0`,
		`count("torus:AAA/AAA/AAA", "torus:AAA/AAA/AAA") == 9 && !contains("torus:AAA/AAA/AAA", "ring:AAA") && !contains("king:AAA/AAA", "king:AA/AA")`,
		`contains("A+torus:AB-/-AB/BA-", "torus:-AB/B-A/-BA") && contains("cylinder:ABB/AAB+A", "cylinder:BAB/BAA+A")`,
	} {
		wantHolds(t, Spec{Claim: claim, UpTo: 1})
	}
}

func TestWhatCannotBeBuiltSaysWhy(t *testing.T) {
	for board, want := range map[string]string{
		`stack(x, "AA")`: "differ in width", `beside(x, "A/A")`: "differ in height", `tile(x, -1, 1)`: "negative",
		`tile(x, 2 ** 40, 2 ** 40)`: "limit of 4,096", `stack(map(1..5000, x))`: "limit of 4,096", `crop(x, 0, 0, 1, 2)`: "does not lie within",
		`ring(x)`: "at least 3", `ring("")`: "at least 3", `torus(tile(x, 2, 5))`: "at least 3", `transpose("ring:AAB")`: "no transpose",
		`stack("king:AB/BA", "AA")`: "squared paper", `at(x, 1, 0)`: "out of range", `take("A-A", 1)`: "is a gap",
		`count("graph:Bw:AAB", "AB")`: "no places", `matches("graph:Bw:BBB", "A")`: "no colours", `count(x, "torus:AB-/-AB/BA-+A")`: "beside something else",
		`stack("A-", "-B")`: "would be lost", `beside(["A/-", "-/B"])`: "would be lost", `ring("AAB-")`: "would be lost", `x[0, 1]`: "write at(b, row, column)",
	} {
		c, err := compile(Spec{Claim: "len([" + board + "]) == squares(x)", UpTo: 1}, nil)
		said := fmt.Sprint(err)
		if err == nil {
			said = fmt.Sprint(run(t, c, nil, Options{}).Caveats)
		}
		if !strings.Contains(said, want) {
			t.Errorf("%s gives %s", board, said)
		}
	}
}

func TestBuiltBoardsGoByTheBlock(t *testing.T) {
	for _, spec := range []Spec{
		{Claim: `squares(x) < 3 || wins_first(ring(x)) || wins_first(transpose(x)) || edges(king(stack(x, x))) > count(tile(x, 2, 1), "A/B")`},
		{Claim: `squares(x) < 12 || wins_first(torus(stack(x[:4], x[4:8], x[8:12])))`},
		{Over: "rectangles", Claim: `beside(map(columns(x), transpose(#))) == stack(rows(x)) && at(x, 1, 1) == crop(x, -1, 0, 1, 1)`},
		{Over: "tori", Claim: `any(options(x), wins_second(#) && contains(#, "A/B")) || is_bipartite(x) || max(degrees(x)) > grade(x)`},
		{Over: "kings", Claim: `x == transpose(x) || x matches "AB/B" || any(neighbours(x, 0), wins_first(take(x, #)))`},
	} {
		if slow := testkit.Must(compile(spec, nil)).UpTo(14).SlowParts(); slow != nil {
			t.Errorf("%s has slow parts: %v", spec.Claim, slow)
		}
	}
}
