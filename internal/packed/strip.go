package packed

import (
	"cmp"
	"iter"
	"math/bits"

	"negative/retro"
)

// A Strip is a line with no gap, in one word. It is the strip's number: a 1, then a bit for each
// square. So < orders strips by length and then as words. It has at most [retro.MaxNumbered] squares.
type Strip uint64

// The shortest strips.
const (
	Empty Strip = 1
	A     Strip = 2
	B     Strip = 3
)

// Strips yields the strips whose length is in a closed range, in order.
func Strips(shortest, longest int) iter.Seq[Strip] {
	return func(yield func(Strip) bool) {
		for s := Empty << shortest; s.Len() <= longest; s++ {
			if !yield(s) {
				return
			}
		}
	}
}

// StripOf returns the strip with the letters A and B of a text, and passes over anything else.
func StripOf(letters string) Strip {
	s := Empty
	for _, letter := range letters {
		if letter == 'A' || letter == 'B' {
			s = s<<1 | Strip(letter-'A')
		}
	}
	return s
}

// Len returns the number of squares.
func (s Strip) Len() int { return bits.Len64(uint64(s)) - 1 }

// Colouring returns the strip's index in a table.
func (s Strip) Colouring() uint64 { return uint64(s) &^ (1 << s.Len()) }

// At returns the colour of a square, counted from 0.
func (s Strip) At(square int) retro.Colour { return retro.Colour(s >> (s.Len() - 1 - square) & 1) }

// Then returns s followed by t.
func (s Strip) Then(t Strip) Strip { return s<<t.Len() | Strip(t.Colouring()) }

// To returns the first n squares.
func (s Strip) To(n int) Strip { return s >> (s.Len() - n) }

// From returns all but the first n squares.
func (s Strip) From(n int) Strip {
	top := Empty << (s.Len() - n)
	return top | s&(top-1)
}

// Without returns the strip with n squares from a given one cut out, and the ends joined.
func (s Strip) Without(square, n int) Strip { return s.To(square).Then(s.From(square + n)) }

// RepeatsAt reports whether the n squares from a given one are followed by the same again.
func (s Strip) RepeatsAt(square, n int) bool {
	return square+2*n <= s.Len() && s.From(square).To(n) == s.From(square+n).To(n)
}

// Swap changes the colour of every square.
func (s Strip) Swap() Strip { return s ^ (Empty<<s.Len() - 1) }

// Reverse returns the strip read backwards.
func (s Strip) Reverse() Strip {
	return Empty<<s.Len() | Strip(Reversed(s.Colouring(), s.Len()))
}

// Take removes a square and returns the strips on either side, with its neighbours flipped.
func (s Strip) Take(square int) (before, after Strip) {
	before, after = s.To(square), s.From(square+1)
	if before != Empty {
		before ^= 1
	}
	return before, after ^ Empty<<after.Len()>>1
}

// Board returns the strip as a board.
func (s Strip) Board() Board { return StripBoard(s.Len(), s.Colouring()) }

// Letters returns the squares as A and B.
func (s Strip) Letters() string { return s.Board().lineText() }

// String is [Strip.Letters], but "-" for the empty strip.
func (s Strip) String() string { return cmp.Or(s.Letters(), "-") }
