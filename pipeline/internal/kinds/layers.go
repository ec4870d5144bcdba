package kinds

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"negative/internal/pack"
	"negative/internal/progress"
	"negative/internal/solver"
	"negative/internal/solver/kernel"
	"negative/internal/solver/layers"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// This file runs and prices the solvers that go layer by layer: internal/solver/layers and internal/solver/absorb.

func (j Job) layers() layers.Job {
	return layers.Job{Kind: j.Kind.Name, Rules: j.Rules, Shapes: j.Shapes}
}

// byLayers defines a kind whose tables are arrays that internal/solver/layers gives.
func byLayers[E pack.Element](table func(*layers.Layer, retro.Shape) ([]E, error), k *Kind) *Kind {
	k.Solve = func(ctx context.Context, run *SolverRun) error {
		return solveLayers(ctx, run, func(layer *layers.Layer) error {
			return run.Yield(solved(k, layer.Squares(), func(s retro.Shape) ([]E, error) { return table(layer, s) }, whole))
		})
	}
	k.Layered = func(j Job) solver.Cost { return layers.Estimate(j.layers()) }
	k.Read = readEach[E]
	k.Mappable = true
	return define(k)
}

// A layeredPlan is the plan of either solver, which yields layers of type L.
type layeredPlan[L any] interface {
	ID() string
	Cost() solver.Cost
	Squares() int
	Pieces(layer int) int
	Spent(layer int) int
	Solve(context.Context, layers.Options, func(L) error) error
	SolveShare(ctx context.Context, opts layers.Options, layer, task, tasks int) error
	Stored(ctx context.Context, opts layers.Options, layer int, yield func(L) error) error
}

// solveLayers does a run with the solver of internal/solver/layers.
func solveLayers(ctx context.Context, run *SolverRun, yield func(*layers.Layer) error) error {
	listing := run.Display.Start(fmt.Sprint("listing shapes for ", run), "layers", float64(run.Squares()+1))
	plan, err := layers.NewPlanWithProgress(ctx, run.layers(), run.Workers, func() { listing.Add(1) })
	listing.Hide()
	if err != nil {
		return err
	}
	return solvePlan(ctx, run, plan, yield)
}

// start shows the progress of a run.
func (run *SolverRun) start(positions float64) *progress.Task {
	code := "vector"
	if run.Portable || !kernel.Vectorised || run.Kind.Name == string(retro.Bidding) {
		code = "portable"
	}
	return run.Display.Start(fmt.Sprintf("%s (%s kernel)", run, code), "positions", positions)
}

// solvePlan does a run, or a cluster task's share of it, and yields the layers of its sizes.
func solvePlan[L any](ctx context.Context, run *SolverRun, plan layeredPlan[L], yield func(L) error) (err error) {
	cost, memory := plan.Cost(), max(run.Memory, 1)
	if run.Saved != nil {
		memory = min(memory, spillBudget(cost, run.Env))
	}
	task := run.start(cost.Positions)
	options := layers.Options{
		Workers: run.Workers, Memory: memory, SaveEvery: run.SaveEvery, From: run.Sizes[0], Portable: run.Portable,
		Progress: func(p layers.Progress) { task.SetShare(p.Done / p.Total) },
	}
	if run.Share != nil {
		defer task.Hide()
		return solveShare(ctx, run, plan, options, yield)
	}
	defer task.End(&err)
	if run.Saved == nil {
		return plan.Solve(ctx, options, yield)
	}

	saved := run.Saved(plan.ID(), run.SaveEvery)
	options.Store = saved
	if err = plan.Solve(ctx, options, yield); errors.Is(err, ErrLost) {
		run.Display.Logf("%v; solving these layers again", err)
		if err = saved.Clear(); err == nil {
			err = plan.Solve(ctx, options, yield)
		}
	}
	if err != nil {
		return errors.Join(err, saved.Flush())
	}
	return saved.Clear()
}

// solveShare does a cluster task's part of some layers. For each, it yields the finished layer below, and
// then solves the task's share of this one. The range may end one past the top layer, so as to yield that.
//
// A task may run again at any time: it does nothing once a later layer is whole, and leaves the
// layers that it needs for the tasks of a later step to delete.
func solveShare[L any](ctx context.Context, run *SolverRun, plan layeredPlan[L], options layers.Options, yield func(L) error) (err error) {
	saved, share := run.Saved(plan.ID(), 0), run.Share
	options.Store = saved
	first := max(share.First, firstLayer(plan, saved, run.Sizes[0]))
	for layer := first; layer <= min(share.Last, plan.Squares()+1) && err == nil; layer++ {
		if slices.Contains(run.Sizes, layer-1) {
			err = plan.Stored(ctx, options, layer-1, yield)
		}
		if err == nil && layer <= plan.Squares() {
			err = plan.SolveShare(ctx, options, layer, share.Task, share.Tasks)
		}
		if err == nil && plan.Spent(layer-2) > 0 && share.Task == 0 {
			err = saved.Drop(plan.Spent(layer - 2))
		}
	}
	return errors.Join(err, saved.Flush())
}

// firstLayer returns the layer at which a cluster takes up a plan: the one above the highest whole
// layer from which the tables of the lowest wanted size can still be made.
func firstLayer[L any](plan layeredPlan[L], store layers.Store, lowest int) int {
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

// spillBudget returns the memory for a solver that can spill. Such a solver fills all that it is given, so
// this keeps some back for the workers' threads and buffers, and for garbage.
func spillBudget(cost solver.Cost, env work.Env) int64 {
	const perWorker = 512 << 10
	memory := env.Memory - env.Memory/64 - perWorker*int64(env.Workers)
	return max(memory, int64(min(math.Ceil(cost.Bytes), 1<<62)))
}

// layeredCost prices a run by what its solver says. One that cannot spill to disk needs all of its memory.
func layeredCost(e solver.Cost, env work.Env, spills bool) Cost {
	const largeLayers = 5 // about how many layers of the largest size all the layers add up to
	budget := int64(math.MaxInt64)
	if spills {
		budget = spillBudget(e, env)
	}
	memory, spilled := e.Peak(budget)
	cost := Cost{Count: e.Positions, Unit: "positions", Memory: max(memory, e.Bytes), Scratch: spilled}
	cost.Seconds = e.Seconds/float64(env.Workers) + cost.Memory/freshMemoryRate + spilled*largeLayers/2/spillRate
	if spills && cost.Seconds > env.SaveEvery.Seconds() { // a long run saves layers, to resume from
		_, cost.Scratch = e.Peak(int64(min(e.Bytes, 1<<62)))
		saved := min(cost.Seconds/env.SaveEvery.Seconds(), largeLayers) // layers, each half of the scratch
		cost.Seconds += saved * (cost.Scratch - spilled) / 2 / DiskRate
	}
	return cost
}
