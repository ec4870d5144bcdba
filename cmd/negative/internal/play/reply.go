package play

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"negative/internal/solver/search"
	"negative/internal/usertext"
)

// An opponent says how long the computer tries to solve a position, before it settles for the best move so far.
type opponent string

const (
	strong  opponent = "strong"  // for strongTime
	perfect opponent = "perfect" // for as long as any search may take
)

const strongTime = 2 * time.Second

func readOpponent(name string) (opponent, error) {
	switch opponent(strings.ToLower(name)) {
	case "", strong:
		return strong, nil
	case perfect:
		return perfect, nil
	}
	return "", fmt.Errorf("unknown opponent %q; the choices are %s, %s", usertext.Clip(name), perfect, strong)
}

// limit returns how long the opponent thinks, given the longest that a search may take.
func (o opponent) limit(longest time.Duration) time.Duration {
	if o == perfect {
		return longest
	}
	return min(strongTime, longest)
}

// A reply is the computer's move.
type reply struct {
	Square  string `json:"square"`
	Perfect bool   `json:"perfect"` // whether the move is known to win, or all are known to lose
}

// chooseReply finds a move within a time. In a game that is known to be lost, it spends what is left
// of the time on finding the move that is hardest to answer.
func chooseReply(ctx context.Context, solver *search.Solver, g game, limit time.Duration) (reply, error) {
	if len(g.legal()) == 0 {
		return reply{}, errors.New("the game is over")
	}
	rest, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	square, isPerfect, err := choose(ctx, solver, g, limit)
	if err != nil {
		return reply{}, err
	}
	if isPerfect {
		if lost, err := g.after(square).moverWins(rest, solver); err == nil && lost {
			square = hardestMove(rest, solver, g, square)
		}
	}
	return reply{Square: g.name(square), Perfect: isPerfect}, nil
}

// hardestMove returns the move that is hardest to answer. If the search fails, it returns the hardest so far,
// which at first is the one given.
func hardestMove(ctx context.Context, solver *search.Solver, g game, hardest int) int {
	var best answers
	for _, square := range g.legal() {
		left := g.after(square)
		moves := left.legal()
		a := answers{all: len(moves)}
		for ; len(moves) > 0 && a.harder(best); moves = moves[1:] { // counting on can only make it easier
			fails, err := left.after(moves[0]).moverWins(ctx, solver)
			if err != nil {
				return hardest
			}
			if !fails {
				a.winning++
			}
		}
		if a.harder(best) {
			hardest, best = square, a
		}
	}
	return hardest
}

// answers counts the opponent's moves after a losing move.
type answers struct{ winning, all int }

// harder reports whether a smaller share of a's answers win than of b's or, if the shares are the
// same, whether a has more to choose from. To have no move at all is the easiest way to win.
func (a answers) harder(b answers) bool {
	if x, y := a.winning*b.all, b.winning*a.all; x != y {
		return x < y
	}
	return a.all > b.all
}
