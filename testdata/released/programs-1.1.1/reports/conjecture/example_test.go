package conjecture_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"negative/reports/conjecture"
)

func Example() {
	c, err := conjecture.Compile(conjecture.Spec{
		Given: `lowest(x) && wins_first(x)`,
		Claim: `wins_first(concat(x, "AB")) || wins_first(concat("AB", x))`,
	}, nil)
	if err != nil {
		log.Fatal(err)
	}
	units, err := c.Units(8)
	if err != nil {
		log.Fatal(err)
	}
	// Without tables every board is solved top down, which will do for small ones.
	tally, err := c.Check(context.Background(), nil, units, conjecture.Options{})
	if err != nil {
		log.Fatal(err)
	}
	verdict, err := c.Verdict(context.Background(), tally)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("It", verdict.Sentence())
	fmt.Println(verdict.Examples[0].Lines[0].Caption)
	// Output:
	// It is refuted by 3 of 160 boards tested up to 8 squares; the smallest is x = BABABB
	// Alice moves first on BABABBAB and loses.
}

func ExampleError() {
	_, err := conjecture.Compile(conjecture.Spec{Claim: `lowest(x) && wins_frist(x)`}, nil)
	if fault := new(conjecture.Error); errors.As(err, &fault) {
		fmt.Println(fault)
		fmt.Println(fault.Caret())
	}
	// Output:
	// claim, column 14: unknown function "wins_frist"; did you mean "wins_first"?
	// lowest(x) && wins_frist(x)
	//              ^
}
