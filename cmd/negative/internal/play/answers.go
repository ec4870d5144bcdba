package play

import (
	"context"

	"negative/internal/lists"
	"negative/internal/solver/search"
	"negative/retro"
)

// maxValueLength is the most characters of a value that the page is given.
const maxValueLength = 100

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
