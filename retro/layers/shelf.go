package layers

import "negative/retro/internal/kernel"

// A shelf is the memory that a layer has. Piece i can stand only in slot i modulo the number of
// slots, so any run of that many pieces fits at once.
type shelf struct {
	layout
	layer int
	words []uint64
	slots []int // the solved piece in each, or empty
	whole bool  // whether there is room for the whole layer
}

const empty = -1

func newShelf(l layout, layer int, words []uint64) *shelf {
	s := &shelf{l, layer, words, make([]int, l.pieces()), len(words) >= l.shapes*l.shapeWords}
	if !s.whole {
		s.slots = s.slots[:len(words)/(l.perPiece*l.shapeWords)]
	}
	for i := range s.slots {
		s.slots[i] = empty
	}
	return s
}

func (s *shelf) slot(piece int) *int  { return &s.slots[piece%len(s.slots)] }
func (s *shelf) holds(piece int) bool { return *s.slot(piece) == piece }

// from returns the words from a shape's place on.
func (s *shelf) from(shape int) []uint64 {
	if !s.whole {
		shape %= len(s.slots) * s.perPiece
	}
	return s.words[shape*s.shapeWords:]
}

func (s *shelf) table(shape, plane int) []uint64 {
	n := kernel.Words(s.layer)
	return s.from(shape)[plane*n:][:n]
}

func (s *shelf) piece(piece int) []uint64 {
	first, end := s.span(piece)
	return s.from(first)[:(end-first)*s.shapeWords]
}

// windows cuts an ascending list of pieces into runs that can each stand on the shelf at once.
func (s *shelf) windows(pieces []int) (windows [][]int) {
	for len(pieces) > 0 {
		n := 1
		for n < len(pieces) && pieces[n]-pieces[0] < len(s.slots) {
			n++
		}
		windows, pieces = append(windows, pieces[:n]), pieces[n:]
	}
	return windows
}
