// Package search solves one board from the top down: any shape, any sum, under any rules. The solver
// itself is [negative/internal/solver/search], and docs/method.md explains it.
package search

import (
	"context"

	"negative/internal/solver/search"
	"negative/retro"
	"negative/retro/cgt"
)

// ErrTooHard is wrapped by the error for a board that needs more memory or steps than allowed.
var ErrTooHard = search.ErrTooHard

// Options give a [Solver] a Store for its values, Tables to read before searching, a bound on its Memory
// in bytes, a bound on the Steps of one call, and the Workers that may share the search of a broad board.
// The zero value gives no tables, no bounds and one worker.
type Options = search.Options

// A Solver solves boards and remembers what it finds, so that related boards come cheaply. It stays
// usable after any error. It is not safe for concurrent use, but several may share a store and tables.
type Solver search.Solver

// New returns a solver.
func New(o Options) *Solver { return (*Solver)(search.New(o)) }

// Store returns the store that holds the solver's values.
func (s *Solver) Store() *cgt.Store { return (*search.Solver)(s).Store() }

// Outcome returns who wins a board. It reaches further than [Solver.Value].
func (s *Solver) Outcome(ctx context.Context, rules retro.Rules, b retro.Board) (retro.Outcome, error) {
	return (*search.Solver)(s).Outcome(ctx, rules, b)
}

// WinningMoves returns those of [retro.Board.Moves] with which a player wins.
func (s *Solver) WinningMoves(ctx context.Context, rules retro.Rules, b retro.Board, p retro.Player) ([]int, error) {
	return (*search.Solver)(s).WinningMoves(ctx, rules, b, p)
}

// Value returns the value of a board, with Alice as Left. Under impartial rules it is a nimber, and
// under rules without values it is an error.
func (s *Solver) Value(ctx context.Context, rules retro.Rules, b retro.Board) (cgt.Game, error) {
	return (*search.Solver)(s).Value(ctx, rules, b)
}
