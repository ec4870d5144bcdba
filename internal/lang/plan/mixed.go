package plan

import (
	"math"
	"slices"
	"sync"

	"negative/internal/lang/block"
	"negative/internal/lang/typed"
	"negative/internal/listing"
	"negative/internal/packed"
	"negative/internal/solver/small"
	"negative/retro"
)

// This file plans a size that has many shapes of x. Each of its cohorts has all those shapes, with one
// board for y and one value of n. Its cases are counted shape by shape, and a unit has only whole shapes.

// fewShapes is the most shapes of a size that are always compiled one by one.
const fewShapes = 8

// ShapeAt returns which of a mixed cohort's shapes the case at a place in its space has.
func (l Cohort) ShapeAt(place int64) int64 { return place % l.xStride / l.shapeStride }

// mayMix reports whether the cases of a size can go in mixed cohorts.
func (p *Planner) mayMix(b Range) bool {
	manyShapes := listing.Numerous(b.XOver.Family) && b.XOver.Count(b.X) > fewShapes
	inColumns := !slices.ContainsFunc(p.Results, func(n *typed.Node) bool { return !block.Columnar(n.Type) })
	return manyShapes && inColumns && b.X >= block.LeastMixed && b.X <= mostMixed && b.withoutX().Cases() <= fewCohorts
}

// mostMixed is the most squares of a mixed cohort's shapes, whose cases then fit in a chunk.
const mostMixed = 24

func (r Range) withoutX() Range {
	r.X, r.Choice = 0, Choice{}
	return r
}

// gatherSeconds is about what it takes to list, price and gather one shape's table, however fast that is solved.
const gatherSeconds = 8e-5

// mixedCohorts returns the cohorts of a size, without listing its shapes.
func (p *Planner) mixedCohorts(b Range) (cohorts []Cohort) {
	var layered sync.Map // retro.Rules → bool
	worth := func(key retro.TableKey) bool {
		if key.Shape != (retro.Shape{}) || (small.Game{Rules: key.Rules}).Seconds(b.X) < gatherSeconds {
			return false
		}
		known, ok := layered.Load(key.Rules)
		if !ok {
			known, _ = layered.LoadOrStore(key.Rules, !small.BeatsLayers(key.Rules, b.X, b.XOver.lister(b.X)))
		}
		return known.(bool)
	}
	rest := p.Space(b.withoutX())
	for i := range rest.perX() {
		_, y, n := rest.At(i)
		variables := block.Variables{X: packed.StripBoard(b.X, 0), Y: y, N: n}
		cohorts = append(cohorts, Cohort{
			Cohort: block.Cohort{Variables: variables, Mixed: true, Family: b.XOver.Family, Worth: worth},
			first:  i, shapeStride: rest.perX(),
		})
	}
	return cohorts
}

// mixed plans a size in mixed cohorts.
func (p *Planner) mixed(b Range) Plan {
	cases := math.Ldexp(b.XOver.Count(b.X), b.X)
	plan := Plan{cohorts: p.mixedCohorts(b)}
	plan.Grain = int64(len(plan.cohorts)) << b.X
	for _, l := range plan.cohorts {
		program := p.evaluator.Compile(l.Cohort, p.Given, p.Results)
		plan.Cases += cases
		plan.Scratch = max(plan.Scratch, program.Given.Scratch+program.Results.Scratch)
		for _, work := range []block.Work{program.Given, program.Results} {
			plan.Seconds += work.Seconds * cases
			for _, slow := range work.Slow {
				plan.oneByOneIn(b, slow.Node, surveySlow(slow), cases*slow.Times)
			}
			for _, key := range work.Reads {
				q := Query{Kind: key.Kind, Rules: key.Rules, Family: b.XOver.Family, Squares: b.X}
				if !plan.addListed(b, q) {
					plan.Families = append(plan.Families, q)
				}
			}
		}
	}
	return plan
}
