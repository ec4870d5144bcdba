package lang

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestExpressions(t *testing.T) {
	for want, claims := range map[Status][]string{
		Holds: {
			`outcome(“aB”) == ‘n’ AND NOT false`, `X == x && TRUE // a comment`, "not false and !false",
			`contains("ABB", "BB") && "ABB" not contains "AA" && !contains("A", "B") && not matches("A", "b") && starts_with("AB", "A") && "AB" endsWith "B"`,
			`"AB" + "A" == "AB-A" && "-AB-" == "AB" && "13" == "BAB" && strip(13) == "BAB" && "-" == "" && concat("-", "A", "") == "A"`,
			`count("AB/BA", "A-/-A") == 1 && count("ring:BAA", "AB") == 1 && count("AAB", "A-B") == 1 && "" contains ""`,
			`columns("AA/BA")[0] == "AB" && rows("AA/BA")[-1] == "BA"`,
			`-7 % 3 == 2 && div(-7, 3) == -3 && -7 % -3 == 2 && div(-7, -3) == 3 && div(7, -1) == -7 && 2^10 == 1024 && 1/2 == game("1/2") && 0.75 == 3/4 && 6/3 == 2 && 1 < 2 <= 2`,
			`value("AB") == game("+-1") && confused("AB", 0) && temperature("AB") == 1 && "A" + game("1") == 2 && "A" - "B" == 2`,
			`-3 * game("^") == game("v3") && game("*") * 2 == 0 && 1000000 * game("1/2") == 500000 && nimber(2) == game("*2")`,
			`cool("AB", 1) == game("*") && reduced(game("1*")) == 1 && atomic_weight(game("^^")) == 2 && birthday("AB") == 2`,
			`is_integer(2) && !is_integer(1/2) && is_nimber(0) && !is_nimber(1) && is_infinitesimal(game("^")) && !is_infinitesimal(1)`,
			`outcome(game("*")) == "N" && wins_first(game("^")) && wins_second(0) && !wins_first(0) && sum([1, 1/2]) == 3/2`,
			`squares(repeat("AB", 40)[3:]) == 77 && repeat("AB", 40)[-2:] == "AB" && concat(repeat("A", 62), "B") endsWith "AB"`,
			`len(components(options(repeat("A", 70))[5])) == 2 && count(repeat("AB", 40), "BA") == 39 && !lowest(repeat("BA", 40))`,
			`presses("AAB+AAB") == 4 && white_presses("A/A/B") == 4 && !solvable("AB+B") && presses("") == 0`,
			`presses("AB") > 0 || true`, `!(presses("AB") > 0 && false)`, `let p = presses("AB"); solvable("AB") ? p > 0 : true`,
			`any(["AB", "B"], presses(#) == 1)`, `repeat("", 1000000000000) == ""`, `(true ? "L" : "R") == outcome("A")`,
			`all(options("AAA"), let b = #; all(bob_options(b), squares(#) < squares(b)))`,
		},
		Refuted: {`value("AB") <= 0 || value("AB") >= 0`, `all(["AB", "B"], presses(#) == 2)`, `"AB" == "BA"`, `"A/B" == "AB"`},
		Undecided: {
			`presses("AB") > 0`, `!(presses("AB") > 0)`, `presses("AB") > 0 || false`, `all(["AB", "B"], presses(#) == 1)`, `1/3 > 0`,
			`2^63 > 0`, `9223372036854775807 + 1 > 0`, `abs(-9223372036854775807 - 1) > 0`, `game("9223372036854775807") + 1 > 0`,
			`repeat("A", 1000000000000) == ""`, `repeat("A", -1) == ""`, `solvable(repeat("A", 26))`, `"A"[1] == ""`, `max(2..1) > 0`,
			`len(-9223372036854775807..9223372036854775807) > 0`, `5000 * game("^") > 0`, `atomic_weight(1) == 0`, `1 % (1 - 1) == 0`,
			`all(1..9999, let i = #; len(i..999999) > 0)`,
		},
	} {
		for _, claim := range claims {
			c, err := compile(Spec{Claim: claim, UpTo: 1}, nil)
			if err != nil {
				t.Errorf("%s: %v", claim, err)
			} else if v := run(t, c, nil, Options{Workers: 1}); v.Status != want {
				t.Errorf("%s %s %q", claim, v.Sentence(), v.Caveats)
			}
		}
	}
}

