package cgt_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"negative/retro/cgt"
)

// definitions works out each operation from its definition, on the options that a store lists.
type definitions struct{ *cgt.Store }

func (d definitions) copies(n int64, g cgt.Game) (sum cgt.Game) {
	for range n {
		sum = d.Add(sum, g)
	}
	for range -n {
		sum = d.Sub(sum, g)
	}
	return sum
}

func (d definitions) heat(g, t cgt.Game) cgt.Game {
	if _, number := d.AsNumber(g); number {
		return g
	}
	left, right := d.Options(g)
	return d.FromOptions(
		each(left, func(x cgt.Game) cgt.Game { return d.Add(d.heat(x, t), t) }),
		each(right, func(x cgt.Game) cgt.Game { return d.Sub(d.heat(x, t), t) }))
}

func (d definitions) overheat(g, unit, t cgt.Game) cgt.Game {
	if n, integer := d.AsInteger(g); integer {
		return d.copies(n, unit)
	}
	left, right := d.Options(g)
	return d.FromOptions(
		each(left, func(x cgt.Game) cgt.Game { return d.Add(d.overheat(x, unit, t), t) }),
		each(right, func(x cgt.Game) cgt.Game { return d.Sub(d.overheat(x, unit, t), t) }))
}

func (d definitions) norton(g, unit cgt.Game) cgt.Game {
	if n, integer := d.AsInteger(g); integer {
		return d.copies(n, unit)
	}
	left, right := d.Options(unit)
	incentives := slices.Concat(
		each(left, func(x cgt.Game) cgt.Game { return d.Sub(x, unit) }),
		each(right, func(x cgt.Game) cgt.Game { return d.Sub(unit, x) }))
	left, right = d.Options(g)
	left, right = each(left, func(x cgt.Game) cgt.Game { return d.norton(x, unit) }), each(right, func(x cgt.Game) cgt.Game { return d.norton(x, unit) })
	var lefts, rights []cgt.Game
	for _, incentive := range incentives {
		lefts = append(lefts, each(left, func(x cgt.Game) cgt.Game { return d.Add(x, d.Add(unit, incentive)) })...)
		rights = append(rights, each(right, func(x cgt.Game) cgt.Game { return d.Sub(x, d.Add(unit, incentive)) })...)
	}
	return d.FromOptions(lefts, rights)
}

// ordinalSum leaves a tree unsimplified.
func ordinalSum(base, branch *tree) *tree {
	onBase := func(x *tree) *tree { return ordinalSum(base, x) }
	return &tree{slices.Concat(base.left, each(branch.left, onBase)), slices.Concat(base.right, each(branch.right, onBase))}
}

func TestOperationsAgreeWithTheirDefinitions(t *testing.T) {
	s := cgt.NewStore(0)
	d := definitions{s}
	for seed := range trials(300) {
		p, r := newPlay(s), newGrower(s, seed, [][]string{coldLeaves, smallLeaves}[seed%2])
		g, h, u, n := r.game(2), r.game(1), r.game(seed%3/2), r.Int64N(9)-4
		names := strings.NewReplacer("G", "("+s.String(g)+")", "K", "("+s.String(h)+")", "U", "("+s.String(u)+")", "#", fmt.Sprint(n))
		for text, both := range map[string][2]cgt.Game{
			"# * K":              {s.Multiple(n, h), d.copies(n, h)},
			"K*#":                {s.Multiple(n, h), d.copies(n, h)},
			"G.Heat(K)":          {s.Heat(g, h), d.heat(g, h)},
			"K.Overheat(U, G)":   {s.Overheat(h, u, g), d.overheat(h, u, g)},
			"K.NortonProduct(U)": {s.NortonProduct(h, u), d.norton(h, u)},
			"G:K":                {s.OrdinalSum(g, h), p.value(ordinalSum(p.tree(g), p.tree(h)))},
		} {
			if read := s.MustParse(names.Replace(text)); read != both[1] || both[0] != both[1] {
				t.Fatalf("%s is read as %s and is %s, want %s", names.Replace(text), s.String(read), s.String(both[0]), s.String(both[1]))
			}
		}
	}
}

