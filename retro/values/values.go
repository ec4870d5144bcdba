// Package values finds the value of every colouring of some shapes, of up to 32 squares each. The solver
// itself is [negative/internal/solver/values], and docs/method.md explains it.
package values

import (
	"context"

	"negative/internal/solver"
	"negative/internal/solver/values"
	"negative/retro"
	"negative/retro/cgt"
)

// A Table has a Shape, and its Values by colouring: canonical forms, or Grundy values.
type Table[V cgt.Game | uint8] = values.Table[V]

// Options give the number of Workers, and a function that is told of Progress. The zero Options use every core.
type Options = values.Options

// Partisan calls yield with the table of each shape, smallest first. It stops at the first error.
func Partisan(ctx context.Context, store *cgt.Store, shapes []retro.Shape, opts Options, yield func(*Table[cgt.Game]) error) error {
	return values.Partisan(ctx, store, shapes, opts, yield)
}

// Grundy is [Partisan] for impartial rules.
func Grundy(ctx context.Context, shapes []retro.Shape, opts Options, yield func(*Table[uint8]) error) error {
	return values.Grundy(ctx, shapes, opts, yield)
}

// Fill solves canonical shapes into tables: for their values under partisan rules, in the tables'
// store, or for their Grundy values under impartial rules.
func Fill(ctx context.Context, tables *retro.MemoryTables, rules retro.Rules, shapes []retro.Shape, opts Options) error {
	return values.Fill(ctx, tables, rules, shapes, opts)
}

// Estimate says beforehand what solving some shapes takes.
func Estimate(rules retro.Rules, shapes []retro.Shape) (solver.Cost, error) {
	return values.Estimate(rules, shapes)
}
