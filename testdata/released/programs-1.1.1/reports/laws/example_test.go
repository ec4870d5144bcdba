package laws_test

import (
	"context"
	"fmt"
	"log"

	"negative/reports/laws"
	"negative/retro"
)

func ExampleReducer() {
	reducer, err := laws.NewReducer(context.Background(), retro.Impartial)
	if err != nil {
		log.Fatal(err)
	}
	reduction, err := reducer.Reduce(retro.MustParseBoard("AABBABAA"))
	if err != nil {
		log.Fatal(err)
	}
	for _, line := range reduction.Lines() {
		fmt.Println(line)
	}
	// Output:
	// = BBABAA  by AA·v = v
	// = BBAB    by AA·v = v, from the right
}