func TestOperations(t *testing.T) {
	s := cgt.NewStore(0)
	for text, want := range map[string]string{
		"3*5": "3*5", "3^5": "3^5", "3*-1": "2*", "3* - 1": "2*", "2*+-1": "{3*|1*}", "^*2": "^*2", "{1*|0}": "{1*|0}",
		"3 * 5": "15", "3* 5": "15", "3 *5": "15", "3*(5)": "15", "3 * -1": "-3", "3*^": "^3", "3 * *2": "*2", "^ * 2": "^^",
		"-2*{1|0}": "-1", "{1|0}*3": "{2|1}", "2*Tiny(1) - Tiny(1)": "Tiny(1)", "0 * *": "0", "2 * +-1": "0", "1/2 * 3 * 4": "6",
		"4611686018427387904 * 1/4": "1152921504606846976", "1000000000 * ^*": "^1000000000", "999999999999 * +-1": "+-1",
		"1:1": "2", "1:-1": "1/2", "(-1):1": "-1/2", "0 - 1:1": "-2", "1:-1:-1:1": "3/8", "*:1": "^*", "*2:*3": "*5", "0:^": "^",
		"1:2 * -1 + 1": "5/4", "{*:1|1:1}": "0", "*.OrdinalSum(-1)": "v*",
		"{4|-1}.Cool(1)": "{3|0}", "{4|-1}.cool(5/2) ": "3/2*", "1/4.Cool(-1/4)": "1/4*", "-{2|0}.Cool(1/2).Heat(1/2)": "{0|-2}",
		"*.Heat(1)": "+-1", "1*.Heat(1)": "{2|0}", "-1*.Heat(1)": "{0|-2}", "3.Heat(1)": "3", "2 * ^.Heat(0)": "^^",
		"1/2.Overheat(1, 1)": "{1|0}", "1/2.Overheat(1*, 1)": "{1|*}", "2.NortonProduct(1/2)": "1", "*.NortonProduct(1/2)": "*",
		"^.Pow(1)": "^", "^.Pow(5)": "^<5>", "^.PowTo(5)": "^[5]", "-^.Pow(2)": "v<2>",
		"{0|vv*}.Pow(1) - {0|vv*}": "0", "{0|vv*}.Pow(2) - {0|vv* - {0|vv*}}": "0", "{0|-1}.Pow(3) - {0|-1 - {0|-1}.PowTo(2)}": "0",
		"Uptimal(0.111)": "^[3]", "uptimal( .01- )": "v<2>", "Uptimal(0.11*)": "^[2]*", "Uptimal(-1/2*3.a)": "-1/2^10*3",
	} {
		if g, err := s.Parse(text); err != nil || s.String(g) != want {
			t.Errorf("%s is %s, %v; want %s", text, s.String(g), err, want)
		}
	}
}

func TestUptimalExpansions(t *testing.T) {
	s := cgt.NewStore(0)
	for text, want := range map[string]string{
		"0": "0.0", "-3/2": "-3/2.0", "*4": "*4.0", "v": "0.1-", "2^^*": "2*.2", "^<3>": "0.001", "^35 - 2 * ^<2>": "0.Z2-", "v36": "0.(36)-",
		"Tiny(1)": "", "+-1": "", "{0,*|0,*2}": "",
	} {
		if got, ok := s.UptimalExpansion(s.MustParse(text)); got != want || ok != (want != "") {
			t.Errorf("%s expands as %q, want %q", text, got, want)
		}
	}
	for seed := range trials(200) {
		r := newGrower(s, seed, nil)
		want := []string{"0", "*", "*2", "-1/2", "3*5"}[r.IntN(5)]
		g, digits := s.MustParse(want), "."
		for order := 1; order <= 1+seed%5; order++ {
			n := r.Int64N(7) - 3
			g = s.Add(g, definitions{s}.copies(n, s.MustParse(fmt.Sprintf("^<%d>", order))))
			digits += fmt.Sprint(max(n, -n)) + map[bool]string{true: "-"}[n < 0]
		}
		want += digits[:2] + strings.TrimRight(digits[2:], "0")
		if got, _ := s.UptimalExpansion(g); got != want || s.MustParse("Uptimal("+want+")") != g {
			t.Fatalf("%s expands as %q, want %q", s.String(g), got, want)
		}
	}
}

func TestOperationErrors(t *testing.T) {
	s := cgt.NewStore(0).WithSteps(500_000)
	for text, want := range map[string]string{
		"1/2 * 1/2":               "column 5: one side of * must be an integer",
		"2**3":                    "column 2: there is no operator **",
		"2 *":                     "column 4: expected a game",
		"^*(2)":                   "column 3: expected +, - or the end",
		"1:":                      "column 3: expected a game",
		"-1:1":                    "column 3: the sign could belong",
		"2 +-1:1":                 "column 6: the sign could belong",
		"+-1.Heat(1)":             "column 4: the +- could apply",
		"+-{1,*} * 2":             "column 8: the +- could apply",
		"*.Hot(1)":                `column 3: unknown method "Hot"; there are Cool, Heat`,
		"*.Heat":                  "column 3: write G.Heat(T)",
		"*.Overheat(1)":           "column 3: write G.Overheat(S, T)",
		"*.Cool(*)":               "column 3: a game is cooled by a number",
		"*.Cool(-1)":              "column 3: cannot cool by -1",
		"v.Pow(2)":                "column 3: only a game of the form {0|H}",
		"^.Pow(1/2)":              "column 3: a power must be an integer from 1 to 64",
		"^.PowTo(65)":             "column 3: a power must be",
		"0.12":                    "an uptimal as Uptimal(0.12)",
		"Uptimal(0.)":             "column 11: expected a digit",
		"Uptimal(0.1":             "column 12: expected a digit",
		"Uptimal(-0.1)":           "column 9: the sign belongs to the number",
		"4611686018427387904 * 2": "overflow",
		"3000000000 * ^":          "overflow",
		"*:999999999999":          "an integer past 4096",
		"*:Tiny(999999999999)":    "an integer past 4096",
		"999999999 * {2||1|0}":    "steps allowed",
		"*4000.Heat(1)":           "steps allowed",
		"*4000.Cool(-1/2)":        "steps allowed",
		"*4000:*4000":             "steps allowed",
		"Uptimal(0." + strings.Repeat("0", 65) + ")": "a power of up must be",
	} {
		_, err := s.Parse(text)
		if _, ok := errors.AsType[*cgt.SyntaxError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
	if _, err := s.WithSteps(1).Parse("{9|2||1|-7} + {5|4||1|-3} + {2|0}"); err != nil {
		t.Errorf("a sum takes steps: %v", err)
	}
}
