package proof

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"negative/internal/lang"
	"negative/internal/packed"
	"negative/internal/proof/mine"
	"negative/internal/testkit"
	"negative/reports/laws/checker"
	"negative/retro"
)

func claimInN(claim, given, rules string, from int) *lang.Question {
	return testkit.Must(compile(lang.Spec{Claim: claim, Given: given, Rules: rules, NFrom: &from}, nil))
}

var familyLine = regexp.MustCompile(`(?m)^family .*`)

func TestClaimsAboutFamiliesAreProved(t *testing.T) {
	manual := string(testkit.Must(os.ReadFile(testkit.Root(t) + "/docs/families.md")))
	for _, c := range []struct {
		claim, given, rules string
		from                int
		law                 string // which the manual shows, if it is a whole line
	}{
		{`value(repeat("AABAB", n + 2)) == value(repeat("AABAB", n)) + 2`, "", "", 4, "family - AABAB - periodic 5 2 2"},
		{`(outcome(repeat("B", n)) == "P") == (n % 6 == 0)`, "", "impartial", 1, "family - B - growing 3 6 4 19"},
		{`grundy(concat("A", repeat("B", n - 1))) == 2 * div(n, 3)`, "", "", 1, "growing"},
		{`outcome(concat("A", repeat("B", n)) + "BBA") == "N"`, "n > 4", "impartial", 0, "growing"},
		{`value(repeat("A", n)) == div(n - 1, 3) + 1 - (n - 1) % 3`, "", "", 4, "periodic"},
		{`let b = concat("B", repeat("A", n)); -1 == concat(b, "B") - concat(b, "AAA", "B")`, "", "", 1, "periodic"},
		{`outcome(swap(repeat("AAAABB", n))) == ["R", "P"][n % 2]`, "", "", 1, "periodic"},
		{`wins_second(concat(repeat("AB", n), "A", repeat("BA", n)))`, "n in 1..4", "impartial", -3, "periodic"},
		{`outcome(repeat("AB", n)) == "N"`, "n <= 12 && n not in [7, 8]", "", 1, "calculated"},
		{`n * 2 % 2 == 0`, "", "", -5, "calculated"},
	} {
		proof := testkit.Must(Prove(t.Context(), claimInN(c.claim, c.given, c.rules, c.from)))
		if proof.Status != Proved || !strings.Contains(proof.Certificate, c.law) {
			t.Errorf("%s: %s. %s\n%s", c.claim, proof.Status, proof.Reason, proof.Certificate)
		}
		if strings.HasPrefix(c.law, "family") && !strings.Contains(manual, c.law) {
			t.Errorf("the manual does not show %q", c.law)
		}
	}
}

func TestOpenClaimsSayWhy(t *testing.T) {
	for _, c := range []struct{ claim, rules, reason string }{
		{`value(repeat("AABAB", n + 2)) == value(repeat("AABAB", n)) + 2`, "", "fails at n = 1,"},
		{`value(repeat("A", n)) < 300`, "", "fails at n = 898,"},
		{`grundy(concat("A", repeat("B", n))) != 1000`, "", "fails at n = 1499,"},
		{`n % 100000 >= 0`, "", "more than 50,000 cases"},
		{`wins_first(repeat("A", 5 - n)) || n < 6`, "", "undefined"},
		{`birthday(repeat("A", n * n)) >= 0`, "", "no rule for n * n"},
		{`outcome(repeat("B", n)) != "L"`, "impartial-misere", "not under impartial-misere"},
		{`outcome(repeat("B", n)) != "L" || grundy(repeat("B", n)) < 2`, "", "two sets of rules"},
	} {
		if proof := testkit.Must(Prove(t.Context(), claimInN(c.claim, "", c.rules, 1))); proof.Status != Open || !strings.Contains(proof.Reason, c.reason) {
			t.Errorf("%s: %s, %q; want it open with %q", c.claim, proof.Status, proof.Reason, c.reason)
		}
	}
}