func TestErrors(t *testing.T) {
	doubling := map[string]string{"f0": "true"}
	for i := range 40 {
		doubling[fmt.Sprint("f", i+1)] = fmt.Sprintf("f%d && f%d", i, i)
	}
	for _, test := range []struct {
		Spec
		definitions map[string]string
		want        string
	}{
		{Spec{Claim: `lowest(x) && wins_frist(x)`}, nil, `claim, column 14: unknown function "wins_frist"; did you mean "wins_first"?`},
		{Spec{Claim: `outcome(x) == "Q"`}, nil, `claim, column 15: unknown outcome "Q"`},
		{Spec{Claim: `outcome(x) == L`}, nil, `claim, column 15: unknown name "l"`},
		{Spec{Claim: `x == “é” || z`}, nil, `claim, column 6: board "é"`},
		{Spec{Claim: `x matches “[éa]” || zz`}, nil, `claim, column 21: unknown name "zz"`},
		{Spec{Claim: "true &&\n  x == \"ABA/AB\""}, nil, `claim, line 2, column 8: board "ABA/AB": row 2 has 2 cells`},
		{Spec{Claim: `true`, Given: `squares(x)`}, nil, `given, column 1: this is an integer, but a condition is needed`},
		{Spec{Claim: `wins_first(x`}, nil, `claim, column 13: the expression ends too soon`},
		{Spec{Claim: `x == "AB`}, nil, `the string has no closing quote`},
		{Spec{Claim: `x x`}, nil, `claim, column 3: unexpected x`},
		{Spec{Claim: `x = "A"`}, nil, `claim, column 3: there is no operator =; did you mean ==?`},
		{Spec{Claim: `lowest(x) | lowest(y)`}, nil, `claim, column 11: there is no operator |`},
		{Spec{Claim: `lowest(x) => true`}, nil, `write implies(a, b)`},
		{Spec{Claim: `lowest(x, x)`}, nil, `lowest cannot take a board and a board; write lowest(board)`},
		{Spec{Claim: `value(x) == "1/2"`}, nil, `claim, column 10: == cannot take a value and a string; a bare string is a board`},
		{Spec{Claim: `x < reverse(x)`}, nil, `compare value(b) or number(b)`},
		{Spec{Claim: `repeat("A", n / 2) == x`}, nil, `div(a, b) is an integer`},
		{Spec{Claim: `value(x) == game("{1|")`}, nil, `claim, column 18: value "{1|"`},
		{Spec{Claim: `value(x) > 0.1`}, nil, `claim, column 12: value "1/10"`},
		{Spec{Claim: `x matches "("`}, nil, `claim, column 11: pattern`},
		{Spec{Claim: `wins_first(#)`}, nil, `claim, column 12: # is an element of a list`},
		{Spec{Claim: `all(["L"], # == x)`}, nil, `claim, column 6: board "L"`},
		{Spec{Claim: `x.size > 1`}, nil, `not part of the conjecture language`},
		{Spec{Claim: `outcome(x, "misere") == "L"`}, nil, `claim, column 12: unknown rules`},
		{Spec{Claim: `wins_first(concat(x, "-", x))`}, nil, `claim, column 22: a board has no gap at its end`},
		{Spec{Claim: `wins_first(concat(x, "A/B"))`}, nil, `claim, column 22: concat joins strips`},
		{Spec{Claim: extends, Over: "rectangles"}, nil, `claim, column 19: concat works on strips, but x is a rectangle`},
		{Spec{Claim: `value(x) > 0`, Rules: "partisan-misere"}, nil, `claim, column 1: under partisan-misere rules a board has no value`},
		{Spec{Claim: `temperature(x) > 0`, Rules: "partisan-misere"}, nil, `claim, column 13: under partisan-misere rules`},
		{Spec{Claim: `grundy(x) > 0`, Rules: "impartial-misere"}, nil, `no Grundy value`},
		{Spec{Claim: strings.Repeat("(", 20000)}, nil, `longer than the limit`},
		{Spec{Claim: strings.Repeat("1<(", 40) + "1" + strings.Repeat(")<1", 40)}, nil, `more than the limit`},
		{Spec{Claim: `f40`}, doubling, `more than the limit`},
		{Spec{Claim: `f(x)`}, map[string]string{"f(b)": "g", "g": "!h", "h": "g"}, `definitions.g, column 2: h uses itself, which only a definition with parameters can do`},
		{Spec{Claim: `f(x, x)`}, map[string]string{"f(b)": "true"}, `claim, column 1: f(b) takes 1 argument, not 2`},
		{Spec{Claim: `true`}, map[string]string{"f(1)": "true"}, `definitions.f(1): the parameters`},
		{Spec{Claim: `true`}, map[string]string{"a in b": "true"}, `a definition is named by a word`},
		{Spec{Claim: `true`}, map[string]string{"f": "1 +"}, `definitions.f, column 4`},
		{Spec{Claim: `[x, 1][0] == x`}, nil, `claim, column 5: this is an integer, in a list of boards`},
		{Spec{Claim: `n % 0 == 1`}, nil, `claim, column 5: this divides by zero`},
		{Spec{Claim: `all(options(x), 1)`}, nil, `all cannot take a list of boards and an integer; write all(list, condition)`},
		{Spec{Claim: `wins_first(1 > 0)`}, nil, `write wins_first(board[, rules]) or wins_first(value)`},
		{Spec{Claim: `true`, Total: `1`}, nil, `but not both`},
		{Spec{Total: `1`}, nil, `terms: a total needs`},
		{Spec{Terms: []int64{2}}, nil, `total: the terms need`},
		{Spec{Claim: `n > 0`, NUpTo: new(10001)}, nil, `n_up_to: n is limited to 10,000`},
		{Spec{}, nil, `claim: there is none`},
		{Spec{Claim: " "}, nil, `the expression is empty`},
		{Spec{Claim: `true`, Over: "strps"}, nil, `over: unknown family "strps"; did you mean "strips"?`},
		{Spec{Claim: `lowest(y)`}, nil, `uses y but not x`},
		{Spec{Claim: `lowest(x)`, YUpTo: 3}, nil, `y_up_to: the conjecture does not use y`},
		{Spec{Claim: `lowest(x)`, UpTo: 63}, nil, `up_to: this conjecture can be checked from 1 to 62 squares`},
		{Spec{Claim: `n > 0`, NFrom: new(5), UpTo: 4}, nil, `n_from: it is 5, but n goes only up to 4`},
		{Spec{Total: `1`, Terms: []int64{2, 4}, UpTo: 3}, nil, `up_to: it is 3, but the terms end at size 2`},
	} {
		_, err := compile(test.Spec, test.definitions)
		if fault := new(Error); !errors.As(err, &fault) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.60s:\n got %v\nwant %s", test.Claim, err, test.want)
		}
	}
}

