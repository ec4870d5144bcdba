package proof

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"negative/internal/lang"
	"negative/internal/packed"
	"negative/internal/proof/infer/clause"
	"negative/internal/proof/mine"
	"negative/internal/proof/search"
	"negative/internal/solver/values"
	"negative/internal/testkit"
	"negative/reports/laws/checker"
	"negative/retro"
	"negative/retro/cgt"
)

// proveWith is Prove for a claim about x and y, with one effort.
func proveWith(t *testing.T, effort search.Effort, c *lang.Question) Proof {
	t.Helper()
	kind, f := clauseForm, c.Formula(t.Context())
	kind.search = func(ctx context.Context, f lang.Formula) (attempt, error) {
		return searchClauses(ctx, f, func(_ *rulebook, try func(search.Effort) bool) bool { return try(effort) })
	}
	proof, err := kind.prove(t.Context(), c, f)
	if err != nil {
		t.Fatalf("%+v: %v", c.Spec(), err)
	}
	return proof
}

func verdictOf(t *testing.T, c *lang.Question, upTo int) lang.Verdict {
	c = c.UpTo(upTo)
	tally := testkit.Must(c.Count(t.Context(), nil, testkit.Must(c.Units()), lang.Options{Workers: 1}))
	return *testkit.Must(c.Answer(t.Context(), tally, 0)).Verdict
}

func TestClaimsThatAreProved(t *testing.T) {
	type spec = lang.Spec
	claims := []spec{
		{Claim: `value(concat(x, "BAAB")) >= value(concat(x, "BA"))`},
		{Claim: `0 <= value(concat(x, "AAAA")) - x`},
		{Claim: `value(concat(swap(x), "AB", "BA")) + value(concat("AB", reverse(x))) < 1/2`},
		{Claim: `value(concat("AAAAB", x, "BAAAA")) == value(concat("AB", x, "BA")) + 2`},
		{Claim: `wins_first(concat(x, "AB"))`, Given: `ends_with(x, "BA") && wins_first(x) && lowest(x)`},
		{Claim: `outcome(x) in ["L", "P"] ? wins_second(concat(x, "AB")) : true`, Given: `x[-2:] == "BA"`},
		{Claim: `wins_second(x + y)`, Given: `wins_second(x) && wins_second(y)`},
		{Claim: `value(x + "AB") + 2 > value(x) + game("+-1") + game("+-1")`},
		{Claim: `outcome(concat(x, "B", reverse(x))) == "N"`, Rules: "impartial"},
		{Claim: `grundy(concat(x, "AA")) == grundy(x)`},
	}
	if testkit.Long() {
		claims = append(claims,
			spec{Claim: `value(concat(x, y)) >= value(x)`, Given: `value(y) >= 2`},
			spec{Claim: `-2 <= value(concat("A", x)) - value(concat("B", x)) <= 2`},
			spec{Claim: `value(concat(x, "BAAB")) >= value(x)`},
			spec{Claim: `wins_first(concat(x, "AB"))`, Given: `value(x) >= 1`},
			spec{Claim: `all(options(x), value(#) <= value(x) + 7)`},
		)
	}
	for _, s := range claims {
		c := testkit.Must(compile(s, nil))
		proof := testkit.Must(Prove(t.Context(), c))
		if proof.Status != Proved || !testkit.Must(CheckCertificate(t.Context(), proof.Certificate)).Proves(c) {
			t.Fatalf("%+v is %s: %s", s, proof.Status, proof.Reason)
		}
		text := proof.Text()
		for _, cited := range regexp.MustCompile(`Lemma \d+`).FindAllString(text, -1) {
			if !strings.Contains(text, "\n"+cited+". ") {
				t.Errorf("%+v: the text cites %s and lacks it", s, cited)
			}
		}
	}
}