func TestAlteredProofsOfFamiliesAreRefused(t *testing.T) {
	for _, c := range []struct {
		claim, law string
		changes    []string
	}{
		{`value(repeat("A", n + 6)) == value(repeat("A", n + 3)) + 1`, "periodic", []string{
			"+ 1", "+ 2", "n + 6", "n + 7", `"n_from":1`, `"n_from":0`, "2 partisan", "2 impartial", "family - A -", "family - A B", "periodic 4 3 1", "calculated 0 30 0",
		}},
		{`outcome(repeat("AAB", n)) == "L"`, "family - AAB - at-least 1 3 0", []string{
			"at-least 1 3 0", "at-least 1 2 0", "at-least 1 3 0", "at-least 1 3 1", "at-least 1 3 0", "at-least 2 3 0", "at-least 1 3 0", "at-least 1 3 -1",
			"at-least", "at-most", `\"L\"`, `\"N\"`, "family - AAB -", "family B AAB B", `outcome(repeat(\"AAB\", n)) == \"L\"`, `value(repeat(\"AAB\", n)) < 9`,
		}},
		{`value(concat(repeat("AAABBB", n), repeat("AB", 23))) == value(concat("AAABBB", repeat("AAABBB", n), repeat("AB", 23)))`, "rewritten 0 1 0", []string{
			"rewritten 0 1 0", "rewritten 0 1 1", "rule AAABBB - 0\n", "", "family - AAABBB", "family B AAABBB",
		}},
		{`value(concat("AAAAB", repeat("AB", n))) == value(repeat("AB", n + 1)) + 1`, "theorem", []string{
			"n + 1", "n + 2", `repeat(\"AB\", n))`, `repeat(\"BA\", n))`, "n + 1", "n * 1 + 1 + n",
		}},
	} {
		if c.law != "periodic" && !testkit.Long() {
			continue
		}
		proof := testkit.Must(Prove(t.Context(), claimInN(c.claim, "", "", 1)))
		if proof.Status != Proved || !strings.Contains(proof.Certificate, c.law) {
			t.Fatalf("%s: %s. %s %q", c.claim, proof.Status, proof.Reason, familyLine.FindAllString(proof.Certificate, -1))
		}
		for change := range slices.Chunk(c.changes, 2) {
			if _, err := CheckCertificate(t.Context(), strings.Replace(proof.Certificate, change[0], change[1], 1)); !errors.Is(err, checker.ErrRejected) {
				t.Errorf("%s, with %q for %q: %v", c.claim, change[1], change[0], err)
			}
		}
	}
}

// A familyWriter makes claims in n about a few patterns, of which many are true and many fail only late.
type familyWriter struct {
	*rand.Rand
	units     []string
	impartial bool
}

func (w familyWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w familyWriter) small() string { return fmt.Sprint(w.IntN(5)) }

// fill replaces each $ and letter with a random part of that type.
func (w familyWriter) fill(depth int, forms ...string) string {
	if depth <= 0 {
		forms = forms[:min(len(forms), 3)]
	}
	return regexp.MustCompile(`\$.`).ReplaceAllStringFunc(w.pick(forms...), func(part string) string { return "(" + w.part(part[1], depth-1) + ")" })
}

func (w familyWriter) part(kind byte, depth int) string {
	switch kind {
	case 'k':
		return w.small()
	case 'd':
		return w.pick("2", "3", "4", "-3")
	case 's':
		return fmt.Sprintf("repeat(%q, %s)", w.pick(w.units...), w.pick("n", "n", "n + 1", "n + 3", "n - 1", "div(n, 2)"))
	case 'b':
		end := w.pick(`"A"`, `"B"`, `"AB"`)
		return w.fill(depth, "$s", "concat("+end+", $s)", "concat($s, "+end+")", "$s + "+end, "swap($b)", "reverse($b)", "$s + $s",
			`concat(repeat("B", n % 2), $s)`, "concat($s, $s)")
	case 'i':
		forms := []string{"n", "$k", "div(n, $d)", "$i + $i", "$i - $i", "$k * $i", "$i % $d", "div($i, $d)", "-$i", "abs($i - 7)", "min($i, $i)", "max($i, 5)",
			"[1, $i, 0][n % 3]", "squares($b)", "$c ? $i : $i"}
		if w.impartial {
			forms = append([]string{"grundy($b)"}, forms...)
		}
		return w.fill(depth, forms...)
	case 'v':
		if w.impartial {
			return w.fill(depth, "value($b)", "nimber($k)", "nimber($i)", "$v + $v", "-$v", "$i * $v")
		}
		return w.fill(depth, "value($b)", "value($b)", "value($i)", "$v + $v", "$v - $v", "-$v", "$k * $v", "-2 * $v", "$i / 2", "$i / 3", `$i * game("1/2")`,
			`$i * game("*")`, `$v + game("{1|-1}")`, "mean($v)", "left_stop($v)", "right_stop($v)", "temperature($v)")
	}
	order, outcome := w.pick("==", "!=", "<", "<=", ">", ">="), w.pick(`"L"`, `"R"`, `"N"`, `"P"`)
	return w.fill(depth, "$v "+order+" $v", "outcome($b) "+w.pick("==", "!=")+" "+outcome, "$i "+order+" $i", "$v "+order+" $v", "wins_first($b)", "wins_second($v)",
		"outcome($b) == outcome($b)", `outcome($v) in ["N", `+outcome+"]", "confused($v, $v)", "is_integer($v)", "is_number($v)", "is_nimber($v)",
		"$c || $c", "$c && $c", "!$c", "$c == $c", "implies($c, $c)", "$i in 2..9")
}

// checked returns the verdict on a claim up to some n.
func checked(t *testing.T, c *lang.Question, upTo int) lang.Verdict {
	c = c.UpTo(upTo)
	tally := testkit.Must(c.Count(t.Context(), nil, testkit.Must(c.Units()), lang.Options{Workers: 1}))
	return *testkit.Must(c.Answer(t.Context(), tally, 0)).Verdict
}

