package cgt_test

import (
	"errors"
	"fmt"
	"math"

	"negative/retro/cgt"
)

func Example() {
	s := cgt.NewStore(1 << 30)
	g := s.Add(s.MustParse("{3||2|1}"), s.Nimber(1))
	fmt.Println(s.String(g), s.Outcome(g), s.Mean(g), s.Temperature(g))
	fmt.Println(s.Compare(g, s.Integer(2)), s.String(s.Reduced(g)))
	// Output:
	// {3*||2*|1*} L 9/4 3/4
	// <> {3||2|1}
}

func ExampleStore_Thermograph() {
	s := cgt.NewStore(0)
	t := s.Thermograph(s.MustParse("{3||2|1}"))
	fmt.Println(t.Left)
	fmt.Println(t.Right)
	// Output:
	// [{-1 4} {3/4 9/4}]
	// [{-1 2} {1/2 2} {3/4 9/4}]
}

func ExampleTry() {
	s := cgt.NewStore(0)
	err := cgt.Try(func() { s.Add(s.Integer(math.MaxInt64), s.Integer(1)) })
	fmt.Println(errors.Is(err, cgt.ErrOverflow))
	// Output: true
}
