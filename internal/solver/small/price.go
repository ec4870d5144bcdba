package small

import (
	"math"

	"negative/internal/solver/layers"
	"negative/retro"
)

// Bytes returns the memory of a table, for graphs of some size.
func (g Game) Bytes(squares int) float64 {
	const lineBytes = 1 << inner / 8
	lines := math.Ldexp(math.Pow(3, float64(max(squares-inner, 0))), min(squares, inner)+g.Beside.Squares())
	if pass, ok := g.Rules.Pass(); ok {
		g.Rules = pass.To
		return lines*lineBytes + g.Bytes(squares)
	}
	return lines * lineBytes
}

// Seconds returns about how long one graph of some size takes.
func (g Game) Seconds(squares int) float64 {
	const startSeconds, byteSeconds = 1e-7, 7e-12 // the second is for each square
	return startSeconds + g.Bytes(squares)*float64(squares)*byteSeconds
}

// BeatsLayers reports whether some shapes of one size are solved sooner each by itself than by layers. It may
// call a function that lists them. That is nil for all the shapes of a family, which share nearly all their subgraphs.
func BeatsLayers(rules retro.Rules, squares int, shapes func() []retro.Shape) bool {
	const namingSeconds = 1.5e-6 // that the layers take to name what one move leaves
	seconds := Game{Rules: rules}.Seconds(squares)
	switch {
	case squares > MaxSquares:
		return false
	case seconds <= float64(squares)*namingSeconds:
		return true
	case shapes == nil:
		return false
	}
	all := shapes()
	const freshByteSeconds = 1e-9 // to touch the table for the first time
	const slightSeconds = 0.2     // about what it takes to price the layers
	const slightBytes = 2 << 20
	bytes := Game{Rules: rules}.Bytes(squares)
	seconds = seconds*float64(len(all)) + bytes*freshByteSeconds
	isSlight := seconds < slightSeconds && bytes < slightBytes
	return isSlight || seconds < layers.Estimate(layers.Job{Rules: rules, Shapes: all}).Seconds
}
