package layers

import (
	"slices"

	"negative/internal/solver/kernel"
)

// A buffer is the memory that a layer has. Piece i can stand only in slot i modulo the number of
// slots, so any run of that many pieces fits at once.
type buffer struct {
	layout
	layer int
	words []uint64
	slots []int // the solved piece in each, or empty
	whole bool  // whether there is room for the whole layer

	firstWrapped int      // the shape at which a layer goes back to the start of its ring
	wrapped      []uint64 // the words of that shape and the rest, or nil
}

const empty = -1

func newBuffer(l layout, layer int, words []uint64) *buffer {
	b := &buffer{layout: l, layer: layer, words: words, slots: slices.Repeat([]int{empty}, l.pieces()), whole: len(words) >= l.size()}
	if !b.whole {
		b.slots = b.slots[:len(words)/(l.perPiece*l.shapeWords)]
	}
	return b
}

func (b *buffer) slot(piece int) *int  { return &b.slots[piece%len(b.slots)] }
func (b *buffer) holds(piece int) bool { return *b.slot(piece) == piece }

// from returns the words from a shape's place on.
func (b *buffer) from(shape int) []uint64 {
	if !b.whole {
		shape %= len(b.slots) * b.perPiece
	} else if b.wrapped != nil && shape >= b.firstWrapped {
		return b.wrapped[(shape-b.firstWrapped)*b.shapeWords:]
	}
	return b.words[shape*b.shapeWords:]
}

func (b *buffer) table(shape, plane int) []uint64 {
	n := kernel.Words(b.layer)
	return b.from(shape)[plane*n:][:n]
}

func (b *buffer) piece(piece int) []uint64 {
	first, end := b.span(piece)
	return b.from(first)[:(end-first)*b.shapeWords]
}

// windows cuts an ascending list of pieces into runs that can each stand in the buffer at once.
func (b *buffer) windows(pieces []int) (windows [][]int) {
	for len(pieces) > 0 {
		n := 1
		for n < len(pieces) && pieces[n]-pieces[0] < len(b.slots) {
			n++
		}
		windows, pieces = append(windows, pieces[:n]), pieces[n:]
	}
	return windows
}
