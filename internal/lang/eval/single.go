package eval

import (
	"negative/internal/graph"
	"negative/internal/packed"
	"negative/internal/solver/small"
	"negative/retro"
)

// A singleSolver finds who wins a small board of a listed shape. In a range that lists its boards, those have too
// little in common to repay the top-down solver's setting up.
type singleSolver struct {
	small.Single
	shape *packed.Shape // whose edges it has
	edges [small.MaxSquares]uint64
}

// SolveSingly lets the machines that are made afterwards use a [singleSolver].
func (s *Source) SolveSingly() { s.singly = true }

// winsFirst reports whether a player wins a board moving first, and whether it could tell. The solver may be nil.
func (s *singleSolver) winsFirst(b packed.Board, rules retro.Rules, mover retro.Player) (wins, solved bool) {
	shape, colouring, listed := b.AsListed()
	if s == nil || !listed || !small.SolvesSingly(rules, b.Squares()) {
		return false, false
	}
	g := graph.Graph(s.edges[:b.Squares()])
	if shape != s.shape {
		packed.Edges(shape.Shape, g)
		s.shape = shape
	}
	return s.WinsFirst(g, colouring, rules, mover), true
}
