package lang

import (
	"slices"
	"strings"
	"testing"

	"negative/internal/lang/syntax"
	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

// winsBy plays out every game of a strategy.
func (p *plain) winsBy(call *syntax.Node, s names) any {
	start, rules := p.eval(call.Args[0], s), p.rules
	if start == nil {
		return nil
	} else if len(call.Args) == 3 {
		rules = testkit.Must(retro.ParseRules(call.Args[2].Text))
	}
	defer func(outer retro.Rules) { p.rules = outer }(p.rules)
	p.rules = rules
	var wins func(b retro.Board, mover retro.Player) any
	wins = func(b retro.Board, mover retro.Player) any {
		legal := boxed(options(b, rules, mover))
		if len(legal) == 0 {
			return (mover == retro.Bob) != rules.Misere()
		}
		moves := legal
		if mover == retro.Alice {
			picked := p.eval(call.Args[1], s.with(syntax.Element, b))
			if moves, _ = picked.([]any); moves == nil {
				moves = []any{picked}
			}
			if slices.ContainsFunc(moves, func(move any) bool { return move == nil || !slices.Contains(legal, any(recut(asBoard(move)))) }) {
				return nil
			}
		}
		results := []any{len(moves) > 0}
		for _, move := range moves {
			results = append(results, wins(asBoard(move), mover.Opponent()))
		}
		return kleene(results, false)
	}
	return wins(asBoard(start), map[string]retro.Player{"wins_first_by": retro.Alice, "wins_second_by": retro.Bob}[call.Text])
}

func grade(b retro.Board) int {
	sum := 0
	for square, colour := range b.Colours() {
		sum += map[retro.Colour]int{retro.A: 1, retro.B: -1}[colour]
		for _, neighbour := range b.Neighbours()[square] {
			if neighbour > square {
				sum += 2
			}
		}
	}
	return (sum%4 + 4) % 4
}

func (p *plain) onForm(name string, g cgt.Game) any {
	left, right := p.store.Options(g)
	number := func(g cgt.Game) bool { return p.onValues("is_number", []any{g}) == true }
	switch name {
	case "left_options":
		return boxed(left)
	case "right_options":
		return boxed(right)
	case "is_switch":
		return len(left) == 1 && len(right) == 1 && number(left[0]) && number(right[0]) && !p.store.LessEq(left[0], right[0])
	case "is_all_small":
		large := func(option cgt.Game) bool { return p.onForm(name, option) == false }
		return (len(left) == 0) == (len(right) == 0) && !slices.ContainsFunc(slices.Concat(left, right), large)
	}
	if !number(g) {
		return nil
	} else if _, integer := p.store.AsInteger(g); integer {
		return 1
	}
	return 2 * p.onForm(name, p.store.Add(g, g)).(int)
}

func TestStrategiesAgreeWithPlain(t *testing.T) {
	p := newPlain()
	for _, strategy := range []string{
		`options(#)`, `options(#)[0]`, `take(#, -1)`, `best(options(#), count(#, "A"))`, `filter(options(#), grade(#) != 1)`,
		`let b = #; worst(options(b), width(#) * squares(b) % 3)`, `filter(options(#), wins_first_by(swap(#), options(#)))`,
	} {
		for i, spec := range []Spec{{UpTo: 6}, {UpTo: 5}, {Over: "rings", UpTo: 5}, {Over: "polyominoes", UpTo: 4}} {
			p.rules = retro.AllRules()[(i+len(strategy))%4]
			spec.Rules, spec.Given = p.rules.String(), "true"
			for _, name := range []string{"wins_first_by", "wins_second_by"} {
				spec.Claim = name + "(x, " + strategy + ")"
				agree(t, p, testkit.Must(compile(spec, nil)), nil)
			}
		}
	}
}

func TestTheoremsOfPlay(t *testing.T) {
	for _, claim := range []string{
		`all(options(x), grade(#) == (grade(x) - 1) % 4) && all(bob_options(x), grade(#) == (grade(x) + 1) % 4)`,
		`wins_first_by(x, filter(options(#), wins_second(#))) == wins_first(x)`,
		`wins_second_by(x, filter(options(#), wins_second(#, "partisan-misere")), "partisan-misere") == wins_second(x, "partisan-misere")`,
		`let g = value(x); none(left_options(g), # >= g) && none(right_options(x), # <= g) && implies(is_all_small(x), is_infinitesimal(x))`,
		`implies(is_switch(x), temperature(x) * 2 == left_stop(x) - right_stop(x)) && is_integer(mean(x) * denominator(mean(x)))`,
	} {
		for _, spec := range []Spec{{UpTo: 7}, {Over: "rings", UpTo: 6}, {Over: "polyominoes", UpTo: 4}, {Over: "cylinders", UpTo: 6}, {Over: "kings", UpTo: 6}, {Over: "trees", UpTo: 5}} {
			spec.Claim = claim
			if v := verdictOf(t, spec, nil); v.Status != Holds {
				t.Errorf("%s %s", claim, v.Sentence())
			}
		}
	}
}

func TestADefeatIsShown(t *testing.T) {
	v := verdictOf(t, Spec{Given: `x == "AABB"`, Claim: `wins_first_by(x, options(#)[-1])`, UpTo: 4}, nil)
	var boards []string
	for _, move := range v.Examples[0].Lines[0].Moves {
		boards = append(boards, move.Player+" "+move.Board.String())
	}
	if got := strings.Join(boards, ", "); got != "Alice B-AB, Bob B-B-" {
		t.Errorf("the strategy loses by %s", got)
	}
}

func TestADefinitionHidesALaterFunction(t *testing.T) {
	for _, name := range []string{"grade", "take", "denominator", "is_switch", "is_all_small", "left_options", "right_options", "wins_first_by", "wins_second_by"} {
		for claim, key := range map[string]string{name + "(x) == squares(x) + 9": name + "(x)", name + " > 9": name} {
			if v := verdictOf(t, Spec{Claim: claim, UpTo: 3}, map[string]string{key: "squares(x) + 9"}); v.Status != Holds {
				t.Errorf("%s %s", claim, v.Sentence())
			}
		}
	}
}

func TestRepetitionInLiterals(t *testing.T) {
	if v := verdictOf(t, Spec{Claim: `value(x) + "A^{10}(AB)^2" == value(x + concat(repeat("A", 10), "(AB)^2"))`, UpTo: 2}, nil); v.Status != Holds {
		t.Error(v.Sentence())
	}
	for claim, want := range map[string]string{`concat("(A-)^2", x) == x`: "would be lost", `value(x) + "{13}" > 0`: "ambiguous", `value(x) + "A^2+13" > 0`: "ambiguous"} {
		if _, err := compile(Spec{Claim: claim}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", claim, err)
		}
	}
}
