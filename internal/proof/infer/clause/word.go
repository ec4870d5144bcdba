package clause

import (
	"cmp"
	"slices"
	"strings"
)

// A Word is a strip made of the letters A and B and of unknown strips, a byte for each.
type Word string

// The unknowns, and the bits of their bytes.
const (
	X Word = "\x00"
	Y Word = "\x04"

	swappedBit, reversedBit, yBit = 1, 2, 4
)

// IsLetter reports whether a place of the word holds A or B.
func (w Word) IsLetter(i int) bool { return w[i] >= 'A' }

// Known reports whether the word has no unknown.
func (w Word) Known() bool { return w.Lead() == len(w) }

// Lead returns how many letters come before the first unknown.
func (w Word) Lead() int { return len(w) - len(strings.TrimLeft(string(w), "AB")) }

// Letters returns how many letters the word has.
func (w Word) Letters() int { return strings.Count(string(w), "A") + strings.Count(string(w), "B") }

// Uses reports whether X or Y stands in the word, swapped and reversed or not.
func (w Word) Uses(unknown Word) bool {
	return slices.ContainsFunc([]byte(w), func(b byte) bool { return b&^(swappedBit|reversedBit) == unknown[0] })
}

// Swap changes the colour of every square.
func (w Word) Swap() Word {
	symbols := []byte(w)
	for i := range symbols {
		if w.IsLetter(i) {
			symbols[i] ^= 'A' ^ 'B'
		} else {
			symbols[i] ^= swappedBit
		}
	}
	return Word(symbols)
}

// Reverse returns the word read backwards.
func (w Word) Reverse() Word {
	symbols := []byte(w)
	for i := range symbols {
		if !w.IsLetter(i) {
			symbols[i] ^= reversedBit
		}
	}
	slices.Reverse(symbols)
	return Word(symbols)
}

// Turn applies the function of the language that is called swap, or else reverse.
func (w Word) Turn(how string) Word {
	if how == "swap" {
		return w.Swap()
	}
	return w.Reverse()
}

// FlipFirst changes the colour of the first square, if there is one. It must not be in an unknown.
func (w Word) FlipFirst() Word {
	at := min(len(w), 1)
	return w[:at].Swap() + w[at:]
}

// FlipLast is [Word.FlipFirst] for the last square.
func (w Word) FlipLast() Word { return w.Reverse().FlipFirst().Reverse() }

// A Filling gives the words that stand for X and for Y.
type Filling [2]Word

// Unfilled leaves both as they are.
var Unfilled = Filling{X, Y}

// With fills in the unknowns.
func (w Word) With(f Filling) (filled Word) {
	for i := range len(w) {
		part := w[i : i+1]
		if !w.IsLetter(i) {
			part = f[w[i]/yBit]
			if w[i]&swappedBit != 0 {
				part = part.Swap()
			}
			if w[i]&reversedBit != 0 {
				part = part.Reverse()
			}
		}
		filled += part
	}
	return filled
}

// With fills in the unknowns of both words.
func (f Filling) With(g Filling) Filling { return Filling{f[0].With(g), f[1].With(g)} }

// An End is the first or the last square of X or Y.
type End struct {
	Unknown Word
	Last    bool
}

// Start returns the end that the unknown at a place of the word turns to the left.
func (w Word) Start(i int) End { return End{Unfilled[w[i]/yBit], w[i]&reversedBit != 0} }

// Cases returns the fillings in which the unknown is empty, has A at the end, and has B there.
func (e End) Cases() []Filling {
	cases := []Filling{Unfilled, Unfilled, Unfilled}
	for i, letter := range []Word{"", "A", "B"} {
		switch filled := &cases[i][e.Unknown[0]/yBit]; {
		case letter == "":
			*filled = ""
		case e.Last:
			*filled += letter
		default:
			*filled = letter + *filled
		}
	}
	return cases
}

var symbolTexts = strings.NewReplacer(
	"\x00", "x", "\x01", "x'", "\x02", "x~", "\x03", "x'~",
	"\x04", "y", "\x05", "y'", "\x06", "y~", "\x07", "y'~",
)

// String writes the word as a certificate does: ' swaps an unknown, ~ reverses it, and - is empty.
func (w Word) String() string { return cmp.Or(symbolTexts.Replace(string(w)), "-") }
