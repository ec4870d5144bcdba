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

// Boards returns the number of the span's colourings.
func (s Span) Boards() int64 { return int64(s.To - s.From) }

// An Array is a table of which any range can be read, as [negative/internal/pack.Array] is.
type Array[T any] interface {
	Read(dst []T, first int64) error
}

// A Source holds the whole tables of one shape under one rules, indexed by colouring.
type Source struct {
	// Outcomes is [retro.OutcomeTable.AliceWinsFirst], and then BobWinsFirst if there is one.
	Outcomes Array[uint64]

	// Takes has a table of bits for each square, in reading order. Bit c is set if the owner of that
	// square in colouring c wins by taking it. Under impartial rules the square's own colour makes no
	// difference: the bit is set if the position left is P. Only a check can do without Takes.
	Takes []Array[uint64]

	// AfterPass is Outcomes under the rules that a pass leads to, if there is one. It comes with Takes.
	AfterPass Array[uint64]

	// Columns fill the optional columns. One that none of them fills is null.
	Columns []Column
}

// Add adds optional columns.
func (s *Source) Add(columns ...Column) { s.Columns = append(s.Columns, columns...) }

// An Opener returns the tables for a span. They are in use until it is next called.
type Opener func(Span) (Source, error)
