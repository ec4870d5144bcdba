package clause

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/retro"
	"negative/retro/cgt"
)

// The limits of a translation.
const (
	maxCases        = 400    // of how x and y begin and end
	maxClauses      = 64     // for one condition in one case
	maxTheorems     = 200    // the clauses of all the cases
	maxAlternatives = 12     // in one clause
	maxVisits       = 20_000 // to the parts of the conjecture, in one case
	maxTerms        = 12     // in one sum
	maxSymbols      = 30     // in one word
	maxSquares      = 6      // the most with which the squares of a strip are compared, case by case
)

// CorollariesSince is the first version of certificates whose claims are read with their rings, means, stops and nim-sums.
// Those of earlier versions were written for clauses that leave all these out.
const CorollariesSince = 3

// A Translation is clauses that, if true, imply a claim.
type Translation struct {
	Rules   retro.Rules // partisan or impartial
	Clauses []Clause
	Settled []Filling // the cases that need no clause

	// Taken is, if the claim is about all options of x, the letter that is taken. Then x is X·Taken·Y.
	Taken Word

	// Skipped is the first part that has no translation, if any. The clauses imply the claim whether
	// that part holds or not.
	Skipped *tree

	// What the clauses stand in for.
	Rings, Measures, NimSums bool

	RingBound bool // whether they imply the claim only by the ring bound

	// AnyLength may be set for a claim with rings. Its clauses leave out each condition on a length, which then only
	// ensures that the rings are long enough. They imply the claim as well, and have fewer cases.
	AnyLength *Translation
}

type tree = lang.Tree

// A translator reads a claim in one case at a time.
type translator struct {
	Translation
	store   *cgt.Store
	written map[string]int // the place of each clause, by its text
	ruled   bool           // whether Rules is settled

	corollaries bool
	trustsRings bool // whether the rings are known to be long enough

	caseInHand
}

// A caseInHand is what a translator knows of the case that it is reading.
type caseInHand struct {
	filling Filling
	visits  int
	wanted  *End  // whose colour must be known to go on
	skipped *tree // the first part with no translation
	partial *tree // the first of those that might be undefined
}

// Translate returns the clauses of a claim about the strips x and y, with their values in a store. If
// there are none that could be proved, it says why in a sentence, and only Skipped and Measures mean anything.
func Translate(store *cgt.Store, f lang.Formula, corollaries bool) (_ Translation, reason string) {
	t := translator{store: store, corollaries: corollaries}
	if reason := t.translate(f); reason != "" || !t.Rings || t.Skipped != nil {
		return t.Translation, reason
	}
	// Each ring has been seen to be long enough wherever the hypothesis can hold.
	if bare := (translator{store: store, corollaries: true, trustsRings: true}); bare.translate(f) == "" {
		t.AnyLength = &bare.Translation
	}
	return t.Translation, ""
}

func (t *translator) translate(f lang.Formula) (reason string) {
	t.written = map[string]int{}
	claim := f.Claim
	if letter, ok := t.allOptions(f); ok {
		t.Taken, claim = letter, claim.Args[1]
	}
	cases := []Filling{Unfilled}
	for i := 0; i < len(cases); i++ {
		t.caseInHand = caseInHand{filling: cases[i]}
		if t.x() == "" || t.Taken == "" && t.filling[1] == "" {
			continue // a board has at least one square
		}
		whole := t.implication(f.Given, claim)
		switch {
		case len(whole.holds) == 0 && t.partial == nil:
			t.Settled = append(t.Settled, t.filling)
		case t.wanted != nil && len(cases) > maxCases:
			t.Skipped = nil
			return fmt.Sprintf("It has more than %d cases of how the strips begin and end.", maxCases)
		case t.wanted != nil:
			for _, next := range t.wanted.Cases() {
				cases = append(cases, t.filling.With(next))
			}
		case t.partial != nil:
			t.Skipped = t.partial
			return "So it does not know that the claim is always defined."
		default:
			if reason := t.add(whole.holds); reason != "" {
				return reason
			}
		}
	}
	if len(t.Clauses) == 0 {
		t.Clauses = []Clause{{Inequalities: []Inequality{{}}}} // 0 ≥ 0
	}
	return ""
}

// implication says that a hypothesis, if there is one, implies a claim. Where the first fails the second need not be defined.
func (t *translator) implication(given, claim *tree) truth {
	holds := t.condition(claim)
	if given == nil {
		return holds
	}
	inClaim := t.partial
	t.partial = nil
	hypothesis := t.condition(given)
	if len(hypothesis.fails) > 0 {
		t.partial = cmp.Or(inClaim, t.partial)
	}
	return or(hypothesis.not(), holds)
}

