package absorb_test

import (
	"context"
	"fmt"
	"log"

	"negative/retro"
	"negative/retro/absorb"
	"negative/retro/cgt"
	"negative/retro/layers"
)

// Which strips of three squares are worth at least one move to Alice?
func ExampleAtLeastZero() {
	store := cgt.NewStore(0)
	job := absorb.Job{Store: store, Sums: []absorb.Sum{{Squares: 3, Plus: store.Integer(-1)}}}
	tables, err := absorb.AtLeastZero(context.Background(), job, layers.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for x := range uint64(8) {
		if tables[0].Has(x) {
			fmt.Println(retro.StripShape(3).Board(x))
		}
	}
	// Output:
	// AAB
	// BAA
}
