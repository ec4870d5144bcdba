// Package conjecture checks conjectures about Negative on every board up to a size.
//
// [Compile] reads and type-checks a [Spec]. [Conjecture.Needs] says which solved tables make
// checking fast, [Conjecture.Units] cuts the cases into shards, [Conjecture.Check] counts some
// shards, and [Conjecture.Verdict] draws the conclusion from the counts. The language is described
// in docs/language.md.
package conjecture

import (
	"context"
	"errors"

	"negative/retro"
)

// A Conjecture is a compiled [Spec]. It is safe for concurrent use.
type Conjecture struct{ spec Spec }

// An Error is a fault in a [Spec] or in a definition.
type Error struct {
	Field   string // the key of the spec, such as "claim", or "definitions.NAME"
	Source  string // the expression, if the fault is in one
	Line    int    // within Source, from 1
	Column  int    // in characters, from 1; 0 if the fault has no one place
	Cause   string
	Nearest string // the right name that was most likely meant, if any
}

func (e *Error) Error() string { return e.Field + ": " + e.Cause }

// Caret returns two lines: the expression, and a caret under the fault. It is "" without a column.
func (e *Error) Caret() string { return "" }

// Compile reads and type-checks a conjecture. Each key of definitions is a name, or a name with
// parameters such as "hot(b)". Any error is an [*Error].
func Compile(spec Spec, definitions map[string]string) (*Conjecture, error) {
	return &Conjecture{spec}, nil
}

// Spec returns what was compiled.
func (c *Conjecture) Spec() Spec { return c.spec }

// Variables returns those of x, y and n that the conjecture uses.
func (c *Conjecture) Variables() []string { return nil }

// Limit returns the largest upTo that can be checked.
func (c *Conjecture) Limit() int { return retro.MaxNumbered }

// A Kind is a kind of solved table.
type Kind string

// The kinds of table.
const (
	Outcomes Kind = "outcomes"
	Values   Kind = "values"
	Grundy   Kind = "grundy"
	Presses  Kind = "presses"
)

// A Need asks for the tables of one kind for every shape of a family, up to a size.
type Need struct {
	Rules  retro.Rules
	Family retro.Family
	UpTo   int
	Kind   Kind
}

// Needs returns the tables that are worth solving before a check up to a size. Whatever the tables
// do not hold is solved top down, so they change a check's speed and reach, never its answers.
func (c *Conjecture) Needs(upTo int) []Need { return nil }

// Reach returns the largest size to which the conjecture is worth checking when the tables are
// those that held admits, or 0 if there is none. It serves for a [Spec] without UpTo.
func (c *Conjecture) Reach(held func(Need) bool) int { return 0 }

// A Price is the size of a check.
type Price struct {
	Cases   float64
	Seconds float64 // roughly, on one core, with the tables already solved
}

// Price returns the size of a check, at once however large it is.
func (c *Conjecture) Price(upTo int) Price { return Price{} }

// A Unit is a shard of a check: a run of the cases of one size.
type Unit struct {
	UpTo    int   `json:"up_to"`   // of the whole check
	Squares int   `json:"squares"` // the size of x or, without x, the value of n
	From    int64 `json:"from"`    // the first case, counted within the size
	To      int64 `json:"to"`      // one past the last
}

// Cases returns the number of cases in the unit.
func (u Unit) Cases() int64 { return u.To - u.From }

// Units cuts a check into shards of some seconds each, smallest boards first. It refuses a size
// past [Conjecture.Limit], and a check of more than 10^15 cases.
func (c *Conjecture) Units(upTo int) ([]Unit, error) { return nil, errors.ErrUnsupported }

// Options say how to run a check. Only StopAtFirst changes the result.
type Options struct {
	Workers     int   // 0 means one for each core
	Memory      int64 // bytes for the top-down solver; 0 means a default
	StopAtFirst bool  // stop at the first counterexample

	// Counterexample, if set, is called for each counterexample, in order and one at a time.
	Counterexample func(Counterexample) error
	// Progress, if set, is told how many more cases are done, one call at a time.
	Progress func(cases int64)
}

// A Counterexample gives the variables of a case that fails. Those not used are zero.
type Counterexample struct {
	X, Y retro.Board
	N    int64
}

// A Tally is the count of some units. It survives JSON.
type Tally struct {
	Parts []Part `json:"parts"`
}

// A Part is the count of one unit, or of its beginning if the check stopped there.
type Part struct {
	Unit
}

// Check counts the cases of some units, in order. Tables may be nil.
func (c *Conjecture) Check(ctx context.Context, tables retro.Tables, units []Unit, options Options) (Tally, error) {
	return Tally{}, errors.ErrUnsupported
}

// Verdict draws the conclusion from the tallies of a check, in any order. If they cover only its
// beginning, so does the verdict, and a caveat says so. The smallest counterexamples are solved
// again without tables, and it is an error if they then pass.
func (c *Conjecture) Verdict(ctx context.Context, tallies ...Tally) (Verdict, error) {
	return Verdict{}, errors.ErrUnsupported
}
