package play

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"negative/internal/lists"
	"negative/internal/solver/search"
	"negative/retro"
)

const (
	// maxSolved is the most squares in a component, other than a thin one, that is worth a search.
	maxSolved = 30
	// maxValueLength is the most characters of a value that the page is given.
	maxValueLength = 100
)

// checkSolvable refuses at once a board that would only use up its time.
func checkSolvable(b retro.Board) error {
	for _, part := range b.Components() {
		if part.Squares() > maxSolved && !isThin(part) {
			return fmt.Errorf("this board is too large to solve: it has %d connected squares and the limit is %d, "+
				"but two people can play it", part.Squares(), maxSolved)
		}
	}
	return nil
}

// isThin reports whether no square of a board has more than two neighbours.
func isThin(b retro.Board) bool {
	return !slices.ContainsFunc(b.Neighbours(), func(next []int) bool { return len(next) > 2 })
}

// A reply is the computer's move.
type reply struct {
	Square string `json:"square"`
}

// chooseReply makes the first move that wins or, if none does, the one that is hardest to answer.
func chooseReply(ctx context.Context, solver *search.Solver, g game) (reply, error) {
	legal := g.legal()
	if len(legal) == 0 {
		return reply{}, errors.New("the game is over")
	}
	if g.opponent == strong {
		square, err := strongMove(ctx, solver, g, strongSearch)
		return reply{g.name(square)}, err
	}
	for _, square := range legal {
		if beaten, err := g.after(square).moverWins(ctx, solver); err != nil || !beaten {
			return reply{g.name(square)}, err
		}
	}
	square, err := hardestMove(ctx, solver, g)
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, search.ErrTooHard) {
		err = nil // every move loses, so the hardest found so far is still perfect play
	}
	return reply{g.name(square)}, err
}

// hardestMove returns the move that is hardest to answer or, with an error, the hardest so far.
func hardestMove(ctx context.Context, solver *search.Solver, g game) (int, error) {
	legal := g.legal()
	hardest, best := legal[0], answers{}
	for _, square := range legal {
		left := g.after(square)
		moves := left.legal()
		a := answers{all: len(moves)}
		for ; len(moves) > 0 && a.harder(best); moves = moves[1:] { // counting on can only make it easier
			fails, err := left.after(moves[0]).moverWins(ctx, solver)
			if err != nil {
				return hardest, err
			}
			if !fails {
				a.winning++
			}
		}
		if a.harder(best) {
			hardest, best = square, a
		}
	}
	return hardest, nil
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

// A verdict says who wins a position, and by which moves the player to move does.
type verdict struct {
	Outcome retro.Outcome `json:"outcome"`
	Winning []string      `json:"winning"`
}

func findVerdict(ctx context.Context, solver *search.Solver, g game) (verdict, error) {
	winning, err := solver.WinningMoves(ctx, g.rules, g.board, g.turn)
	if err != nil {
		return verdict{}, err
	}
	outcome, err := solver.Outcome(ctx, g.rules, g.board)
	return verdict{Outcome: outcome, Winning: g.names(winning...)}, err
}

// values are those of a position, of what each move leaves, and of each component.
type values struct {
	Value      string            `json:"value"`
	Moves      map[string]string `json:"moves"`
	Components []component       `json:"components"`
}

type component struct {
	Board retro.Board `json:"board"`
	Value string      `json:"value"`
}

func findValues(ctx context.Context, solver *search.Solver, g game) (values, error) {
	var failure error
	valueOf := func(b retro.Board) string {
		if failure != nil {
			return ""
		}
		value, err := solver.Value(ctx, g.rules, b)
		if err != nil {
			failure = err
			return ""
		}
		return solver.Store().Brief(value, maxValueLength)
	}
	v := values{Value: valueOf(g.board), Moves: map[string]string{}}
	for _, square := range g.legal() {
		v.Moves[g.name(square)] = valueOf(g.board.Take(square))
	}
	v.Components = lists.Map(g.board.Components(), func(part retro.Board) component { return component{Board: part, Value: valueOf(part)} })
	return v, failure
}