func TestClaimsThatAreOpen(t *testing.T) {
	const symmetry = `outcome(x) == outcome(reverse(x))`
	for _, c := range []struct {
		lang.Spec
		reason string
	}{
		{lang.Spec{Claim: `value(concat("A", x)) <= value(concat("B", x)) + 1`}, "false"},
		{lang.Spec{Claim: `value(swap(x)) == -value(x)`, Rules: "impartial"}, "false"},
		{lang.Spec{Claim: `value(x) == value(x, "impartial")`}, "cannot use"},
		{lang.Spec{Claim: `wins_second(x + swap(x))`, Rules: "partisan-misere"}, "cannot use"},
		{lang.Spec{Claim: `value(concat(x + "A", "B")) == value(concat(x, "AB"))`}, "cannot use"},
		{lang.Spec{Claim: `value(concat(x, "A-B")) == value(concat(x, "AB"))`}, "cannot use"},
		{lang.Spec{Claim: symmetry, Given: `x[1] == "A"`}, "always defined"},
		{lang.Spec{Claim: symmetry, Given: `div(1, squares(x) - 50) == 0`}, "always defined"},
		{lang.Spec{Claim: symmetry, Over: "rings"}, "only for claims about strips"},
		{lang.Spec{Claim: `value(x + y) == value(y + x)`, YOver: "rectangles"}, "only for claims about strips"},
		{lang.Spec{Claim: `value(x) + n > value(x)`}, "n alone"},
		{lang.Spec{Total: "1", Terms: []int64{2}}, "total"},
	} {
		proof, err := Prove(t.Context(), testkit.Must(compile(c.Spec, nil)))
		if err != nil || proof.Status != Open || !strings.Contains(proof.Reason, c.reason) {
			t.Errorf("%+v: %s, %q, %v; want %q", c.Spec, proof.Status, proof.Reason, err, c.reason)
		}
	}
}

func TestACertificateProvesOnlyItsOwnClaim(t *testing.T) {
	spec := lang.Spec{Claim: `wins_first(concat(x, "AB"))`, Given: `ends_with(x, "BA") && wins_first(x)`}
	text := testkit.Must(Prove(t.Context(), testkit.Must(compile(spec, nil)))).Certificate
	for _, change := range [][2]string{
		{`"given":"ends_with`, `"given":"starts_with`}, {`&&`, `||`}, {`"claim":"wins_first`, `"claim":"wins_second`},
		{`{"given"`, `{"rules":"impartial","given"`}, {`{"given"`, `{"rules":"partisan-misere","given"`}, {`{"given"`, `{"over":"polyominoes","given"`},
		{"theorem", "lemma"},
	} {
		if _, err := CheckCertificate(t.Context(), strings.Replace(text, change[0], change[1], 1)); !errors.Is(err, checker.ErrRejected) && !errors.Is(err, checker.ErrMalformed) {
			t.Errorf("with %s for %s: %v", change[1], change[0], err)
		}
	}
}

// A claimWriter writes claims at random, from so few parts that many are true.
type claimWriter struct {
	*rand.Rand
	boards []string
}

