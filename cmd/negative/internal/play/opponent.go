package play

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"negative/internal/solver/search"
	"negative/internal/usertext"
	"negative/retro"
)

// An opponent is a way for the computer to play.
type opponent string

const (
	perfect opponent = "perfect" // it solves the board, or fails to move
	strong  opponent = "strong"  // it estimates what it cannot solve at once
)

const (
	// maxPerfect is the most squares of a board that gets the perfect opponent when either could play it.
	maxPerfect = 50
	// strongSearch is how long the strong opponent looks for a sure win.
	strongSearch = 400 * time.Millisecond
)

// readOpponent returns the opponent of a name, or the one that suits the board if there is no name. A game
// that the strong one cannot play gets the perfect one.
func readOpponent(name string, rules retro.Rules, b retro.Board) (opponent, error) {
	switch named := opponent(strings.ToLower(name)); {
	case named != "" && named != perfect && named != strong:
		return "", fmt.Errorf("unknown opponent %q; the choices are %s, %s", usertext.Clip(name), perfect, strong)
	case canEstimate(rules, b) && (named == strong || named == "" && b.Squares() > maxPerfect):
		return strong, nil
	}
	return perfect, nil
}

// strongMove searches the moves in the order of their estimates, for a while. It returns the first
// that is not found to lose or, if all are, the first.
func strongMove(ctx context.Context, solver *search.Solver, g game, while time.Duration) (int, error) {
	moves, err := rankMoves(ctx, solver, g.rules, g.board, g.turn)
	if err != nil {
		return 0, err
	}
	brief, cancel := context.WithTimeout(ctx, while)
	defer cancel()
	for _, square := range moves {
		beaten, err := g.after(square).moverWins(brief, solver)
		if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, search.ErrTooHard) {
			return square, nil
		} else if err != nil || !beaten {
			return square, err
		}
	}
	return moves[0], nil
}
