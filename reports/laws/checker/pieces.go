package checker

import (
	"iter"
	"slices"
	"strings"

	"negative/retro/cgt"
)

// A pattern stands for the strips p·w^k·s, and holds the values of the pieces that play cuts from them.
type pattern struct {
	*game
	p, w, s string
	values  map[piece]cgt.Game
}

// A piece is the strip with k units, less some squares at each end. An end that has lost any is flipped.
type piece struct{ left, k, right int }

func (g *game) pattern(p, w, s string) *pattern { return &pattern{g, p, w, s, map[piece]cgt.Game{}} }

func (f *pattern) strip(k int) string { return f.p + strings.Repeat(f.w, k) + f.s }

func (f *pattern) squares(k int) int { return len(f.p) + k*len(f.w) + len(f.s) }

func (f *pattern) letters(x piece) string {
	strip := f.strip(x.k)[x.left : f.squares(x.k)-x.right]
	if x.left > 0 {
		strip = flipFirst(strip)
	}
	if x.right > 0 {
		strip = flipLast(strip)
	}
	return strip
}

// reduced names the same piece with the least k: of the units that it lacks at an end, only the one next
// to it is counted.
func (f *pattern) reduced(x piece) piece {
	spare := min(x.k, max(x.left-len(f.p)-1, 0)/len(f.w))
	x.left, x.k = x.left-spare*len(f.w), x.k-spare
	spare = min(x.k, max(x.right-len(f.s)-1, 0)/len(f.w))
	x.right, x.k = x.right-spare*len(f.w), x.k-spare
	return x
}

// pieces yields every reduced piece with k from one number up to another, which is left out.
func (f *pattern) pieces(from, to int) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		for k := from; k < to; k++ {
			for left := range len(f.p) + len(f.w) + 1 {
				for right := range len(f.s) + len(f.w) + 1 {
					if !yield(piece{left, k, right}) {
						return
					}
				}
			}
		}
	}
}

// later returns the piece that lacks the same squares, and has more units.
func (x piece) later(units int) piece { return piece{x.left, x.k + units, x.right} }

// options returns the values of the two pieces that each move of a player leaves.
func (f *pattern) options(x piece, who player) (sums []cgt.Sum) {
	for i, letter := range []byte(f.letters(x)) {
		if at := x.left + i; letter == f.takes(who) {
			sums = append(sums, cgt.Sum{f.of(piece{x.left, x.k, f.squares(x.k) - at}), f.of(piece{at + 1, x.k, x.right})})
		}
	}
	return sums
}

// of returns the value of a piece, from its definition.
func (f *pattern) of(x piece) cgt.Game {
	if x.left+x.right >= f.squares(x.k) {
		return 0
	}
	x = f.reduced(x)
	value, known := f.values[x]
	if known {
		return value
	}
	if f.impartial {
		value = f.mex(f.options(x, alice))
	} else {
		value = f.FromSums(f.options(x, alice), f.options(x, bob))
	}
	f.values[x] = value
	return value
}

// whole returns the value of the strip with k units.
func (f *pattern) whole(k int) cgt.Game { return f.of(piece{k: k}) }

// mex returns the least nimber that is none of the sums.
func (g *game) mex(sums []cgt.Sum) cgt.Game {
	reached := make([]bool, len(sums)+1)
	for _, sum := range sums {
		if n := g.grundy(sum[0]) ^ g.grundy(sum[1]); n < len(reached) {
			reached[n] = true
		}
	}
	return g.Nimber(slices.Index(reached, false))
}

// grundy returns the Grundy value of a nimber.
func (g *game) grundy(value cgt.Game) int {
	n, _ := g.AsNimber(value)
	return n
}
