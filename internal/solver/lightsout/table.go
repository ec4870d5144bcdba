// Package lightsout solves the puzzle behind Negative. A press flips a square and its neighbours,
// and the goal is a board of all A. In the white-only puzzle, only a B may be pressed.
//
// [Table] gives the fewest presses for every colouring of a shape, and [Solve] gives shortest
// sequences for one board.
package lightsout

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"negative/internal/graph"
	"negative/internal/solver"
	"negative/internal/solver/kernel"
	"negative/retro"
)

// MaxSquares is the most squares that a puzzle can have.
const MaxSquares = 25

// A press is what pressing one square does to a colouring.
type press struct {
	square uint32 // the square's own bit
	flips  uint32 // that bit and its neighbours'
}

func pressesOf(shape retro.Shape) ([]press, error) {
	n := shape.Squares()
	if n > MaxSquares {
		return nil, fmt.Errorf("the limit for Lights Out is %d squares, and this shape has %d", MaxSquares, n)
	}
	presses := make([]press, n)
	for bit, neighbours := range graph.Of(shape.Neighbours()).Reversed() {
		presses[n-1-bit] = press{square: 1 << bit, flips: 1<<bit | uint32(neighbours)}
	}
	return presses, nil
}

// Estimate prices [Table].
func Estimate(shape retro.Shape) solver.Cost {
	squares := min(shape.Squares(), MaxSquares)
	boards := math.Ldexp(1, squares)
	const perPress = 2e-9 // seconds
	return solver.Cost{Positions: boards, Bytes: 2*boards + 3*max(boards/8, 8), Seconds: boards * float64(squares) * perPress}
}

// Table returns the fewest presses for every colouring of a shape.
func Table(ctx context.Context, shape retro.Shape) (*retro.PressTable, error) {
	presses, err := pressesOf(shape)
	if err != nil {
		return nil, err
	}
	var table retro.PressTable
	if table.Free, err = distances(ctx, presses, false); err != nil {
		return nil, err
	}
	if table.White, err = distances(ctx, presses, true); err != nil {
		return nil, err
	}
	return &table, nil
}

// distances searches backwards from the board of all A, breadth first. Each level is a set of
// colourings, one bit each, so that a press moves 64 boards at a time.
func distances(ctx context.Context, presses []press, whiteOnly bool) ([]uint8, error) {
	n := len(presses)
	fewest := slices.Repeat([]uint8{retro.Unsolvable}, 1<<n)
	level, next, seen := retro.NewBits(n), retro.NewBits(n), retro.NewBits(n)
	level.Set(0)
	for distance := uint8(0); record(fewest, distance, level, seen); distance++ {
		clear(next)
		for _, p := range presses {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			p.undo(next, level, whiteOnly)
		}
		level, next = next, level
	}
	return fewest, nil
}

// record drops from a level the boards that were seen before, gives the rest their distance, and
// reports whether there were any.
func record(fewest []uint8, distance uint8, level, seen retro.Bits) (found bool) {
	for i := range level {
		level[i] &^= seen[i]
		seen[i] |= level[i]
		for word := level[i]; word != 0; word &= word - 1 {
			fewest[i<<6|bits.TrailingZeros64(word)] = distance
			found = true
		}
	}
	return found
}

// black[b] marks the boards of a word whose colouring has bit b clear.
var black = kernel.LowHalves

// undo adds to before the boards from which the press leads into after. A square that was white
// when it was pressed is black afterwards.
func (p press) undo(before, after retro.Bits, whiteOnly bool) {
	keep, skip := ^uint64(0), 0
	if whiteOnly {
		if skip = int(p.square >> 6); skip == 0 {
			keep = black[bits.TrailingZeros32(p.square)]
		}
	}
	across := int(p.flips >> 6)
	for i, word := range after {
		if word &= keep; word == 0 || i&skip != 0 {
			continue
		}
		for within := p.flips & 63; within != 0; within &= within - 1 {
			b := bits.TrailingZeros32(within)
			shift := uint(1) << b & 63
			word = word&black[b]<<shift | word>>shift&black[b]
		}
		before[i^across] |= word
	}
}
