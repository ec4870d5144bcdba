package lightsout

import (
	"context"
	"errors"
	"math/bits"

	"negative/retro"
)

// A Solution holds a shortest sequence of each kind, as squares in the order in which they are
// pressed. A sequence is nil if there is none, and empty if the board is solved already. Of the
// shortest sequences, it is the one that presses the lowest squares first.
type Solution struct {
	Free, White []int
}

var errWrongTable = errors.New("the table of presses is not that of the board's shape")

// Solve returns shortest sequences for a board. The table may be nil; if it is not, it is that of
// the board's shape as it stands, without turning.
func Solve(ctx context.Context, b retro.Board, table *retro.PressTable) (Solution, error) {
	presses, err := pressesOf(b.Shape())
	if err != nil {
		return Solution{}, err
	}
	colouring := uint32(b.Colouring())
	var s Solution
	if table != nil {
		if s.Free, err = descend(presses, colouring, table.Free, false); err == nil {
			s.White, err = descend(presses, colouring, table.White, true)
		}
		return s, err
	}
	if s.Free, err = shortest(ctx, presses, colouring, false); err == nil {
		s.White, err = shortest(ctx, presses, colouring, true)
	}
	return s, err
}

// descend follows a table of distances down to the solved board.
func descend(presses []press, colouring uint32, fewest []uint8, whiteOnly bool) ([]int, error) {
	if len(fewest) != 1<<len(presses) {
		return nil, errWrongTable
	}
	if fewest[colouring] == retro.Unsolvable {
		return nil, nil
	}
	sequence := []int{}
	for left := fewest[colouring]; left > 0; left-- {
		for square, p := range presses {
			if p.allowed(colouring, whiteOnly) && fewest[colouring^p.flips] == left-1 {
				sequence = append(sequence, square)
				colouring ^= p.flips
				break
			}
		}
	}
	if colouring != 0 {
		return nil, errWrongTable
	}
	return sequence, nil
}

func (p press) allowed(colouring uint32, whiteOnly bool) bool {
	return !whiteOnly || colouring&p.square != 0
}

// shortest searches to ever greater depths, and turns to a table for the rare board on which that
// takes longer.
func shortest(ctx context.Context, presses []press, colouring uint32, whiteOnly bool) ([]int, error) {
	needed, idle, solvable := eliminate(presses, colouring)
	if !solvable {
		return nil, nil
	}
	d := deepening{presses: presses, whiteOnly: whiteOnly, idle: idle, failed: map[uint32]int{}, effort: 1 << len(presses) / 2}
	for depth := 0; d.effort >= 0 && ctx.Err() == nil; depth++ {
		if sequence := make([]int, depth); d.fill(sequence, colouring, needed) {
			return sequence, nil
		}
	}
	fewest, err := distances(ctx, presses, whiteOnly)
	if err != nil {
		return nil, err
	}
	return descend(presses, colouring, fewest, whiteOnly)
}

// eliminate solves the free puzzle as linear equations modulo 2. It returns one set of squares
// whose presses solve the colouring, and every set whose presses change nothing.
func eliminate(presses []press, colouring uint32) (needed uint32, idle []uint32, solvable bool) {
	var basis [MaxSquares + 1]press // sets of squares, by the length of what they flip
	reduce := func(p press) press {
		for q := basis[bits.Len32(p.flips)]; q.flips != 0; q = basis[bits.Len32(p.flips)] {
			p = press{p.square ^ q.square, p.flips ^ q.flips}
		}
		return p
	}
	idle = []uint32{0}
	for _, p := range presses {
		if p = reduce(p); p.flips != 0 {
			basis[bits.Len32(p.flips)] = p
			continue
		}
		for _, set := range idle {
			idle = append(idle, set^p.square)
		}
	}
	rest := reduce(press{flips: colouring})
	return rest.square, idle, rest.flips == 0
}

// A deepening is a depth-first search that gives up wherever even free presses would be too many.
type deepening struct {
	presses   []press
	whiteOnly bool
	idle      []uint32
	failed    map[uint32]int // the greatest depth at which each colouring has failed
	effort    int            // what is left; the search fails once it is negative
}

// fill reports whether len(sequence) presses solve the colouring, and writes them. Pressing the
// squares of needed would solve the free puzzle.
func (d *deepening) fill(sequence []int, colouring, needed uint32) bool {
	depth := len(sequence)
	if depth == 0 {
		return colouring == 0
	}
	fewest := MaxSquares
	for _, set := range d.idle {
		fewest = min(fewest, bits.OnesCount32(needed^set))
	}
	if d.effort -= len(d.idle); d.effort < 0 || fewest > depth || d.failed[colouring] >= depth {
		return false
	}
	for square, p := range d.presses {
		if p.allowed(colouring, d.whiteOnly) && d.fill(sequence[1:], colouring^p.flips, needed^p.square) {
			sequence[0] = square
			return true
		}
	}
	d.failed[colouring] = depth
	return false
}
