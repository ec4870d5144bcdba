package layers_test

import (
	"context"
	"fmt"
	"log"

	"negative/retro"
	"negative/retro/layers"
)

func Example() {
	ctx, shape := context.Background(), retro.RectangleShape(3, 3)
	plan, err := layers.NewPlan(ctx, layers.Job{Rules: retro.Partisan, Shapes: []retro.Shape{shape}}, 0)
	if err != nil {
		log.Fatal(err)
	}
	err = plan.Solve(ctx, layers.Options{From: shape.Squares()}, func(layer *layers.Layer) error {
		table, err := layer.Outcomes(shape)
		if err != nil {
			return err
		}
		fmt.Println("The second player wins", table.Census()[retro.P], "of the 512 boards.")
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: The second player wins 32 of the 512 boards.
}
