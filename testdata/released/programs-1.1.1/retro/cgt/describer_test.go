package cgt_test

import (
	"fmt"

	"negative/retro/cgt"
)

func ExampleDescriber() {
	s := cgt.NewStore(0)
	d := s.Describer(64 << 20)
	for _, text := range []string{"{2|1*}", "{3||2|1*}"} {
		g := s.MustParse(text)
		fmt.Println(d.String(g), d.Mean(g), d.Temperature(g), d.String(d.Reduced(g)))
	}
	// Output:
	// {2|1*} 3/2 1/2 {2|1}
	// {3||2|1*} 9/4 3/4 {3||2|1}
}
