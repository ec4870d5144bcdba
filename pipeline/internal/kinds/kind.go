// Package kinds defines what a sweep can make for a shape: the tables that solvers find, and the rows
// that are made from those. A kind of table has one file here, which says when it is asked for and how
// it is solved, stored, priced, verified and turned into columns. The stages loop over [All].
package kinds

import (
	"context"
	"fmt"
	"slices"

	"negative/internal/solver"
	"negative/internal/solver/search"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/rows"
	"negative/pipeline/internal/work"
	"negative/retro"
	"negative/retro/cgt"
)

// All lists the kinds in the order in which they are made.
var All []*Kind

// define adds a kind to [All].
func define(k *Kind) *Kind {
	k.set = 1 << len(All)
	All = append(All, k)
	slices.SortStableFunc(All, func(a, b *Kind) int { return a.Order - b.Order })
	return k
}

// A Kind is a kind of table, or of rows.
type Kind struct {
	// Order sorts [All]. Outcomes come first, as values are checked against them, and values come last of
	// the tables, so that their store can be used again. Other tables lie between, from 10 to 89.
	Order  int
	Name   string // a table's [retro.Kind] and the ending of its files; for rows, their folder
	Phrase string // what its files hold
	Puzzle bool   // whether it belongs to Lights Out, which no rules change
	// AnyRules marks a table that no rules change, though it fills a column of a sweep's rows and so is
	// kept under that sweep's. One that is held under any rules answers for all.
	AnyRules bool

	// Asked reports whether a sweep asks for it on its shapes of a size.
	Asked func(s config.Sweep, squares int) bool
	// Bytes is what a board takes in memory and on the disk or, if PerSquare, each of its squares.
	Bytes     float64
	PerSquare bool
	PerPlayer bool // whether it takes twice that under rules that are not symmetric

	// Solve runs the solver, and Cost prices that. A table with a Host has neither: the host's solver
	// makes it too, and it is kept only until the rows are written.
	Solve func(context.Context, *SolverRun) error
	Cost  func(Job, work.Env) Cost
	Host  *Kind
	// Layered stands in place of Cost for a solver whose layers can spill, and be shared by the tasks of a cluster.
	Layered func(Job) solver.Cost
	// Read returns a stored table, in the Go type of its [retro.Kind]. Reading takes ReadBytes for each board
	// beyond Bytes. A Mappable table is used just as it is stored, so it can stay on the disk.
	Read      func(Section) (any, error)
	ReadBytes float64
	Mappable  bool
	// Entries shows such a table to the verifier. A table of values also has Signs.
	Entries func(table any, rules retro.Rules, store *cgt.Store) Entries
	Signs   func(*cgt.Store) SignCheck
	// Columns adds a stored table to what a shape's rows are made from.
	Columns func(Section, *rows.Source) error
	// Mark is a bit that says, in the recipe of a file of rows, that this table fills its optional columns.
	// Stored datasets hold those recipes, so it must never change.
	Mark int

	Rows *Rows // nil for a table

	set Set // of this kind alone
}

// Rows says how a kind of rows is made.
type Rows struct {
	rows.Table
	PerFile uint64 // the most boards that a file covers
	Marks   int    // the Mark of each table that can fill its optional columns

	// What a row takes beside Kind.Bytes, which is its size in Parquet: measured on strips of 24 squares.
	ArrowBytes, CoreSeconds float64
}

// Entries shows one shape's table of any kind as an integer for each colouring.
type Entries struct {
	At   func(colouring uint64) uint32
	Text func(entry uint32) string
	Bits []retro.Bits // all the entries, if they are stored as tables of bits
	// Again works out a board's entry by a method that the table's solver does not use.
	Again func(context.Context, *search.Solver, retro.Board) (uint32, error)
}

// byteEntries shows a table of a byte for each board. A method of the top-down solver can serve as again.
func byteEntries(table any, again func(*search.Solver, context.Context, retro.Board) (int, error)) Entries {
	entries := table.([]uint8)
	return Entries{
		At:   func(c uint64) uint32 { return uint32(entries[c]) },
		Text: func(entry uint32) string { return fmt.Sprint(entry) },
		Again: func(ctx context.Context, solver *search.Solver, b retro.Board) (uint32, error) {
			entry, err := again(solver, ctx, b)
			return uint32(entry), err
		},
	}
}

// A SignCheck returns the first colouring whose value does not give its outcome, with the outcome that the
// value does give. It is for one goroutine.
type SignCheck func(table any, outcomes *retro.OutcomeTable) (colouring uint64, gives retro.Outcome, wrong bool)

// Named returns the kind that has a name, or nil.
func Named(name string) *Kind {
	for _, k := range All {
		if k.Name == name {
			return k
		}
	}
	return nil
}

// IsRows reports whether the kind's files are Parquet and Arrow.
func (k *Kind) IsRows() bool { return k.Rows != nil }

// Marks says which optional columns a shape's rows of this kind have, given the shape's tables.
func (k *Kind) Marks(tables Set) (marks int) {
	if !k.IsRows() {
		return 0
	}
	for table := range tables.All {
		marks |= table.Mark & k.Rows.Marks
	}
	return marks
}

// Under returns the rules under which a table may be kept that answers for the given ones.
func (k *Kind) Under(rules retro.Rules) []retro.Rules {
	if k.AnyRules {
		return retro.AllRules()
	}
	return []retro.Rules{rules}
}

// BytesUnder is [Kind.Bytes] under some rules.
func (k *Kind) BytesUnder(rules retro.Rules) float64 {
	if k.PerPlayer && !rules.Symmetric() {
		return 2 * k.Bytes
	}
	return k.Bytes
}

// Units returns the number of things that take Bytes each, in one shape of a size.
func (k *Kind) Units(squares int) float64 {
	if k.PerSquare {
		return float64(squares) * colourings(squares)
	}
	return colourings(squares)
}

// A Set is a set of kinds.
type Set uint32

// Set returns the set of the kind alone.
func (k *Kind) Set() Set { return k.set }

// Made returns the kinds of table that this kind's solver makes: itself, and those that it hosts.
func (k *Kind) Made() Set {
	made := k.set
	for _, other := range All {
		if other.Host == k {
			made |= other.set
		}
	}
	return made
}

// Has reports whether a kind is in the set.
func (s Set) Has(k *Kind) bool { return s&k.set != 0 }

// All yields the kinds in the set.
func (s Set) All(yield func(*Kind) bool) {
	for _, k := range All {
		if s.Has(k) && !yield(k) {
			return
		}
	}
}
