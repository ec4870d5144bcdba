package clause

import (
	"fmt"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/internal/usertext"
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

// A Translation is clauses that, if true, imply a claim.
type Translation struct {
	Rules   retro.Rules // partisan or impartial
	Clauses []Clause

	// Skipped is the first part that has no translation, if any. The clauses imply the claim whether
	// that part holds or not.
	Skipped string
}

type tree = lang.Tree

// A translator reads a claim in one case at a time.
type translator struct {
	Translation
	store   *cgt.Store
	written map[string]int // the place of each clause, by its text
	ruled   bool           // whether Rules is settled

	taken Word // if the claim is about all options of x: the letter that is taken, between X and Y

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
// there are none that could be proved, it says why in a sentence.
func Translate(store *cgt.Store, f lang.Formula) (_ Translation, reason string) {
	t, claim := translator{store: store, written: map[string]int{}}, f.Claim
	if letter, ok := t.allOptions(f); ok {
		t.taken, claim = letter, claim.Args[1]
	}
	cases := []Filling{Unfilled}
	for i := 0; i < len(cases); i++ {
		t.caseInHand = caseInHand{filling: cases[i]}
		if t.x() == "" || t.taken == "" && t.filling[1] == "" {
			continue // a board has at least one square
		}
		whole := t.condition(claim)
		if f.Given != nil {
			whole = or(t.condition(f.Given).not(), whole)
		}
		switch {
		case len(whole.holds) == 0 && t.partial == nil:
		case t.wanted != nil && len(cases) > maxCases:
			return Translation{}, fmt.Sprintf("It has more than %d cases of how the strips begin and end.", maxCases)
		case t.wanted != nil:
			for _, next := range t.wanted.Cases() {
				cases = append(cases, t.filling.With(next))
			}
		case t.partial != nil:
			part := usertext.Clip(t.partial.Text)
			return Translation{}, "The prover cannot use " + part + ", and does not know that it is always defined."
		default:
			if reason := t.add(whole.holds); reason != "" {
				return Translation{}, reason
			}
		}
	}
	if len(t.Clauses) == 0 {
		t.Clauses = []Clause{{Inequalities: []Inequality{{}}}} // 0 ≥ 0
	}
	return t.Translation, ""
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
	if t.taken != "" {
		return t.filling[0] + t.taken + t.filling[1]
	}
	return t.filling[0]
}

// add keeps the clauses of a case.
func (t *translator) add(clauses [][]Inequality) (reason string) {
	if t.skipped != nil && t.Skipped == "" {
		t.Skipped = usertext.Clip(t.skipped.Text)
	}
	for _, inequalities := range clauses {
		c := Clause{Inequalities: inequalities}
		if len(inequalities) == 0 && t.skipped != nil {
			return "The prover works with sums of strips and their values and outcomes, under partisan or impartial rules. " +
				"It cannot use " + usertext.Clip(t.skipped.Text) + "."
		} else if len(inequalities) == 0 {
			return "It is false for some strips, or has too many alternatives."
		}
		for i, unknown := range Unfilled {
			if t.taken == "" && t.filling[i] == unknown && c.Uses(unknown) {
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
	kept, this := &t.Clauses[t.written[text]], t.filling
	if t.taken != "" {
		this = Filling{t.x(), Y}
	}
	if this != Unfilled && !slices.Contains(kept.Cases, this) {
		kept.Cases = append(kept.Cases, this)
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
