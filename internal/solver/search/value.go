package search

import (
	"math/bits"
	"slices"

	"negative/retro"
	"negative/retro/cgt"
)

// boardValue returns the sum of the values of a board's parts.
func (s *searcher) boardValue(b retro.Board) cgt.Game {
	if s.mayHold(b.Squares()) {
		turned := b.Canonical()
		if g, held := s.lookUpValue(turned.Shape(), turned.Colouring()); held {
			return g
		}
	}
	left, list := s.simplify(b)
	if s.rules.Impartial() && s.isBroad(list) {
		return s.losingHeap(left, b)
	}
	return s.sum(list)
}

// losingHeap returns the one heap of Nim beside which an impartial board is lost, which is its value.
func (s *searcher) losingHeap(b, origin retro.Board) cgt.Game {
	for size := 0; ; size++ {
		heap := s.store.Nimber(size)
		p, ok := s.findSubset(b, origin, heap)
		if !ok {
			return s.sum(s.split(b))
		}
		if !s.subsetWins(p, retro.Alice) {
			return heap
		}
	}
}

func (s *searcher) sum(list []part) (total cgt.Game) {
	for _, p := range list {
		total = s.store.Add(total, s.value(p))
	}
	return total
}

// value returns the value of a part. That of its colour swap is the negative.
func (s *searcher) value(p part) cgt.Game {
	side := p & 1
	if entry := s.entry(p); entry.valued[side] {
		return entry.value[side]
	}
	var g cgt.Game
	if entry := s.entry(p); entry.valued[1-side] {
		g = s.store.Neg(entry.value[1-side])
	} else {
		g = s.findValue(p)
	}
	mean := float32(s.store.Mean(g).Float64())
	if p.swapped() {
		mean = -mean
	}
	entry := s.entry(p)
	entry.mean = mean
	entry.value[side], entry.valued[side] = g, true
	return g
}

func (s *searcher) findValue(p part) cgt.Game {
	if s.mayHold(s.catalogue.squares(p)) {
		// Only shapes with no gaps are looked for, since their tables hold the largest parts.
		if shape, colouring, ok := s.catalogue.regular(p); ok {
			if g, held := s.lookUpValue(shape, colouring); held {
				return g
			}
		}
	}
	if s.rules.Impartial() {
		return s.store.Nimber(s.grundy(p))
	}
	if s.hopeless(p) {
		abandon(ErrSteps)
	}
	return s.store.FromSums(s.options(p, retro.Alice), s.options(p, retro.Bob))
}

// hopeless reports whether a part is a broad rectangle whose value is far beyond the limit of steps.
// One of n squares takes about 2^n.
func (s *searcher) hopeless(p part) bool {
	n := s.catalogue.squares(p)
	if s.steps == 0 || n < fewestForSubsets || s.steps>>(n-2) > 0 || s.catalogue.thin(p) {
		return false
	}
	shape, _, regular := s.catalogue.regular(p)
	return regular && shape.Height() > 2
}

// options returns the values of a player's moves in a part, each with one addition left undone.
func (s *searcher) options(p part, mover retro.Player) []cgt.Sum {
	options := make([]cgt.Sum, 0, s.catalogue.count(p, s.rules.Takes(mover)))
	for left := range s.findMoves(p, mover).all {
		var option cgt.Sum
		if last := len(left) - 1; last >= 0 {
			option = cgt.Sum{s.sum(left[:last]), s.value(left[last])}
		}
		options = append(options, option)
	}
	return options
}

// grundy returns the least number that is not the Grundy value of an option. For a large part it
// is quicker to seek the one heap of Nim beside which the part is lost.
func (s *searcher) grundy(p part) (least int) {
	if !s.small(p) {
		for s.prove([]part{p}, s.store.Nimber(least), retro.Alice) {
			least++
		}
		return least
	}
	reached := make([]bool, 2<<bits.Len(uint(s.catalogue.squares(p))))
	for left := range s.findMoves(p, retro.Alice).all {
		heap, _ := s.store.AsNimber(s.sum(left))
		reached[heap] = true
	}
	return slices.Index(reached, false)
}
