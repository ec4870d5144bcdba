package plan

import (
	"cmp"
	"math"

	"negative/internal/lang/block"
	"negative/internal/solver/absorb"
	"negative/internal/solver/layers"
	"negative/internal/solver/lightsout"
	"negative/internal/solver/values"
	"negative/retro"
)

// solvers says how each kind of table is found. One with no entry goes by layers, to any size.
var solvers = map[string]struct {
	seconds     func(retro.TableKey) float64 // on one core, by the solver's own estimate
	mostSquares int
	adds        bool // whether a board's entry follows from those of its parts, under rules that have values
	everyMove   bool // whether the top-down solver has to try them all
}{
	string(retro.Outcomes): {seconds: outcomesSeconds, adds: true},
	block.Sums:             {seconds: outcomesSeconds, adds: true},
	string(retro.Values):   {seconds: valuesSeconds, adds: true},
	string(retro.Grundy):   {seconds: valuesSeconds, adds: true},
	string(retro.Presses):  {seconds: pressesSeconds, adds: true, mostSquares: lightsout.MaxSquares},
	string(retro.Bidding):  {mostSquares: layers.MaxBidding, everyMove: true},
}

// adds reports whether the answer for a board follows from those for its parts.
func (q Query) adds() bool { return q.Rules.HasValues() && solvers[q.Kind].adds }

// pastTables reports whether its boards are too large for any table of its kind.
func (q Query) pastTables() bool {
	return q.Squares > cmp.Or(solvers[q.Kind].mostSquares, retro.MaxNumbered)
}

func layersSeconds(key retro.TableKey) float64 {
	return layers.Estimate(layers.Job{Kind: key.Kind, Rules: key.Rules, Shapes: []retro.Shape{key.Shape}}).Seconds
}

func outcomesSeconds(key retro.TableKey) float64 {
	if !absorb.Solves(key.Rules, key.Shape.Family()) {
		return layersSeconds(key)
	}
	return absorb.Estimate(absorb.Job{Rules: key.Rules, Shapes: []retro.Shape{key.Shape}}).Seconds
}

func valuesSeconds(key retro.TableKey) float64 {
	cost, err := values.Estimate(key.Rules, []retro.Shape{key.Shape})
	if err != nil {
		return math.Inf(1)
	}
	return cost.Seconds
}

func pressesSeconds(key retro.TableKey) float64 {
	return lightsout.Estimate(key.Shape).Seconds
}
