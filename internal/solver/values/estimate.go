package values

import (
	"context"
	"math"
	"math/bits"

	"negative/internal/graph"
	"negative/internal/solver"
	"negative/retro"
	"negative/retro/cgt"
)

// The model of cost, fitted to strips, rings and rectangles of 16 to 24 squares.
const (
	baseBytes    = 12 << 20
	nodeBytes    = 256
	storeGarbage = 0.5 // what a growing store leaves to the collector, for each byte that it keeps

	// For each Grundy value. The parts of a path line up with the rows of vector code.
	grundySeconds     = 20e-9
	pathGrundySeconds = 3e-9

	// A graph's positions each cost formSeconds at its kind's pivot, and a fifth more with each square.
	formSeconds = 0.6e-6
	formGrowth  = 1.2

	// Positions double with each square, so the largest graphs have nearly all of them.
	pricedNodes = 8000
)

// colouringCost returns the bytes that each colouring of a graph adds to a store, and its seconds.
func colouringCost(rules retro.Rules, g graph.Graph) (bytes, seconds float64) {
	thin := g.Degree() <= 2
	path := thin && bits.OnesCount64(g[0]) < 2 // which is numbered from one end
	bytes, pivot := 6.0, 12
	switch {
	case rules.Impartial() && path:
		return 0, pathGrundySeconds
	case rules.Impartial():
		return 0, grundySeconds
	case path:
		bytes, pivot = 3.2, 20
	case thin: // a cycle has the most symmetry
		bytes, pivot = 1, 20
	}
	return bytes, formSeconds * math.Pow(formGrowth, float64(len(g)-pivot))
}

// Estimate prices the shapes quickly, without solving them. It supposes that the caller keeps no
// table but the last. Rules without values are an error, and so is a shape past 32 squares.
func Estimate(rules retro.Rules, shapes []retro.Shape) (solver.Cost, error) {
	if !rules.HasValues() {
		return solver.Cost{}, noValues(rules)
	}
	p, err := newPlan[cgt.Game](shapes)
	if err != nil {
		return solver.Cost{}, err
	}
	p.complete(context.Background(), pricedNodes)

	cost := solver.Cost{Positions: float64(p.positions())}
	copied := 0.0 // a strip shares the table of its graph, and any other shape has one of its own
	for _, shape := range shapes {
		if size := math.Exp2(float64(shape.Squares())); size > copied && shape.Family() != retro.Strip {
			copied = size
		}
	}
	for squares, layer := range p.layers {
		for _, n := range layer {
			bytes, seconds := colouringCost(rules, n.graph())
			cost.StoreBytes += math.Ldexp(bytes, squares)
			cost.Seconds += math.Ldexp(seconds, squares)
		}
	}
	valueBytes := 4.0
	if rules.Impartial() {
		valueBytes = 1
	}
	cost.Bytes = baseBytes + nodeBytes*float64(len(p.nodes)) + valueBytes*(cost.Positions+copied) + (1+storeGarbage)*cost.StoreBytes
	return cost, nil
}
