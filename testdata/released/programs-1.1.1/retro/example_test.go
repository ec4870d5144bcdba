package retro_test

import (
	"fmt"

	"negative/retro"
)

func Example() {
	b := retro.MustParseBoard("AABB")
	m := retro.NewMinimax(retro.Partisan)
	fmt.Println(b, b.Number(), m.Outcome(b))
	for _, square := range m.WinningMoves(b, retro.Alice) {
		fmt.Println("Alice wins by moving to", b.Take(square))
	}
	// Output:
	// AABB 19 N
	// Alice wins by moving to -BBB
}
