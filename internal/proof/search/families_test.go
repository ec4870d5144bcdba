package search

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"negative/internal/lang"
	"negative/internal/packed"
	"negative/internal/proof/infer"
	"negative/internal/proof/mine"
	"negative/internal/testkit"
	"negative/retro"
)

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
		return w.fill(depth, "$s", "concat("+end+", $s)", "concat($s, "+end+")", "$s + "+end, "swap($b)", "reverse($b)", "$s + $s", "ring($s)", "ring(concat($s, "+end+"))",
			`concat(repeat("B", n % 2), $s)`, "concat($s, $s)")
	case 'i':
		forms := []string{"n", "$k", "div(n, $d)", "$i + $i", "$i - $i", "$k * $i", "$i % $d", "div($i, $d)", "-$i", "abs($i - 7)", "min($i, $i)", "max($i, 5)",
			"[1, $i, 0][n % 3]", "squares($b)", "$c ? $i : $i"}
		if w.impartial {
			forms = append([]string{"grundy($b)", "xor(grundy($b), $k)"}, forms...)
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
		s := NewFamilySearch(t.Context(), c.rules)
		for range testkit.Sized(60, 60, 400) {
			given := w.pick("n >= 0", "n > 3", "n % 3 == 1 && n >= 4", "n % 6 == 0", "n < 6")
			claim := claimInN(w.part('c', 3), given, c.rules.String(), w.IntN(4))
			s.patterns = nil
			last := s.derive(claim.Formula(t.Context()), []stage{{reach: mine.Reach{Squares: 64, Moves: 1 << 18, Size: 200}}})
			if !last.Follows {
				if n, fails := last.FirstFailure(int64(c.upTo)); fails {
					if verdict := verdictOf(t, claim, max(int(n), 1)); verdict.Status != lang.Refuted || verdict.Bindings.String() != fmt.Sprint("n = ", n) {
						t.Errorf("%+v is said to fail first at %d, but it %s", claim.Spec(), n, verdict.Sentence())
					}
					seen["false"]++
				}
				continue
			}
			if verdict := verdictOf(t, claim, c.upTo); verdict.Counterexamples+verdict.Undecided > 0 {
				t.Errorf("%+v is proved, but it %s", claim.Spec(), verdict.Sentence())
			}
			if !slices.ContainsFunc(last.Families, isBound) && !last.UsesRingBound { // which would need the cut theorem
				isProved(t, s.write(Attempt{}, last), claim)
			}
			for _, law := range last.Families {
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
		units, cut := primitiveUnits(rules), CutTheorem(t.Context()).Lines()
		got, open := [3]int{len(units)}, []string{}
		for _, unit := range units {
			s := NewFamilySearch(t.Context(), rules)
			proves := func(claim string, from int) bool {
				c := claimInN(strings.ReplaceAll(claim, "w", `"`+unit+`"`), "", rules.String(), from)
				last := s.derive(c.Formula(t.Context()), stages)
				var lemmas Attempt
				if slices.ContainsFunc(last.Families, isBound) {
					lemmas.lines = cut
				}
				return last.Follows && isProved(t, s.write(lemmas, last), c)
			}
			p := s.piecesOf(infer.Pattern{Unit: unit})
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
