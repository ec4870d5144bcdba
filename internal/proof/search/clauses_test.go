package search

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"negative/internal/lang"
	"negative/internal/packed"
	"negative/internal/proof/infer"
	"negative/internal/proof/infer/clause"
	"negative/internal/proof/mine"
	"negative/internal/testkit"
	"negative/reports/laws/checker"
	"negative/retro"
)

// A claimWriter writes claims at random, from so few parts that many are true.
type claimWriter struct {
	*rand.Rand
	boards []string
}

func (w claimWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

// expand replaces each capital name by one of its forms, which are listed from the simplest.
func (w claimWriter) expand(text string, depth int) string {
	forms := map[string][]string{
		"END":     {`"A"`, `"B"`, `"AB"`, `"BA"`, `""`, `"AA"`},
		"STRIP":   {w.pick(w.boards...), w.pick(w.boards...), "reverse(STRIP)", "swap(STRIP)", "concat(END, STRIP)", "concat(STRIP, END)", "STRIP[1:]", "STRIP[:-1]", "STRIP[-2:1]"},
		"BOARD":   {"STRIP", "STRIP", "STRIP", "(STRIP + END)", "swap(STRIP + STRIP)", `(STRIP + "A-AB")`},
		"VALUE":   {"value(BOARD)", "value(BOARD)", "value(BOARD) + NUMBER", "-value(BOARD)", "(VALUE - BOARD)", "2 * value(BOARD)", "NUMBER", "AVERAGE(BOARD)", "(VALUE - AVERAGE(BOARD))"},
		"AVERAGE": {"mean", "left_stop", "right_stop"},
		"NUMBER":  {"0", "1", "-1", "1/2", "5", `game("*")`},
		"ORDER":   {"<=", ">=", "<", ">", "==", "!="},
		"WINNER":  {`"L"`, `"R"`, `"N"`, `"P"`, "outcome(BOARD)", "outcome(VALUE)"},
		"TEST": {
			"VALUE ORDER VALUE", "wins_first(BOARD)", "wins_second(BOARD)", "outcome(BOARD) == WINNER", "starts_with(STRIP, END)", "ends_with(STRIP, END)",
			"STRIP == END", "squares(STRIP) ORDER 2", "2 ORDER squares(STRIP)", "x[0] != x[-1]", `x[-1] == "A"`, "lowest(x)", "grundy(BOARD) == grundy(BOARD)", "grundy(STRIP) != 1",
			"AVERAGE(BOARD) ORDER AVERAGE(BOARD) + 1", "abs(AVERAGE(BOARD) - AVERAGE(x)) ORDER NUMBER", "AVERAGE(x) + AVERAGE(swap(x)) ORDER 0", "grundy(BOARD) == xor(grundy(STRIP), grundy(STRIP))",
			"confused(VALUE, VALUE)", `outcome(BOARD) in ["L", WINNER]`, `wins_first(STRIP, "partisan-misere")`,
			"!(TEST)", "(TEST || TEST)", "(TEST || TEST)", "(TEST && TEST)", "implies(TEST, TEST)", "((TEST) == (TEST))", "((TEST) ? TEST : TEST)",
		},
	}
	simplest := map[string]int{"STRIP": 2, "BOARD": 1, "VALUE": 1, "WINNER": 4, "TEST": 8}
	return capitals.ReplaceAllStringFunc(text, func(name string) string {
		choices := forms[name]
		if depth > 3 && simplest[name] > 0 {
			choices = choices[:simplest[name]]
		}
		return w.expand(w.pick(choices...), depth+1)
	})
}

var capitals = regexp.MustCompile(`AVERAGE|END|STRIP|BOARD|VALUE|NUMBER|ORDER|WINNER|TEST`)

func TestWhateverIsProvedPassesItsCheck(t *testing.T) {
	claims := testkit.Sized(100, 100, 800)
	random, counts := rand.New(rand.NewPCG(5, 6)), map[string]int{}
	for range claims {
		w, upTo := claimWriter{random, []string{"x"}}, 5
		spec := lang.Spec{Rules: w.pick("partisan", "partisan", "impartial"), Given: w.expand(w.pick("", "TEST", "TEST && TEST"), 1)}
		switch random.IntN(6) {
		case 0:
			spec.Claim, upTo = claimWriter{random, []string{"x", "y", "concat(x, y)"}}.expand("TEST || x == y", 1), 2
		case 1:
			spec.Claim = w.expand(fmt.Sprintf("all(%s(x), value(#) ORDER VALUE || TEST)", w.pick("options", "bob_options")), 1)
		default:
			spec.Claim = w.expand("TEST", 0)
		}
		c, err := compile(spec, nil)
		if err != nil {
			counts["refused"]++
			continue
		}
		found := conjecture(t.Context(), c.Formula(t.Context()), func(_ *RuleSearch, try func(Effort) bool) bool { return try(slight) })
		verdict, status := verdictOf(t, c, upTo), "open"
		if isProved(t, found, c) {
			status = "proved"
		}
		counts[fmt.Sprint(status, " ", verdict.Status)]++
		if status == "proved" && verdict.Counterexamples+verdict.Undecided > 0 {
			t.Errorf("%+v is proved, and %s", spec, verdict.Sentence())
		}

		// Even with a prover that could prove every true clause, a false claim must have a false one.
		values := mine.NewValues(t.Context(), retro.Partisan)
		claim, reason := clause.Translate(values.Store, c.Formula(t.Context()), true)
		values.Rules = claim.Rules
		prover := New(values)
		if reason == "" && verdict.Counterexamples > 0 && !slices.ContainsFunc(claim.Clauses, func(c clause.Clause) bool { return !prover.seemsTrue(c) }) {
			t.Errorf("%+v has only true clauses, and %s", spec, verdict.Sentence())
		}
	}
	if t.Log(counts); counts["proved holds"] < claims/20 || counts["open refuted"] < claims/4 {
		t.Errorf("too little was tested: %v", counts)
	}
}

// Even with a prover that could prove every true clause, what stands in for a false claim in n must have a false one.
func TestNoFalseClaimHasATrueGeneralisation(t *testing.T) {
	w, counts := claimWriter{Rand: rand.New(rand.NewPCG(7, 8))}, map[string]int{}
	provers := map[retro.Rules]*Prover{}
	for _, rules := range []retro.Rules{retro.Partisan, retro.Impartial} {
		provers[rules] = New(mine.NewValues(t.Context(), rules))
	}
	for range testkit.Sized(150, 150, 1500) {
		rules, x, unit := []retro.Rules{retro.Partisan, retro.Impartial}[w.IntN(2)], w.pick("x", "x", `""`), w.pick("A", "AA", "AB")
		strip := func() string {
			units := fmt.Sprintf("repeat(%q, %s)", w.pick(unit, unit, unit, "BA", "B"), w.pick("n", "n", "n", "n + 1", "n - 1"))
			return w.pick("concat("+units+", "+x+")", "concat("+x+", "+units+")", x, units)
		}
		spec := lang.Spec{Rules: rules.String(), NFrom: new(w.IntN(2))}
		spec.Claim = fmt.Sprintf("value(%s) %s %svalue(%s)%s", strip(), w.pick("==", "<=", ">=", "<"), w.pick("", "", "-"), strip(), w.pick("", "", " + n", " + 3 - n", " + 2 * n"))
		if w.IntN(4) == 0 {
			spec.Claim = fmt.Sprintf("outcome(%s) == outcome(%s)", strip(), strip())
		}
		upTo := *spec.NFrom + 2
		if strings.Contains(spec.Claim, "x") && strings.Contains(spec.Claim, "repeat") {
			spec.NUpTo, upTo = new(upTo), 3
		}
		q, err := compile(spec, nil)
		if err != nil || !strings.Contains(spec.Claim, "repeat") {
			continue
		}
		p := provers[rules]
		isTrue := slices.ContainsFunc(infer.Generalisations(q.Formula(t.Context())), func(g infer.Generalisation) bool {
			claim, reason := clause.Translate(p.Store, g.Formula, true)
			return reason == "" && !slices.ContainsFunc(claim.Clauses, func(c clause.Clause) bool { return !p.seemsTrue(c) })
		})
		counts[fmt.Sprint(isTrue, q.Variables())]++
		if !isTrue {
			continue
		}
		if verdict := verdictOf(t, q, upTo); verdict.Counterexamples+verdict.Undecided > 0 {
			t.Errorf("%+v has a true generalisation, and %s", spec, verdict.Sentence())
		}
	}
	if t.Log(counts); counts["true [n]"] == 0 || counts["true [x n]"] == 0 {
		t.Errorf("too little was tested: %v", counts)
	}
}

// For different r and s of up to 4 squares, d is the least integer with r·v + d ≥ s·v for all v of up to 13.
func TestTheLeastBoundsBetweenShortPrefixes(t *testing.T) {
	testkit.OnlyLong(t)
	values := testkit.Must(mine.ReadValues(t.Context(), solvedStrips(t, retro.Partisan, 17), retro.Partisan, 17))
	rules := newLemmaSearch(values)
	draft := NewDraft(rules.Prover)
	var claims []lang.Formula
	for r := range packed.Strips(0, 4) {
		for s := range packed.Strips(0, 4) {
			if r == s {
				continue
			}
			d := int64(-8)
			for v := range packed.Strips(0, 13) {
				for !values.LessEq(values.Of(s.Then(v)), values.Add(values.Of(r.Then(v)), values.Integer(d))) {
					d++
				}
			}
			text := fmt.Sprintf("value(concat(%q, x)) + %d >= value(concat(%q, x))", r.Letters(), d, s.Letters())
			f := testkit.Must(compile(lang.Spec{Claim: text}, nil)).Formula(t.Context())
			claim, _ := clause.Translate(values.Store, f, true)
			if claims = append(claims, f); !rules.tryHarder(func(effort Effort) bool { return draft.addClause(claim.Clauses[0], effort) }) {
				t.Log("not proved:", text)
			}
		}
	}
	theorem := testkit.Must(checker.Check(t.Context(), draft.Certificate()))
	pairs := len(claims)
	proved := len(slices.DeleteFunc(claims, func(f lang.Formula) bool { return !infer.Follows(t.Context(), f, theorem) }))
	if t.Log(proved, "of", pairs); pairs != 930 || proved < pairs*95/100 {
		t.Errorf("%d of %d are proved", proved, pairs)
	}
}
