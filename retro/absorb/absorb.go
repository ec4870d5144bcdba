// Package absorb compares every strip of some length with a value, much faster than [layers] could.
// The solver itself is [negative/internal/solver/absorb], and docs/method.md explains it.
package absorb

import (
	"context"

	"negative/internal/solver"
	"negative/internal/solver/absorb"
	inner "negative/internal/solver/layers"
	"negative/retro"
	"negative/retro/layers"
)

// A Job has Sums to solve, the Store that their values are in, and Rules under which boards have values.
type Job = absorb.Job

// A Sum stands for every strip of some Squares, each beside the game Plus.
type Sum = absorb.Sum

// Estimate prices a job in a moment, however large it is.
func Estimate(job Job) solver.Cost { return absorb.Estimate(job) }

// AtLeastZero returns, for each sum of a job, the strips x for which x + Plus ≥ 0.
func AtLeastZero(ctx context.Context, job Job, opts layers.Options) ([]retro.Bits, error) {
	return absorb.AtLeastZero(ctx, job, inner.Options{Workers: opts.Workers})
}
