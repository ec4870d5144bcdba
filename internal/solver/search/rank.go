package search

import (
	"context"
	"slices"

	"negative/internal/solver/subsets"
	"negative/retro"
)

// Rank returns [retro.Board.Moves], the likeliest to win first, on any board. Under partisan rules it looks further
// and further ahead until its context ends or its steps run out, and that is not an error.
func (s *Solver) Rank(ctx context.Context, rules retro.Rules, b retro.Board, p retro.Player) []int {
	moves := b.Moves(rules, p)
	if len(moves) < 2 {
		return moves
	}
	squares, window := windowOf(b, moves[len(moves)/2-1])
	var ranked []int
	// It starts even if the context has ended, since the first order takes no search. After an error the moves keep their own.
	_ = s.run(context.WithoutCancel(ctx), method{rules, true}, func(r *searcher) {
		r.Context = ctx
		position, _ := r.findSubset(window, window, 0)
		abandon(r.onSubsets(func(budget subsets.Budget) error {
			ranked = r.subsets.Rank(budget, position, p)
			return nil
		}))
	})
	for i, square := range ranked {
		ranked[i] = squares[square]
	}
	unranked := slices.DeleteFunc(moves, func(move int) bool { return slices.Contains(ranked, move) })
	return append(ranked, unranked...)
}

// windowOf returns as many squares as a search on subsets can take, the nearest to one, and those as a board.
func windowOf(b retro.Board, centre int) (squares []int, window retro.Board) {
	neighbours, colours := b.Neighbours(), b.Colours()
	met := make([]bool, len(colours))
	meet := func(square int) {
		if !met[square] && len(squares) < subsets.MaxSquares {
			met[square] = true
			squares = append(squares, square)
		}
	}
	for i := range colours {
		from := len(squares)
		for meet((centre + i) % len(colours)); from < len(squares); from++ {
			for _, next := range neighbours[squares[from]] {
				meet(next)
			}
		}
	}
	slices.Sort(squares)
	for square := len(met) - 1; square >= 0; square-- {
		if !met[square] {
			b = b.Take(square)
			colours = slices.Delete(colours, square, square+1)
		}
	}
	return squares, b.Shape().Paint(colours)
}
