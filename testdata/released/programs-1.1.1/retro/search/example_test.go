package search_test

import (
	"context"
	"fmt"
	"log"

	"negative/retro"
	"negative/retro/search"
)

func Example() {
	ctx, board := context.Background(), retro.MustParseBoard("AABB")
	solver := search.New(search.Options{Memory: 1 << 30})

	value, err := solver.Value(ctx, retro.Partisan, board)
	if err != nil {
		log.Fatal(err)
	}
	winning, err := solver.WinningMoves(ctx, retro.Partisan, board, retro.Alice)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solver.Store().String(value), board.Take(winning[0]))
	// Output: * -BBB
}
