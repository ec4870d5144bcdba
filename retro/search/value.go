package search

import (
	"math/bits"
	"slices"

	"negative/retro"
	"negative/retro/cgt"
	"negative/retro/search/internal/parts"
)

// boardValue returns the sum of the values of a board's parts.
func (k *book) boardValue(b retro.Board) cgt.Game {
	if g, held := k.shelf.boardValue(k.rules, b); held {
		return g
	}
	return k.sum(k.split(b))
}

func (k *book) sum(list []parts.Part) (total cgt.Game) {
	for _, p := range list {
		total = k.store.Add(total, k.value(p))
	}
	return total
}

// value returns the value of a part. That of its colour swap is the negative.
func (k *book) value(p parts.Part) cgt.Game {
	side := p & 1
	if page := k.page(p); page.valued[side] {
		return page.value[side]
	}
	var g cgt.Game
	if page := k.page(p); page.valued[1-side] {
		g = k.store.Neg(page.value[1-side])
	} else {
		g = k.findValue(p)
	}
	mean := float32(k.store.Mean(g).Float64())
	if p.Swapped() {
		mean = -mean
	}
	page := k.page(p)
	page.mean = mean
	page.value[side], page.valued[side] = g, true
	return g
}

func (k *book) findValue(p parts.Part) cgt.Game {
	if g, held := k.shelf.partValue(k.rules, k.catalogue, p); held {
		return g
	}
	if k.rules.Impartial() {
		return k.store.Nimber(k.grundy(p))
	}
	if k.hopeless(p) {
		abandon(ErrSteps)
	}
	return k.store.FromSums(k.options(p, retro.Alice), k.options(p, retro.Bob))
}

// hopeless reports whether a part is a broad rectangle whose value is far beyond the limit of steps.
// One of n squares takes about 2^n.
func (k *book) hopeless(p parts.Part) bool {
	n := k.catalogue.Squares(p)
	if k.steps == 0 || n < fewestForSubsets || k.steps>>(n-2) > 0 || k.catalogue.Thin(p) {
		return false
	}
	shape, _, regular := k.catalogue.Regular(p)
	return regular && shape.Height() > 2
}

// options returns the values of a player's moves in a part, each with one addition left undone.
func (k *book) options(p parts.Part, mover retro.Player) []cgt.Sum {
	moves := k.findMoves(p, mover)
	options := make([]cgt.Sum, len(moves))
	for i := range moves {
		if left := moves[i].Parts(); len(left) > 0 {
			options[i] = cgt.Sum{k.sum(left[:len(left)-1]), k.value(left[len(left)-1])}
		}
	}
	return options
}

// grundy returns the least number that is not the Grundy value of an option. For a large part it
// is quicker to seek the one heap of Nim beside which the part is lost.
func (k *book) grundy(p parts.Part) (least int) {
	if !k.small(p) {
		for k.prove([]parts.Part{p}, k.store.Nimber(least), retro.Alice) {
			least++
		}
		return least
	}
	moves := k.findMoves(p, retro.Alice)
	reached := make([]bool, 2<<bits.Len(uint(k.catalogue.Squares(p))))
	for i := range moves {
		heap, _ := k.store.AsNimber(k.sum(moves[i].Parts()))
		reached[heap] = true
	}
	return slices.Index(reached, false)
}
