package eval

import (
	"context"
	"fmt"

	"negative/internal/packed"
	"negative/internal/solver/lightsout"
	"negative/retro"
)

var errPuzzle = fmt.Errorf("presses are known only for parts of at most %d squares", lightsout.MaxSquares)

// fewest holds the fewest presses that solve a board, with any squares and with white ones only.
// Each is negative if there is no such solution.
type fewest struct{ Free, White int }

// fewestPresses returns the fewest presses that solve a board, which add up over its parts.
func (r *reader) fewestPresses(b packed.Board) (sum fewest, err error) {
	const unsolvable = -1 << 20 // so that it stays negative in a sum
	add := func(sum *int, presses int, solvable bool) {
		if !solvable {
			presses = unsolvable
		}
		*sum = max(*sum+presses, unsolvable)
	}
	r.parts = b.Components(r.parts[:0])
	for _, part := range r.parts {
		if part.Squares() > lightsout.MaxSquares {
			return sum, errPuzzle
		}
		table, colouring, err := r.puzzles.find(part)
		if part.IsLoose() {
			turned := part.Unpack().Canonical()
			colouring = turned.Colouring()
			table, err = retro.Presses.Get(r.source.puzzles, retro.Partisan, turned.Shape())
		}
		if err != nil {
			return sum, err
		}
		if table != nil {
			add(&sum.Free, int(table.Free[colouring]), table.Free[colouring] != retro.Unsolvable)
			add(&sum.White, int(table.White[colouring]), table.White[colouring] != retro.Unsolvable)
			continue
		}
		solution, err := lightsout.Solve(r.ctx, part.Unpack(), nil)
		if err != nil {
			return sum, err
		}
		add(&sum.Free, len(solution.Free), solution.Free != nil)
		add(&sum.White, len(solution.White), solution.White != nil)
	}
	return sum, nil
}

// pressTable returns a shape's table, making it if it is small and there is room. It may be nil.
func (s *Source) pressTable(ctx context.Context, shape retro.Shape) (any, error) {
	const small = 20 // squares
	if table, err := retro.Presses.Get(s.tables, retro.Partisan, shape); table != nil || err != nil {
		return table, err
	}
	if shape.Squares() > small || s.puzzleRoom.Add(-2<<shape.Squares()) < 0 {
		return nil, nil
	}
	return lightsout.Table(ctx, shape)
}
