package values_test

import (
	"context"
	"fmt"

	"negative/retro"
	"negative/retro/cgt"
	"negative/retro/values"
)

func Example() {
	store := cgt.NewStore(1 << 30)
	shapes := []retro.Shape{retro.StripShape(3)}
	err := values.Partisan(context.Background(), store, shapes, values.Options{}, func(t *values.Table[cgt.Game]) error {
		for colouring, value := range t.Values {
			fmt.Println(t.Shape.Board(uint64(colouring)), store.String(value))
		}
		return nil
	})
	if err != nil {
		fmt.Println(err)
	}
	// Output:
	// AAA 0
	// AAB 1
	// ABA {0|-2}
	// ABB -1
	// BAA 1
	// BAB {2|0}
	// BBA -1
	// BBB 0
}
