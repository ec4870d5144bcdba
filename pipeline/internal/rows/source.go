// Package rows turns solved tables into the rows of boards/, moves/ and lights_out/, and checks
// stored rows against them. It works a batch at a time and a column at a time, so its memory does
// not depend on the size of a shape.
package rows

import (
	"negative/retro"
)

// A Span is the colourings of a canonical shape from From up to, but not including, To.
type Span struct {
	Rules    retro.Rules // ignored by LightsOut
	Shape    retro.Shape
	From, To uint64
}

// An Array is a table of which any range can be read, as [negative/pipeline/internal/packs.Array] is.
type Array[T any] interface {
	Read(dst []T, first int64) error
}

// A Source holds the whole tables of one shape under one rules, indexed by colouring. A column whose
// table is nil is null.
type Source struct {
	// Outcomes is [retro.OutcomeTable.AliceWinsFirst].
	Outcomes Array[uint64]

	// Takes has a table of bits for each square, in reading order. Bit c is set if the owner of that
	// square in colouring c wins by taking it. Under impartial rules the square's own colour makes no
	// difference: the bit is set if the position left is P. Only a check can do without Takes.
	Takes []Array[uint64]

	Values    Array[uint32]                   // ids for ValueText
	ValueText func(id uint32) (string, error) // asked once a batch for each id
	// ValueAfter gives the value of the position left by taking a square.
	ValueAfter func(colouring uint64, square int) (string, error)

	Grundy, Remoteness    Array[uint8]
	Presses, WhitePresses Array[uint8] // as in [retro.PressTable]
}

// An Opener returns the tables for a span. They are in use until it is next called.
type Opener func(Span) (Source, error)
