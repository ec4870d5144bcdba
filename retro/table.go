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
// One bit is enough: Bob's result on a board is Alice's on the board with its colours swapped or,
// under impartial rules, on the same board.
type OutcomeTable struct {
	Rules          Rules
	Squares        int
	AliceWinsFirst Bits
}

// Outcome returns the outcome of one colouring.
func (t *OutcomeTable) Outcome(colouring uint64) Outcome {
	forBob := colouring
	if !t.Rules.Impartial() {
		forBob ^= 1<<t.Squares - 1
	}
	return OutcomeOf(t.AliceWinsFirst.Has(colouring), t.AliceWinsFirst.Has(forBob))
}

// word returns whether each player wins moving first on the 64 colourings from 64·i.
func (t *OutcomeTable) word(i int) (alice, bob uint64) {
	alice = t.AliceWinsFirst[i]
	if t.Rules.Impartial() {
		return alice, alice
	}
	// Swapping all colours reverses the table.
	return alice, bits.Reverse64(t.AliceWinsFirst[len(t.AliceWinsFirst)-1-i]) >> (64 - 1<<min(t.Squares, 6))
}

// A Census counts boards. It is indexed by [Outcome].
type Census [4]int64

// Census counts the colourings that have each outcome.
func (t *OutcomeTable) Census() Census {
	var c Census
	for i := range t.AliceWinsFirst {
		alice, bob := t.word(i)
		c[L] += int64(bits.OnesCount64(alice &^ bob))
		c[R] += int64(bits.OnesCount64(bob &^ alice))
		c[N] += int64(bits.OnesCount64(alice & bob))
	}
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