// allOptions recognises all(options(x), p) and all(bob_options(x), p). Each option is left by taking
// the letter from some x = X·letter·Y.
func (t *translator) allOptions(f lang.Formula) (letter Word, ok bool) {
	if f.Claim.Name != "all" || slices.Contains(f.Variables, "y") {
		return "", false
	}
	list := f.Claim.Args[0]
	who := retro.Alice
	if list.Name == "bob_options" {
		who = retro.Bob
	}
	isOptions := list.Name == "options" || list.Name == "bob_options"
	if !isOptions || list.Args[0].Name != "x" || !t.under(list.Args[1].Constant) {
		return "", false
	}
	return Word(t.Rules.Takes(who).String()), true
}

// x returns the claim's x in the case in hand.
func (t *translator) x() Word {
	if t.Taken != "" {
		return t.filling[0] + t.Taken + t.filling[1]
	}
	return t.filling[0]
}

// add keeps the clauses of a case.
func (t *translator) add(clauses [][]Inequality) (reason string) {
	t.Skipped = cmp.Or(t.Skipped, t.skipped)
	for _, inequalities := range clauses {
		c := Clause{Inequalities: inequalities}
		if len(inequalities) == 0 && t.skipped != nil {
			t.Skipped = t.skipped
			return "No proof can do without that."
		} else if len(inequalities) == 0 {
			t.Skipped = nil
			return "It is false for some strips, or has too many alternatives."
		}
		for i, unknown := range Unfilled {
			if t.Taken == "" && t.filling[i] == unknown && c.Uses(unknown) {
				c.Empty = append(c.Empty, unknown)
			}
		}
		t.keep(c)
	}
	if len(t.Clauses) > maxTheorems {
		return fmt.Sprintf("It comes to more than %d separate inequalities.", maxTheorems)
	}
	return ""
}

// keep notes that the case in hand needs a clause, which other cases may need too.
func (t *translator) keep(c Clause) {
	text := c.Text(t.store)
	if _, known := t.written[text]; !known {
		t.written[text] = len(t.Clauses)
		t.Clauses = append(t.Clauses, c)
	}
	if kept := &t.Clauses[t.written[text]]; !slices.Contains(kept.Cases, t.filling) {
		kept.Cases = append(kept.Cases, t.filling)
	}
}

// visit counts a visit to a part of the conjecture, and reports whether the limit allows it.
func (t *translator) visit() bool {
	t.visits++
	return t.visits <= maxVisits
}

// under reports whether some rules are those of the translation: the first, of the two with values, that it meets.
func (t *translator) under(rules any) bool {
	if !t.ruled && (rules == retro.Partisan || rules == retro.Impartial) {
		t.Rules, t.ruled = rules.(retro.Rules), true
	}
	return t.ruled && rules == t.Rules
}

// skip notes a condition that has no translation in this case.
func (t *translator) skip(n *tree) truth {
	if t.skipped == nil {
		t.skipped = n
	}
	if t.partial == nil && !t.defined(n) {
		t.partial = n
	}
	return unknown
}

// alwaysDefined lists what has a result whenever its arguments have.
var alwaysDefined = strings.Fields(`x y # list ! && || implies ?: == != < <= > >= in + - confused all any none
	reverse swap squares lowest grade count contains matches options bob_options reachable turns components solvable
	value grundy outcome wins_first wins_second remoteness temperature mean left_stop right_stop birthday reduced
	left_options right_options is_number is_integer is_nimber is_infinitesimal is_switch is_all_small abs len`)

// defined reports whether an expression is known to have a result in every case.
func (t *translator) defined(n *tree) bool {
	if !t.visit() {
		return false
	}
	switch n.Name {
	case "": // a constant that is off the grid, such as a graph, may not compare with a strip
		b, _ := n.Constant.(retro.Board)
		return b.OnGrid()
	case "%", "div", "*":
		byConstant := slices.ContainsFunc(n.Args, func(arg *tree) bool {
			return arg.Name == "" && (n.Name == "*" || arg == n.Args[1] && arg.Constant != int64(0))
		})
		return byConstant && n.Type == "integer" && t.defined(n.Args[0]) && t.defined(n.Args[1])
	case "concat", "repeat", "[]", "[:]":
		_, ok := t.word(n)
		return ok
	case "startsWith", "endsWith":
		_, ok := t.word(n.Args[0])
		return ok && t.defined(n.Args[1])
	}
	return slices.Contains(alwaysDefined, n.Name) && !slices.ContainsFunc(n.Args, func(arg *tree) bool { return !t.defined(arg) })
}