func (w claimWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

// expand replaces each capital name by one of its forms, which are listed from the simplest.
func (w claimWriter) expand(text string, depth int) string {
	forms := map[string][]string{
		"END":    {`"A"`, `"B"`, `"AB"`, `"BA"`, `""`, `"AA"`},
		"STRIP":  {w.pick(w.boards...), w.pick(w.boards...), "reverse(STRIP)", "swap(STRIP)", "concat(END, STRIP)", "concat(STRIP, END)", "STRIP[1:]", "STRIP[:-1]", "STRIP[-2:1]"},
		"BOARD":  {"STRIP", "STRIP", "STRIP", "(STRIP + END)", "swap(STRIP + STRIP)", `(STRIP + "A-AB")`},
		"VALUE":  {"value(BOARD)", "value(BOARD)", "value(BOARD) + NUMBER", "-value(BOARD)", "(VALUE - BOARD)", "2 * value(BOARD)", "NUMBER"},
		"NUMBER": {"0", "1", "-1", "1/2", "5", `game("*")`},
		"ORDER":  {"<=", ">=", "<", ">", "==", "!="},
		"WINNER": {`"L"`, `"R"`, `"N"`, `"P"`, "outcome(BOARD)", "outcome(VALUE)"},
		"TEST": {
			"VALUE ORDER VALUE", "wins_first(BOARD)", "wins_second(BOARD)", "outcome(BOARD) == WINNER", "starts_with(STRIP, END)", "ends_with(STRIP, END)",
			"STRIP == END", "squares(STRIP) ORDER 2", "2 ORDER squares(STRIP)", "x[0] != x[-1]", `x[-1] == "A"`, "lowest(x)", "grundy(BOARD) == grundy(BOARD)", "grundy(STRIP) != 1",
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

var capitals = regexp.MustCompile(`END|STRIP|BOARD|VALUE|NUMBER|ORDER|WINNER|TEST`)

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
		verdict, proof := verdictOf(t, c, upTo), proveWith(t, slight, c)
		counts[fmt.Sprint(proof.Status, " ", verdict.Status)]++
		if proof.Status == Proved && verdict.Counterexamples+verdict.Undecided > 0 {
			t.Errorf("%+v is proved, and %s", spec, verdict.Sentence())
		}

		// Even with a prover that could prove every true clause, a false claim must have a false one.
		values := testkit.Must(newValues(t.Context(), retro.Partisan))
		claim, reason := clause.Translate(values.Store, c.Formula(t.Context()))
		values.Rules = claim.Rules
		book := search.NewBook(search.New(values))
		if reason == "" && verdict.Counterexamples > 0 && !slices.ContainsFunc(claim.Clauses, func(c clause.Clause) bool { return !book.SeemsTrue(c) }) {
			t.Errorf("%+v has only true clauses, and %s", spec, verdict.Sentence())
		}
	}
	if t.Log(counts); counts["proved holds"] < claims/20 || counts["open refuted"] < claims/4 {
		t.Errorf("too little was tested: %v", counts)
	}
}

// For different r and s of up to 4 squares, d is the least integer with r·v + d ≥ s·v for all v of up to 13.
func TestTheLeastBoundsBetweenShortPrefixes(t *testing.T) {
	testkit.OnlyLong(t)
	values := testkit.Must(mine.NewValues(t.Context(), solvedStrips(t, retro.Partisan, 17), retro.Partisan, 17))
	rules := newRulebook(values, methodFor(retro.Partisan).quick)
	book := search.NewBook(rules.prover)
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
			claim, _ := clause.Translate(values.Store, f)
			if claims = append(claims, f); !rules.tryHarder(func(effort search.Effort) bool { return book.Clause(claim.Clauses[0], effort) }) {
				t.Log("not proved:", text)
			}
		}
	}
	theorem := testkit.Must(checker.Check(t.Context(), heading(retro.Partisan)+book.Lines()))
	pairs := len(claims)
	proved := len(slices.DeleteFunc(claims, func(f lang.Formula) bool { return !followsFromClauses(t.Context(), f, theorem) }))
	if t.Log(proved, "of", pairs); pairs != 930 || proved < pairs*95/100 {
		t.Errorf("%d of %d are proved", proved, pairs)
	}
}

func solvedStrips(t *testing.T, rules retro.Rules, upTo int) retro.Tables {
	tables := retro.NewMemoryTables(cgt.NewStore(0))
	var shapes []retro.Shape
	for n := 1; n <= upTo; n++ {
		shapes = append(shapes, retro.StripShape(n))
	}
	return testkit.Must(tables, values.Fill(t.Context(), tables, rules, shapes, values.Options{}))
}

func TestTheCutBound(t *testing.T) {
	if bound, err := CutBound(t.Context()); bound != 2 || err != nil {
		t.Errorf("%d, %v", bound, err)
	}
}
