package kinds

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"negative/internal/pack"
	"negative/internal/solver/layers"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// This file runs and prices the solvers that go layer by layer: internal/solver/layers and internal/solver/absorb.

func (j Job) layers() layers.Job { return layers.JobFor(j.Kind.Name, j.Rules, j.Shapes) }

// byLayers defines a kind whose tables are arrays that internal/solver/layers gives.
func byLayers[E pack.Element](table func(*layers.Layer, retro.Shape) ([]E, error), k *Kind) *Kind {
	k.Solve = func(ctx context.Context, p *SolverRun) error {
		return solveLayers(ctx, p, func(layer *layers.Layer) error {
			return p.Yield(solved(k, layer.Squares(), func(s retro.Shape) ([]E, error) { return table(layer, s) }, whole))
		})
	}
	k.Layered = func(j Job) retro.Cost { return layers.Estimate(j.layers()) }
	k.Read, k.Mappable = func(s Section) (any, error) { return read[E](s, s.colourings()) }, true
	return define(k)
}

// A layeredPlan is the plan of either solver, which yields layers of type L.
type layeredPlan[L any] interface {
	ID() string
	Squares() int
	Pieces(layer int) int
	Spent(layer int) int
	Solve(context.Context, layers.Options, func(L) error) error
	SolveShare(ctx context.Context, opts layers.Options, layer, task, tasks int) error
	Stored(ctx context.Context, opts layers.Options, layer int, yield func(L) error) error
}

// solveLayers runs a pass on internal/solver/layers.
func solveLayers(ctx context.Context, p *SolverRun, yield func(*layers.Layer) error) error {
	listing := p.Display.Start(fmt.Sprint("listing shapes for ", p), "layers", float64(p.Squares()+1))
	plan, err := layers.NewPlanWithProgress(ctx, p.layers(), p.Workers, func() { listing.Add(1) })
	if listing.Hide(); err != nil {
		return err
	}
	return solvePlan(ctx, p, plan, plan.Cost().Positions, yield)
}

// solvePlan runs a pass, or a cluster task's step of it, and yields the layers of its sizes.
func solvePlan[L any](ctx context.Context, p *SolverRun, plan layeredPlan[L], positions float64, yield func(L) error) (err error) {
	kernel := "vector"
	if p.Portable || !layers.Vectorised() || p.layers().Play == layers.Bidding {
		kernel = "portable"
	}
	task := p.Display.Start(fmt.Sprintf("%s (%s kernel)", p, kernel), "positions", positions)
	options := layers.Options{
		Workers: p.Workers, Memory: max(p.Memory, 1), SaveEvery: p.SaveEvery, From: p.Sizes[0], Portable: p.Portable,
		Progress: func(p layers.Progress) { task.SetShare(p.Done / p.Total) },
	}
	if p.Share != nil {
		defer task.Hide()
		return solveStep(ctx, p, plan, options, yield)
	}
	defer func() { task.End(err) }()
	if p.Saved == nil {
		return plan.Solve(ctx, options, yield)
	}

	saved := p.Saved(plan.ID(), p.SaveEvery)
	options.Store = saved
	if err = plan.Solve(ctx, options, yield); errors.Is(err, ErrLost) {
		p.Display.Logf("%v; solving these layers again", err)
		if err = saved.Clear(); err == nil {
			err = plan.Solve(ctx, options, yield)
		}
	}
	if err != nil {
		return errors.Join(err, saved.Flush())
	}
	return saved.Clear()
}

// solveStep yields the layer below each of a step's layers, and then solves the task's share of that
// layer. The layer past the job's top is nothing to solve.
//
// A task may run again at any time: it does nothing once a later layer is whole, and leaves the
// layers that it needs for the tasks of a later step to delete.
func solveStep[L any](ctx context.Context, p *SolverRun, plan layeredPlan[L], options layers.Options, yield func(L) error) (err error) {
	saved, step := p.Saved(plan.ID(), 0), p.Share
	options.Store = saved
	for layer := max(step.First, firstStep(plan, saved, p.Sizes[0])); layer <= min(step.Last, plan.Squares()+1) && err == nil; layer++ {
		if slices.Contains(p.Sizes, layer-1) {
			err = plan.Stored(ctx, options, layer-1, yield)
		}
		if err == nil && layer <= plan.Squares() {
			err = plan.SolveShare(ctx, options, layer, step.Task, step.Tasks)
		}
		if err == nil && plan.Spent(layer-2) > 0 && step.Task == 0 {
			err = saved.Drop(plan.Spent(layer - 2))
		}
	}
	return errors.Join(err, saved.Flush())
}

// firstStep returns the layer at which a cluster takes up a plan: the one above the highest whole
// layer from which the tables of the lowest wanted size can still be made.
func firstStep[L any](plan layeredPlan[L], store layers.Store, lowest int) int {
	whole := func(layer int) bool {
		for i := range plan.Pieces(layer) {
			if !store.Has(layers.Piece{Layer: layer, Index: i}) {
				return false
			}
		}
		return true
	}
	for layer := lowest; layer >= 1; layer-- {
		if whole(layer) && (layer < lowest || whole(layer-1)) { // winning moves need the layer below
			return layer + 1
		}
	}
	return 1
}

// layeredCost prices a pass by what its solver says. One that cannot spill to disk needs all of its memory.
func layeredCost(e retro.Cost, env work.Env, spills bool) Cost {
	const largeLayers = 5 // about how many layers of the largest size all the layers add up to
	budget := int64(math.MaxInt64)
	if spills {
		budget = int64(min(max(float64(env.Memory), e.Bytes), 1<<62))
	}
	memory, spilled := e.Peak(budget)
	cost := Cost{Count: e.Positions, Unit: "positions", Memory: max(memory, e.Bytes), Scratch: spilled}
	cost.Seconds = e.Seconds/float64(env.Workers) + cost.Memory/freshMemoryRate + spilled*largeLayers/2/spillRate
	if spills && cost.Seconds > env.SaveEvery.Seconds() { // a long pass saves layers, to resume from
		_, cost.Scratch = e.Peak(int64(min(e.Bytes, 1<<62)))
		saved := min(cost.Seconds/env.SaveEvery.Seconds(), largeLayers) // layers, each half of the scratch
		cost.Seconds += saved * (cost.Scratch - spilled) / 2 / DiskRate
	}
	return cost
}
