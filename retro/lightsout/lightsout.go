// Package lightsout solves the puzzle behind Negative. A press flips a square and its neighbours, and the
// goal is a board of all A. The solver itself is [negative/internal/solver/lightsout].
package lightsout

import (
	"context"

	"negative/internal/solver/lightsout"
	"negative/retro"
)

// A Solution has two shortest sequences of squares to press: Free, and White, in which only a B may be
// pressed. A sequence is nil if there is none, and empty if the board is solved already.
type Solution = lightsout.Solution

// Solve solves a board of up to 25 squares. The table may be nil; if it is not, it is that of the
// board's shape as it stands, without turning.
func Solve(ctx context.Context, b retro.Board, table *retro.PressTable) (Solution, error) {
	return lightsout.Solve(ctx, b, table)
}
