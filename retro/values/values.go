// Package values finds the value of every colouring of a list of shapes.
package values

import (
	"context"
	"errors"
	"io"

	"negative/retro"
	"negative/retro/cgt"
)

// A Value is a canonical form under partisan rules, or a Grundy value under impartial rules.
type Value interface{ cgt.Game | uint8 }

// A Table holds the value of every colouring of a shape. It must not be changed.
type Table[V Value] struct {
	Shape  retro.Shape
	Values []V
}

// After returns a function from a colouring to the value left by taking the square.
func (t *Table[V]) After(square int) func(colouring uint64) V { panic(errPending) }

// Layers keeps whole layers between runs.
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
}

var errPending = errors.New("values: not written yet")

// Partisan yields the table of each shape, smallest first.
func Partisan(ctx context.Context, store *cgt.Store, shapes []retro.Shape, opts Options, yield func(*Table[cgt.Game]) error) error {
	return errPending
}

// Grundy is Partisan for impartial rules.
func Grundy(ctx context.Context, shapes []retro.Shape, opts Options, yield func(*Table[uint8]) error) error {
	return errPending
}

// A Cost is what solving takes.
type Cost struct {
	Positions  float64
	Bytes      float64 // at the peak, StoreBytes included
	StoreBytes float64 // the part that the cgt.Store takes
	Seconds    float64 // on one core
}

// Estimate prices the shapes without solving them. Misère rules are an error.
func Estimate(rules retro.Rules, shapes []retro.Shape) (Cost, error) { return Cost{}, errPending }

// A Count says how often a value stands in a table.
type Count[V Value] struct {
	Value    V
	Boards   int64
	Smallest uint64 // the first colouring that has the value
}

// Summarise returns the distinct values of a table in the order of their smallest colourings.
func Summarise[V Value](values []V) []Count[V] { panic(errPending) }
