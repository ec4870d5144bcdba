package search

import (
	"errors"
	"slices"

	"negative/internal/solver/subsets"
	"negative/retro"
	"negative/retro/cgt"
)

// A broad board seldom falls apart until late, so naming its parts costs more than it saves. It goes to
// the search on sets of squares instead.

// fewestForSubsets is the size of the smallest part for which a board does.
const fewestForSubsets = 13

// positionsPerStep makes a step there take about as long as a step among parts.
const positionsPerStep = 2

// isBroad reports whether the largest of some parts is one for the search on subsets.
func (s *searcher) isBroad(list []part) bool {
	if len(list) == 0 {
		return false
	}
	largest := slices.MaxFunc(list, func(p, q part) int { return s.catalogue.squares(p) - s.catalogue.squares(q) })
	return s.catalogue.squares(largest) >= fewestForSubsets && !s.catalogue.thin(largest) && !s.settled(largest)
}

// findSubset returns a board, beside a game, as a position of s.subsets. Only the latest such search is kept. If
// that does not hold the board, the next is made for an origin that the board comes from, so as to hold its siblings.
func (s *searcher) findSubset(b, origin retro.Board, beside cgt.Game) (p subsets.Position, ok bool) {
	if b.Squares() > subsets.MaxSquares {
		return p, false
	}
	if s.subsets != nil {
		if p, ok = s.subsets.Find(b, s.store, beside); ok {
			return p, true
		}
	}
	if origin.Squares() > subsets.MaxSquares {
		origin = b
	}
	s.subsets = subsets.New(s.rules, origin)
	return s.subsets.Find(b, s.store, beside)
}

// onSubsets gives s.subsets the memory and the steps that are left, for one call.
func (s *searcher) onSubsets(call func(subsets.Budget) error) error {
	s.bytes -= s.subsetsBytes
	budget := subsets.Budget{Workers: s.workers, Strict: s.strict, Spend: func(positions int64) error {
		s.taken += (positions + positionsPerStep - 1) / positionsPerStep
		return s.check()
	}}
	if s.memory > 0 {
		// Some is left for the parts that later calls name, and for the search under the rules after a pass.
		budget.Memory = max((s.memory-s.bytes)/8*7, 1)
	}
	err := call(budget)
	s.subsetsBytes = s.subsets.Bytes()
	s.bytes += s.subsetsBytes
	if errors.Is(err, subsets.ErrFull) {
		return ErrMemory
	}
	return err
}

func (s *searcher) subsetWins(p subsets.Position, mover retro.Player) (wins bool) {
	abandon(s.onSubsets(func(budget subsets.Budget) (err error) {
		wins, err = s.subsets.Wins(budget, p, mover)
		return err
	}))
	return wins
}
