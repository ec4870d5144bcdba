package rows

import (
	"math/bits"
	"slices"

	"negative/retro"
)

// A speller keeps the text of a board while the colouring counts up, at two letters a step on average.
type speller struct {
	text      []byte
	places    []int // where each bit of the colouring stands in the text, from the lowest
	colouring uint64
}

func newSpeller(shape retro.Shape, colouring uint64) *speller {
	s := &speller{text: []byte(shape.Board(colouring).String()), colouring: colouring}
	squares := shape.Squares()
	for at, letter := range slices.Backward(s.text) {
		if (letter == 'A' || letter == 'B') && len(s.places) < squares { // graph6 has such letters too
			s.places = append(s.places, at)
		}
	}
	return s
}

// next moves on to the next colouring, or from the last to the first.
func (s *speller) next() {
	changed := min(bits.TrailingZeros64(^s.colouring)+1, len(s.places))
	for _, at := range s.places[:changed] {
		s.text[at] = flipped(s.text[at])
	}
	s.colouring++
}

func (s *speller) place(square int) int { return s.places[len(s.places)-1-square] }

// appendAfter appends the text of the position left by taking a square.
func (s *speller) appendAfter(dst []byte, square int, neighbours []int) []byte {
	dst = append(dst, s.text...)
	after := dst[len(dst)-len(s.text):]
	after[s.place(square)] = '-'
	for _, next := range neighbours {
		after[s.place(next)] = flipped(after[s.place(next)])
	}
	return dst
}

func flipped(letter byte) byte { return letter ^ ('A' ^ 'B') }
