package search

import (
	"negative/retro"
	"negative/retro/cgt"
	"negative/retro/search/internal/parts"
)

// A shelf reads answers from solved tables. A nil shelf holds no values.
type shelf struct {
	tables retro.Tables
	store  *cgt.Store
}

// largestTable is more squares than any table has.
const largestTable = 48

func newShelf(tables retro.Tables, store *cgt.Store) *shelf {
	if tables == nil {
		return nil
	}
	return &shelf{tables, store}
}

func (s *shelf) outcome(rules retro.Rules, b retro.Board) (_ retro.Outcome, held bool) {
	if b.Squares() > largestTable {
		return 0, false
	}
	b = b.Canonical()
	table, err := s.tables.Outcomes(rules, b.Shape())
	if abandon(err); table == nil {
		return 0, false
	}
	return table.Outcome(b.Colouring()), true
}

func (s *shelf) boardValue(rules retro.Rules, b retro.Board) (_ cgt.Game, held bool) {
	if s == nil || b.Squares() > largestTable {
		return 0, false
	}
	b = b.Canonical()
	return s.value(rules, b.Shape(), b.Colouring())
}

// partValue looks only for strips, rings and rectangles, whose tables hold the largest parts.
func (s *shelf) partValue(rules retro.Rules, c *parts.Catalogue, p parts.Part) (_ cgt.Game, held bool) {
	if s == nil || c.Squares(p) > largestTable {
		return 0, false
	}
	shape, colouring, regular := c.Regular(p)
	if !regular {
		return 0, false
	}
	return s.value(rules, shape, colouring)
}

func (s *shelf) value(rules retro.Rules, shape retro.Shape, colouring uint64) (_ cgt.Game, held bool) {
	if rules.Impartial() {
		heaps, err := s.tables.Grundy(shape)
		if abandon(err); heaps == nil {
			return 0, false
		}
		return s.store.Nimber(int(heaps[colouring])), true
	}
	if s.store != s.tables.Store() {
		return 0, false
	}
	values, err := s.tables.Values(shape)
	if abandon(err); values == nil {
		return 0, false
	}
	return values[colouring], true
}
