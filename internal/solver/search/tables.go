package search

import (
	"negative/retro"
	"negative/retro/cgt"
)

// mayHold reports whether there are tables, and a board is not larger than any table can be.
func (s *searcher) mayHold(squares int) bool { return s.tables != nil && squares <= 48 }

// lookUpOutcome reads a board's outcome from the solved tables.
func (s *searcher) lookUpOutcome(b retro.Board) (_ retro.Outcome, held bool) {
	if !s.mayHold(b.Squares()) {
		return 0, false
	}
	b = b.Canonical()
	table, err := retro.Outcomes.Get(s.tables, s.rules, b.Shape())
	abandon(err)
	if table == nil {
		return 0, false
	}
	return table.Outcome(b.Colouring()), true
}

// lookUpValue reads the value of a colouring of a canonical shape from the solved tables.
func (s *searcher) lookUpValue(shape retro.Shape, colouring uint64) (_ cgt.Game, held bool) {
	if s.rules.Impartial() {
		heaps, err := retro.Grundy.Get(s.tables, s.rules, shape)
		abandon(err)
		if heaps == nil {
			return 0, false
		}
		return s.store.Nimber(int(heaps[colouring])), true
	}
	if !s.sharesStore {
		return 0, false
	}
	values, err := retro.Values.Get(s.tables, s.rules, shape)
	abandon(err)
	if values == nil {
		return 0, false
	}
	return values[colouring], true
}
