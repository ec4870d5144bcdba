package search

import (
	"errors"
	"fmt"

	"negative/retro"
	"negative/retro/cgt"
)

// mayHold reports whether there are tables, and a board is not larger than any table can be.
func (s *searcher) mayHold(squares int) bool { return s.tables != nil && squares <= 48 }

// lookUp returns a board's solved table of some kind, or nil, and the board's index in it.
func lookUp[T any](s *searcher, kind retro.Kind[T], rules retro.Rules, b retro.Board) (table T, colouring uint64) {
	if !s.mayHold(b.Squares()) {
		return table, 0
	}
	b = b.Canonical()
	table, err := kind.Get(s.tables, rules, b.Shape())
	abandon(err)
	return table, b.Colouring()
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
	if s.tables.Store() == nil {
		return 0, false
	}
	values, err := retro.Values.Get(s.tables, s.rules, shape)
	abandon(err)
	if values == nil {
		return 0, false
	}
	if s.sharesStore {
		return values[colouring], true
	}
	g, err := Carry(values[colouring], s.tables.Store(), s.store)
	if errors.Is(err, cgt.ErrMemory) {
		err = fmt.Errorf("%w: %w", ErrTooHard, err)
	}
	abandon(err)
	return g, true
}

// Carry returns a value of one store in another.
func Carry(g cgt.Game, from, to *cgt.Store) (cgt.Game, error) {
	if from == to {
		return g, nil
	}
	data, err := from.Encode([]cgt.Game{g})
	if err != nil {
		return 0, err
	}
	games, err := to.Decode(data)
	if err != nil {
		return 0, err
	}
	return games[0], nil
}