func TestDeepExpressionsAreChecked(t *testing.T) {
	nested := func(open string, depth int, core, closer string) string {
		return strings.Repeat(open, depth) + core + strings.Repeat(closer, depth)
	}
	chained := map[string]string{"f0": "lowest(x)"}
	for i := range 5000 {
		chained[fmt.Sprint("f", i+1)] = fmt.Sprint("f", i)
	}
	for _, claim := range []string{
		nested("(", 4000, "lowest(x)", ")"),
		nested("!", 1000, "lowest(x)", ""),
		nested("swap(", 1000, "x", ")") + ` == "A"`,
		nested("all([x],", 500, "lowest(#)", ")"),
		"let a=squares(x);" + nested("let a=a+1;", 900, "a<902", ""),
		"f5000",
	} {
		if v := verdictOf(t, Spec{Claim: claim, UpTo: 2}, chained); v.Status != Refuted {
			t.Errorf("%.30s… %s", claim, v.Sentence())
		}
	}
}

// Whatever is typed gives an error with a place, or a verdict.
func FuzzCompile(f *testing.F) {
	for _, claim := range []string{
		extends, `all(turns(x), let b = #; any(best(options(b), value(#)), # in [b, "A"]))`, `x[1:n] + y != x ? 1/2 < 0.5 : not contains(x, "A")`,
		`if lowest(x) { sum(1..3, # ^ 2) > max([1, 2]) } else { outcome(x) in ["L"] }`, `f([]) || f(["A"]) || (let l = ["A"]; l[0] == x)`,
		// These are priced at next to nothing, as they do not depend on x or their cost is in one call.
		`value(repeat("AAB", 999)) > 0`, `presses(repeat("B", 25)) > 0`, `len(reachable(repeat("AB", 99))) > 0`, `4000 * game("{3|^}") > 0`,
		`all(1..999, count(repeat("A", 4000 - #), repeat("A", 200)) > 0)`, `any(1..999, repeat("A", 4000 - #) matches "(A?){999}B")`,
		`nimber(4096) + game("{*4096|^}") > 0`, `game("^9999*999") > 0`, `birthday(game("{*999|*998}+{^*99|v*97}")) > 0`, `1 < 2 == 2 not in [1] // a // 2`,
	} {
		f.Add(claim)
	}
	f.Fuzz(func(t *testing.T, claim string) {
		c, err := compile(Spec{Claim: claim, UpTo: 2}, map[string]string{"f(l)": "any(l, # == x)"})
		if fault := new(Error); errors.As(err, &fault) {
			if caret := fault.Caret(); fault.Column > 0 && !strings.HasSuffix(caret, "^") {
				t.Errorf("%v has the caret %q", err, caret)
			}
			return
		}
		// A short claim can take minutes, on a large fixed board, but must stop when it is told to.
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		units, err := c.UpTo(2).Units()
		if err != nil {
			return // it is priced at months
		}
		tally, err := c.Count(ctx, nil, units, Options{Workers: 1, Budget: fuzzBudget})
		if err == nil {
			_, err = c.Answer(ctx, tally, fuzzBudget)
		}
		if err != nil && ctx.Err() == nil && !errors.Is(err, ErrBudget) {
			t.Error(err)
		}
	})
}

const fuzzBudget = 64 << 20