func TestInferenceAgreesWithCheck(t *testing.T) {
	seen := map[string]int{}
	for seed, c := range []struct {
		rules retro.Rules
		units []string
		upTo  int
	}{
		{retro.Partisan, []string{"A", "B"}, 24}, {retro.Impartial, []string{"B"}, 24},
		{retro.Impartial, []string{"AB", "BA"}, 10}, {retro.Partisan, []string{"AAAB"}, 7},
	} {
		w := familyWriter{rand.New(rand.NewPCG(7, uint64(seed))), c.units, c.rules.Impartial()}
		s := testkit.Must(newFamilySearch(t.Context(), c.rules))
		for range testkit.Sized(60, 60, 400) {
			given := w.pick("n >= 0", "n > 3", "n % 3 == 1 && n >= 4", "n % 6 == 0", "n < 6")
			claim := claimInN(w.part('c', 3), given, c.rules.String(), w.IntN(4))
			s.studies = nil
			laws, last := s.find(claim.Formula(t.Context()), []stage{{reach: mine.Reach{Squares: 64, Moves: 1 << 18, Size: 200}}})
			if laws == nil {
				if n, fails := last.firstFailure(int64(c.upTo)); fails {
					if verdict := checked(t, claim, max(int(n), 1)); verdict.Status != lang.Refuted || verdict.Bindings.String() != fmt.Sprint("n = ", n) {
						t.Errorf("%+v is said to fail first at %d, but it %s", claim.Spec(), n, verdict.Sentence())
					}
					seen["false"]++
				}
				continue
			}
			if verdict := checked(t, claim, c.upTo); verdict.Counterexamples+verdict.Undecided > 0 {
				t.Errorf("%+v is proved, but it %s", claim.Spec(), verdict.Sentence())
			}
			if !slices.ContainsFunc(laws, isBound) { // which would need the cut theorem
				testkit.Must(s.write(laws).certified(t.Context(), claim))
			}
			for _, law := range laws {
				seen[string(law.Law)]++
			}
		}
	}
	t.Log(seen)
	for _, kind := range []string{"periodic", "growing", "at-least", "calculated", "false"} {
		if seen[kind] == 0 {
			t.Errorf("no claim came to %q: %v", kind, seen)
		}
	}
}

// primitiveUnits returns the least of each set of units of up to 8 squares that are no power of a shorter one, and
// are alike up to rotation, reflection and, under partisan rules, the swap of colours.
func primitiveUnits(rules retro.Rules) (units []string) {
	seen := map[string]bool{}
	for s := range packed.Strips(1, 8) {
		if w := s.Letters(); !seen[w] && strings.Index((w + w)[1:], w) == len(w)-1 {
			units = append(units, w)
			like := []packed.Strip{s, s.Reverse(), s.Swap(), s.Swap().Reverse()}
			if rules.Impartial() {
				like = like[:2]
			}
			for _, other := range like {
				for i := range w {
					seen[other.From(i).Then(other.To(i)).Letters()] = true
				}
			}
		}
	}
	return units
}

func TestUnitsOfUpToEightSquares(t *testing.T) {
	if !testkit.Long() {
		t.Skip("takes some seconds")
	}
	manual := string(testkit.Must(os.ReadFile(testkit.Root(t) + "/docs/families.md")))
	for rules, want := range map[retro.Rules][3]int{retro.Partisan: {35, 12, 18}, retro.Impartial: {62, 61, 0}} {
		units, cut := primitiveUnits(rules), newFamilyFinder(t.Context(), nil, rules, 0).cut
		got, open := [3]int{len(units)}, []string{}
		for _, unit := range units {
			s := testkit.Must(newFamilySearch(t.Context(), rules))
			proves := func(claim string, from int) bool {
				c := claimInN(strings.ReplaceAll(claim, "w", `"`+unit+`"`), "", rules.String(), from)
				laws, _ := s.find(c.Formula(t.Context()), stages)
				var lemmas attempt
				if slices.ContainsFunc(laws, isBound) {
					lemmas = testkit.Must(cut())
				}
				return laws != nil && testkit.Must(lemmas.then(s.write(laws)).certified(t.Context(), c)).Status == Proved
			}
			p := s.piecesOf(mine.Pattern{Unit: unit})
			if period, found := p.Period(nearReach); found {
				gain := periodic(p, period).Gain
				if proves(fmt.Sprintf("value(repeat(w, n + %d)) == value(repeat(w, n)) + %s", period.Units, p.String(gain)), period.Start) {
					got[1]++
					continue
				}
			}
			// The outcome of each strip is that of the last one known, or else is listed.
			outcome := func(k int) string { return p.Outcome(p.Terms()[k]).String() }
			claim := fmt.Sprintf("%q", outcome(p.Last()))
			for k := p.Last(); k > 0; k-- {
				if outcome(k) != outcome(p.Last()) {
					claim = fmt.Sprintf("(n == %d ? %q : %s)", k, outcome(k), claim)
				}
			}
			if proves("outcome(repeat(w, n)) == "+claim, 1) {
				got[2]++
			} else {
				open = append(open, "`"+unit+"`")
			}
		}
		row := fmt.Sprintf("| %s | %d | %d | %d | %s |", rules, got[0], got[1], got[2], strings.Join(open, ", "))
		if got != want || !strings.Contains(manual, row) {
			t.Errorf("got %s; want %v, and that row in the manual", row, want)
		}
	}
}
