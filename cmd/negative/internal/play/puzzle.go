package play

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"negative/internal/solver/search"
	"negative/retro"
)

// lastPuzzle is the number of puzzles under each set of rules.
const lastPuzzle = 24

// A puzzle is a board on which Alice, moving first, has exactly one winning move.
type puzzle struct {
	Board  retro.Board `json:"board"`
	Number int         `json:"number"`
	Count  int         `json:"count"`
	Answer string      `json:"answer"`
}

// puzzleShape returns a strip and a block of 5 squares, then of 6, and so on. A block is as
// nearly square as it can be, with any gaps at the end of its last row.
func puzzleShape(number int) retro.Shape {
	squares := 5 + (number-1)/2
	if number%2 == 1 {
		return retro.StripShape(squares)
	}
	rows := int(math.Sqrt(float64(squares)))
	block := retro.RectangleShape(rows, (squares+rows-1)/rows).Board(0)
	for block.Squares() > squares {
		block = block.Take(block.Squares() - 1)
	}
	return block.Shape()
}

// findPuzzle tries the colourings of a puzzle's shape, in an order that is mixed but always the same,
// for one with a single winning move and too many others for a guess.
func findPuzzle(ctx context.Context, solver *search.Solver, rules retro.Rules, number int) (puzzle, error) {
	shape := puzzleShape(number)
	for _, colouring := range rand.New(rand.NewPCG(uint64(number), uint64(rules))).Perm(1 << shape.Squares()) {
		board := shape.Board(uint64(colouring))
		squares := slices.DeleteFunc(board.Moves(rules, retro.Alice), func(move int) bool { return move == retro.Pass })
		if len(squares) < shape.Squares()/2 {
			continue
		}
		winning, err := solver.WinningMoves(ctx, rules, board, retro.Alice)
		if err != nil {
			return puzzle{}, err
		}
		if len(winning) == 1 {
			answer := game{rules: rules, board: board}.name(winning[0])
			return puzzle{Board: board, Number: number, Count: lastPuzzle, Answer: answer}, nil
		}
	}
	return puzzle{}, fmt.Errorf("no board of shape %s is a puzzle under %s rules", shape, rules)
}
