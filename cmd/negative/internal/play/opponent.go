package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"negative/internal/solver/search"
	"negative/retro"
)

// maxUnranked is the most squares of a board whose moves are searched without being ranked first.
const maxUnranked = 40

// isThin reports whether no square of a board has more than two neighbours.
func isThin(b retro.Board) bool {
	return !slices.ContainsFunc(b.Neighbours(), func(next []int) bool { return len(next) > 2 })
}

// choose searches the moves for a while. It returns the first that is not found to lose or, if all are, the first.
// It also reports whether that move is known to be best.
func choose(ctx context.Context, solver *search.Solver, g game, limit time.Duration) (int, bool, error) {
	brief, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	moves := g.legal()
	if canEstimate(g.rules, g.board) && g.board.Squares() > maxUnranked {
		var err error
		if moves, err = rankMoves(ctx, solver, g.rules, g.board, g.turn); err != nil {
			return 0, false, err
		}
	}
	for _, square := range moves {
		beaten, err := g.after(square).moverWins(brief, solver)
		if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, search.ErrTooHard) {
			return square, false, nil
		} else if err != nil || !beaten {
			return square, true, err
		}
	}
	return moves[0], true, nil
}
