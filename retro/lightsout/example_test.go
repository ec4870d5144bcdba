package lightsout_test

import (
	"context"
	"fmt"

	"negative/retro"
	"negative/retro/lightsout"
)

func ExampleSolve() {
	s, _ := lightsout.Solve(context.Background(), retro.MustParseBoard("AAB"), nil)
	fmt.Println(s.Free, s.White)
	// Output: [0 1] [2 1 0 2]
}
