package packed

import (
	"math/bits"
	"slices"

	"negative/retro"
)

// A Speller writes the boards of one shape. It changes only the letters that differ from the last board's,
// which are two on average while the colouring counts up.
type Speller struct {
	Places []int // where each bit of a colouring stands in the text, from the lowest

	text      []byte
	colouring uint64
}

// NewSpeller returns a speller for a shape of at most [retro.MaxNumbered] squares.
func NewSpeller(shape retro.Shape) *Speller {
	s := &Speller{text: []byte(shape.Board(0).String())}
	squares := shape.Squares()
	for at, letter := range slices.Backward(s.text) {
		if letter == 'A' && len(s.Places) < squares { // graph6 has such letters too
			s.Places = append(s.Places, at)
		}
	}
	return s
}

// Spell returns the text of a board, which lasts until the next.
func (s *Speller) Spell(colouring uint64) []byte {
	for changed := colouring ^ s.colouring; changed != 0; changed &= changed - 1 {
		s.text[s.Places[bits.TrailingZeros64(changed)]] ^= 'A' ^ 'B'
	}
	s.colouring = colouring
	return s.text
}
