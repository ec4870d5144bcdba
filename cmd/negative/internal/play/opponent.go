package play

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"negative/internal/solver/search"
	"negative/retro"
)

// isThin reports whether no square of a board has more than two neighbours.
func isThin(b retro.Board) bool {
	return !slices.ContainsFunc(b.Neighbours(), func(next []int) bool { return len(next) > 2 })
}

// choose finds a move within a time, and reports whether it is known to be best. It tries briefly first,
// since most positions of a game are easy, and ranking uses all the time that it is given.
func choose(ctx context.Context, solver *search.Solver, g game, limit time.Duration) (square int, isPerfect bool, err error) {
	glance := min(limit, strongTime) / 20
	for _, while := range []time.Duration{glance, limit - glance} {
		if square, isPerfect, err = chooseWithin(ctx, solver, g, while); isPerfect || err != nil {
			break
		}
	}
	return square, isPerfect, cmp.Or(ctx.Err(), err)
}

// chooseWithin ranks the moves, and then searches them in that order. It returns the first that is not found to lose
// or, if all are, the first.
func chooseWithin(ctx context.Context, solver *search.Solver, g game, while time.Duration) (int, bool, error) {
	brief, cancel := context.WithTimeout(ctx, while)
	defer cancel()
	moves := rank(brief, solver, g, min(while, strongTime)/5)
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

// rank returns the legal moves, the best first. It looks ahead for a while, but on strips it uses thermographs, which
// are better, if it has time for them.
func rank(ctx context.Context, solver *search.Solver, g game, while time.Duration) []int {
	brief, cancel := context.WithTimeout(ctx, while)
	defer cancel()
	if canEstimate(g.rules, g.board) {
		if moves, err := rankMoves(ctx, solver, g.rules, g.board, g.turn); err == nil {
			return moves
		}
	}
	return solver.Rank(brief, g.rules, g.board, g.turn)
}
