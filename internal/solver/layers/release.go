package layers

import (
	"slices"

	"negative/internal/solver/kernel"
)

// Children are numbered as they are first met, so the last of them have only the last parents. If
// parents are solved from the last to the first, the layer below can be given back to the system from
// its end as they go. That saves two fifths of the peak, and the time that fresh memory takes.

// releases reports whether to do that while a layer is solved. Both layers must be in memory, and nothing may want
// the one below again: no yield, and no save, which has to wait until the layer is done.
func (r *run) releases(s *layerSolver) bool {
	_, time := r.recurrence.weight()
	seconds := 8 * r.work(s.k, s.here.shapes) * time * perChildByte
	return r.dropsLayers && s.k < r.From && s.here.whole && s.below.whole &&
		(r.Store == nil || r.SaveEvery <= 0 || seconds < r.SaveEvery.Seconds()/4)
}

// childrenBefore returns, for each piece of parents, how many pieces from the start of the layer below
// hold all the children of the parents before it.
func (s *layerSolver) childrenBefore() []int {
	needed := make([]int, s.here.pieces())
	for piece := range needed[1:] {
		first, end := s.here.span(piece)
		last := slices.Max(s.children[s.k][first*s.k : end*s.k])
		needed[piece+1] = max(needed[piece], int(last)/s.below.perPiece+1)
	}
	return needed
}

// release gives back the pieces of a whole layer from the given one on.
func (b *buffer) release(first int) {
	if first >= len(b.slots) {
		return
	}
	kernel.Discard(b.from(first * b.perPiece))
	for piece := first; piece < len(b.slots); piece++ {
		b.slots[piece] = empty
	}
}
