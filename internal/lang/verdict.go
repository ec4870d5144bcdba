package lang

import (
	"cmp"
	"strings"

	"negative/retro"
)

// A Status is a verdict in one word.
type Status string

// The verdicts.
const (
	Holds     Status = "holds"     // every case in the range was decided, and none fails
	Unrefuted Status = "unrefuted" // every case of a sample was decided, and none fails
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

// A Verdict is what checking a conjecture showed. It is plain data. Its noun, range and caveats only put
// its other fields into words.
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
	Notes       []string     `json:"notes,omitempty"`       // the caveats that say how the text was read
	Examples    []Example    `json:"examples,omitempty"`    // the few smallest counterexamples

	Proved bool `json:"proved,omitempty"` // for every size. A check never sets it: that takes a certificate.

	Planned        *int  `json:"planned,omitempty"`         // the size that the check was to reach, if it ended before
	Partial        bool  `json:"partial,omitempty"`         // whether it stopped part of the way through UpTo
	IgnoresX       bool  `json:"ignores_x,omitempty"`       // whether x is varied, but not mentioned
	FirstUndecided *Open `json:"first_undecided,omitempty"` // the first case that could not be decided
	Unconfirmed    *Open `json:"unconfirmed,omitempty"`     // a counterexample that was too hard without the tables
}

// An Open is a case that could not be decided.
type Open struct {
	Bindings Bindings `json:"bindings"`
	Reason   string   `json:"reason"`
	Smaller  bool     `json:"smaller,omitempty"` // than the smallest counterexample
}

// Bindings give each variable's value as text: a board's notation, or an integer.
type Bindings map[string]string

// String writes the bindings as "x = AB, y = B, n = 3".
func (b Bindings) String() string {
	var parts []string
	for _, name := range []string{"x", "y", "n"} {
		if value, bound := b[name]; bound {
			parts = append(parts, name+" = "+value)
		}
	}
	return strings.Join(parts, ", ")
}

// smallest names a case by x or, without x, as "n = 7".
func (b Bindings) smallest() string { return cmp.Or(b["x"], b.String()) }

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
	Board retro.Board `json:"board"`          // what is left
	Pass  string      `json:"pass,omitempty"` // "pass" or "button", for a move that takes no square and so has no place
}

// Arguments returns the arguments of "negative check" that give this verdict again, unquoted.
func (v Verdict) Arguments() []string { return v.Spec.arguments(v.Definitions) }
