// Package layers finds who wins every colouring of a set of shapes, by backward induction.
//
// Layer k holds the shapes of k squares that play can reach, and follows from layer k-1 alone. This
// package solves in memory; [negative/pipeline.Run] also spills to disk and resumes. The solver itself
// is [negative/internal/solver/layers], and docs/method.md explains it.
package layers

import (
	"context"

	"negative/internal/solver"
	"negative/internal/solver/layers"
	"negative/retro"
)

// A Job says what to solve.
type Job struct {
	Rules  retro.Rules
	Shapes []retro.Shape // of any sizes, in any order
}

// Options say how to solve. None of them changes a result.
type Options struct {
	Workers int // 0 for every core
	From    int // the first layer to yield
}

// Estimate prices a job in a fraction of a second, however large it is.
func Estimate(job Job) solver.Cost {
	return layers.Estimate(layers.Job{Rules: job.Rules, Shapes: job.Shapes})
}

// A Plan lists every shape that play can reach from those of a job. It is safe for concurrent use.
type Plan layers.Plan

// NewPlan plans a job, on every core if workers is 0. Ask [Estimate] first whether it will fit in memory.
func NewPlan(ctx context.Context, job Job, workers int) (*Plan, error) {
	plan, err := layers.NewPlan(ctx, layers.Job{Rules: job.Rules, Shapes: job.Shapes}, workers)
	return (*Plan)(plan), err
}

// Solve solves the layers in turn, and yields each from Options.From (and at least 1) upwards. A
// layer can be read only until yield returns; what was read from it is the caller's to keep.
func (p *Plan) Solve(ctx context.Context, opts Options, yield func(*Layer) error) error {
	options := layers.Options{Workers: opts.Workers, From: opts.From}
	return (*layers.Plan)(p).Solve(ctx, options, func(l *layers.Layer) error { return yield((*Layer)(l)) })
}

// A Layer answers for the shapes of one size. It is safe for concurrent use.
type Layer layers.Layer

// Squares returns the size of the layer's shapes.
func (l *Layer) Squares() int { return (*layers.Layer)(l).Squares() }

// Outcomes returns the outcome of every colouring of a shape that the layer holds.
func (l *Layer) Outcomes(shape retro.Shape) (*retro.OutcomeTable, error) {
	return (*layers.Layer)(l).Outcomes(shape)
}
