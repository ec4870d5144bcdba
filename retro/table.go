package retro

import "math/bits"

// Bits is a table of one bit for each colouring: that of colouring c is bit c%64 of word c/64.
// Bits past the last colouring are zero.
type Bits []uint64

// NewBits returns a table of zeros for a shape of the given size.
func NewBits(squares int) Bits { return make(Bits, 1<<max(squares-6, 0)) }

// Has reports whether a colouring's bit is set.
func (t Bits) Has(colouring uint64) bool { return t[colouring>>6]>>(colouring&63)&1 != 0 }

// Set sets a colouring's bit.
func (t Bits) Set(colouring uint64) { t[colouring>>6] |= 1 << (colouring & 63) }

// An OutcomeTable holds the outcome of every colouring of a shape.
//
// If the rules are [Rules.Symmetric], one bit is enough: Bob's result on a board is Alice's on the board
// with its colours swapped or, under impartial rules, on the same board.
type OutcomeTable struct {
	Rules          Rules
	Squares        int
	AliceWinsFirst Bits
	BobWinsFirst   Bits // nil if the rules are symmetric
}

// Outcome returns the outcome of one colouring.
func (t *OutcomeTable) Outcome(colouring uint64) Outcome {
	alice := t.AliceWinsFirst.Has(colouring)
	switch {
	case t.BobWinsFirst != nil:
		return OutcomeOf(alice, t.BobWinsFirst.Has(colouring))
	case t.Rules.Impartial():
		return OutcomeOf(alice, alice)
	}
	return OutcomeOf(alice, t.AliceWinsFirst.Has(colouring^(1<<t.Squares-1)))
}

// A Census counts boards. It is indexed by [Outcome].
type Census [4]int64

// Census counts the colourings that have each outcome.
func (t *OutcomeTable) Census() Census {
	ones := func(word uint64) int64 { return int64(bits.OnesCount64(word)) }
	var alice, both int64
	for _, word := range t.AliceWinsFirst {
		alice += ones(word)
	}
	bob := alice
	switch words := t.AliceWinsFirst; {
	case t.BobWinsFirst != nil:
		bob = 0
		for i, word := range t.BobWinsFirst {
			bob, both = bob+ones(word), both+ones(word&words[i])
		}
	case t.Rules.Impartial():
		both = alice
	case len(words) == 1: // swapping all colours reverses the table
		both = ones(words[0] & (bits.Reverse64(words[0]) >> (64 - 1<<t.Squares)))
	default:
		for i, word := range words[:len(words)/2] {
			both += 2 * ones(word&bits.Reverse64(words[len(words)-1-i]))
		}
	}
	c := Census{L: alice - both, R: bob - both, N: both}
	c[P] = 1<<t.Squares - c[L] - c[R] - c[N]
	return c
}

// Unsolvable stands in a [PressTable] for a board that no presses turn to all A.
const Unsolvable = 255

// A PressTable holds, for every colouring of a shape, the fewest presses that solve it as a puzzle
// of Lights Out: with any squares pressed, and with only white ones.
type PressTable struct {
	Free, White []uint8
}
