package conjecture

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"negative/internal/usertext"
	"negative/retro"
)

// A Status is a verdict in one word.
type Status string

// The verdicts.
const (
	Holds     Status = "holds"     // every case in the range was decided, and none fails
	Refuted   Status = "refuted"   // some case fails
	Vacuous   Status = "vacuous"   // no case meets the hypothesis
	Undecided Status = "undecided" // no case fails, but some were too hard
)

// Counts say how some cases came out. A case is one choice of every variable.
type Counts struct {
	Tested          int64  `json:"tested"` // the cases that meet the hypothesis
	Counterexamples int64  `json:"counterexamples"`
	Undecided       int64  `json:"undecided"` // the cases whose hypothesis or claim was too hard
	Smallest        string `json:"smallest"`  // x of the first counterexample, or "n = 7" without x; "" if none
}

// A Size holds the counts for one size of x or, without x, for one value of n.
type Size struct {
	Squares int `json:"squares"`
	Counts
	Total *int64 `json:"total,omitempty"` // for a conjecture on totals: the total found
	Term  *int64 `json:"term,omitempty"`  // and the term that it should equal
}

// A Verdict is what checking a conjecture showed. It is plain data.
type Verdict struct {
	Status Status `json:"verdict"`
	UpTo   int    `json:"up_to"`
	Counts
	Bindings Bindings `json:"bindings"` // of the smallest counterexample
	BySize   []Size   `json:"by_size"`

	Spec        Spec         `json:"spec"`                  // with UpTo as it was checked
	Definitions []Definition `json:"definitions,omitempty"` // those that it uses
	Variables   []string     `json:"variables"`             // those that were varied, of x, y and n
	Noun        string       `json:"noun"`                  // what a case is: "board", "pair" or "case"
	Range       string       `json:"range"`                 // "up to 20 squares", with any other family than strips or rules than partisan
	Caveats     []string     `json:"caveats,omitempty"`     // whole sentences
	Examples    []Example    `json:"examples,omitempty"`    // the few smallest counterexamples
}

// Bindings give each variable's value as text: a board's notation, or an integer.
type Bindings map[string]string

// String writes the bindings as "x = AB, y = B, n = 3".
func (b Bindings) String() string {
	var parts []string
	for _, name := range slices.SortedFunc(maps.Keys(b), func(p, q string) int {
		return strings.Index("xyn", p) - strings.Index("xyn", q)
	}) {
		parts = append(parts, name+" = "+b[name])
	}
	return strings.Join(parts, ", ")
}

// An Example is a counterexample that was solved again without the tables, and explained.
type Example struct {
	Bindings Bindings `json:"bindings"`
	Steps    []Step   `json:"steps"`           // the value of each subexpression
	Lines    []Line   `json:"lines,omitempty"` // the play that refutes the claim
}

// A Step is the value of one subexpression. Each is followed by its parts, one deeper.
type Step struct {
	Depth      int    `json:"depth"`
	Expression string `json:"expression"`
	Type       string `json:"type"` // "condition", "integer", "board", "outcome", "value" or "list"
	Value      string `json:"value"`
	Note       string `json:"note,omitempty"` // a board's outcome, or the position at which all(...) fails
}

// A Line is a line of play.
type Line struct {
	Caption string      `json:"caption"` // a whole sentence
	Rules   retro.Rules `json:"rules"`
	Start   retro.Board `json:"start"`
	Moves   []Move      `json:"moves"`
}

// A Move is one move of a [Line].
type Move struct {
	Player string `json:"player"` // "Alice" or "Bob"
	retro.Place
	Board retro.Board `json:"board"` // what is left
}

// Sentence states the verdict with its range, in words that can follow the conjecture's name:
// "holds for all 1,086 boards up to 10 squares".
func (v Verdict) Sentence() string {
	cases := func(n int64) string { return usertext.Plural(n, v.Noun) }
	within := " " + v.Range
	switch {
	case v.Status == Vacuous && v.Spec.Given == "":
		return fmt.Sprintf("is vacuous: there is no %s%s", v.Noun, within)
	case v.Status == Vacuous:
		return fmt.Sprintf("is vacuous: no %s%s meets the hypothesis", v.Noun, within)
	case v.Status == Undecided:
		return fmt.Sprintf("is undecided: %s%s could not be decided, and no other is a counterexample", cases(v.Undecided), within)
	case len(v.Spec.Terms) > 0:
		for _, size := range v.BySize {
			if size.Counterexamples > 0 {
				return fmt.Sprintf("is refuted at size %d, where the total is %s and not %s",
					size.Squares, usertext.Count(*size.Total), usertext.Count(*size.Term))
			}
		}
		return fmt.Sprintf("holds for all %s%s: the total at each size equals its term", cases(v.Tested), within)
	case v.Status == Holds && v.Tested == 1:
		return "holds for the " + cases(1) + v.meeting("meets")
	case v.Status == Holds:
		return "holds for all " + cases(v.Tested) + v.meeting("meet")
	}
	return fmt.Sprintf("is refuted by %s of %s tested%s; the smallest is %s",
		usertext.Count(v.Counterexamples), cases(v.Tested), within, v.Bindings)
}

// meeting says which cases were tested.
func (v Verdict) meeting(verb string) string {
	switch {
	case v.Spec.Given == "":
		return " " + v.Range
	case strings.HasPrefix(v.Range, "with "):
		return " that " + verb + " the hypothesis, " + v.Range
	}
	return " " + v.Range + " that " + verb + " the hypothesis"
}

// Arguments returns the arguments of "negative check" that give this verdict again, unquoted.
func (v Verdict) Arguments() []string { return v.Spec.arguments(v.Definitions) }
