// Package values finds the value of every colouring of a list of shapes: its canonical form under
// partisan rules, or its Grundy value under impartial rules.
//
// The value of a board is the sum of its components' values, so only connected shapes are solved,
// each graph once. Layer k holds those of k squares and needs every smaller layer, so all of them
// stay in memory. [Estimate] says beforehand how much that is.
package values

import (
	"context"
	"fmt"
	"io"

	"negative/retro"
	"negative/retro/cgt"
)

// maxSquares is the most squares that a shape can have.
const maxSquares = 32

// A Value is a canonical form under partisan rules, or a Grundy value under impartial rules.
type Value interface{ cgt.Game | uint8 }

// A Table holds the value of every colouring of a shape.
type Table[V Value] struct {
	Shape  retro.Shape
	Values []V // by colouring; must not be changed
}

// Layers keeps whole layers between runs. A layer that is missing or damaged, or that was saved
// for other shapes or rules, is solved again.
type Layers interface {
	// Load returns what was saved for a layer, or nil if nothing was.
	Load(squares int) ([]byte, error)
	// Save offers a layer just solved. To decline it, return nil without calling write.
	Save(squares int, write func(io.Writer) error) error
}

// Options say how to solve. The zero Options use every core and save nothing.
type Options struct {
	Workers  int
	Progress func(done, total int64) // in positions; never called concurrently
	Layers   Layers
	Portable bool // whether to do without vector instructions
}

// Partisan calls yield with the table of each shape as soon as its layer is done: smallest first,
// and otherwise in the order given. It stops at the first error, which may be yield's.
func Partisan(ctx context.Context, store *cgt.Store, shapes []retro.Shape, opts Options, yield func(*Table[cgt.Game]) error) error {
	return solve(ctx, partisan{store}, shapes, opts, yield)
}

// Grundy is [Partisan] for impartial rules.
func Grundy(ctx context.Context, shapes []retro.Shape, opts Options, yield func(*Table[uint8]) error) error {
	return solve(ctx, impartial{opts.Portable}, shapes, opts, yield)
}

// Fill solves canonical shapes into tables: for their values under partisan rules, in the tables'
// store, or for their Grundy values under impartial rules.
func Fill(ctx context.Context, tables *retro.MemoryTables, rules retro.Rules, shapes []retro.Shape, opts Options) error {
	switch {
	case !rules.HasValues():
		return noValues(rules)
	case rules.Impartial():
		return Grundy(ctx, shapes, opts, into(tables, retro.Grundy, rules))
	}
	return Partisan(ctx, tables.Store(), shapes, opts, into(tables, retro.Values, rules))
}

func into[V Value](tables *retro.MemoryTables, kind retro.Kind[[]V], rules retro.Rules) func(*Table[V]) error {
	return func(t *Table[V]) error {
		tables.Set(kind.Key(rules, t.Shape), t.Values)
		return nil
	}
}

func noValues(rules retro.Rules) error {
	return fmt.Errorf("boards have no values under %s rules, since their outcomes do not add", rules)
}
