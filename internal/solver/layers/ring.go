package layers

import "slices"

// Children are numbered as they are first met, so the last of them have only the last parents. If
// parents are solved from the last to the first, they can overwrite the layer below from its end as they
// go. That saves two fifths of the peak, and the time that fresh memory takes.

// A ring places each layer further on in the arena than the one below, and wraps round. A piece that
// begins before the end of the ring runs on past it, so that every piece is one slice.
type ring struct {
	words      int
	starts     []int  // of each layer, before wrapping
	overwrites []bool // whether each layer overwrites the one below
}

// newRing places the layers from the given one up. It returns nil unless every two fit in the arena, and
// a ring saves memory.
func (r *run) newRing(lowest int) *ring {
	if 8*float64(len(r.arena)) < r.sizing().mostHeld() {
		return nil
	}
	g := &ring{starts: make([]int, len(r.layers)), overwrites: make([]bool, len(r.layers))}
	largestPiece := 0
	for k := lowest + 1; k < len(r.layers); k++ {
		here, below := r.layout(k), r.layout(k-1)
		lead := below.size()
		if g.overwrites[k] = r.mayOverwrite(k); g.overwrites[k] {
			lead = r.leastLead(k)
		}
		lead = wholeLines(lead)
		g.starts[k] = g.starts[k-1] + lead
		g.words = max(g.words, wholeLines(max(lead+here.size(), below.size())))
		largestPiece = max(largestPiece, here.pieceSize(), below.pieceSize())
	}
	if g.words+largestPiece >= len(r.arena) {
		return nil
	}
	return g
}

func wholeLines(words int) int { return (words + 7) &^ 7 }

// mayOverwrite reports whether layer k is solved whole, and nothing wants the one below again: no yield,
// and no save, which has to wait until the layer is done.
func (r *run) mayOverwrite(k int) bool {
	_, time := r.recurrence.weight()
	seconds := 8 * r.work(k, r.layers[k].len()) * time * perChildByte
	saveCanWait := r.Store == nil || r.SaveEvery <= 0 || seconds < r.SaveEvery.Seconds()/4
	return k < r.From && saveCanWait && !slices.Contains(r.stored(k), true)
}

// leastLead returns how many words after the layer below layer k must start. Each batch of parents must
// lie past its own children, and past those of the batches before it, which are solved later.
func (r *run) leastLead(k int) (lead int) {
	here, below := r.layout(k), r.layout(k-1)
	first := 0
	for children := range slices.Chunk(r.children[k], r.batchSize()*here.perPiece*k) {
		lead = max(lead, int(slices.Max(children)+1)*below.shapeWords-first*here.shapeWords)
		first += len(children) / k
	}
	return lead
}

// buffer returns the buffer of layer k.
func (g *ring) buffer(l layout, k int, arena []uint64) *buffer {
	b, start := newBuffer(l, k, arena), g.starts[k]%g.words
	pieces := (g.words - start + l.pieceSize() - 1) / l.pieceSize() // that begin before the end of the ring
	b.words, b.firstWrapped = arena[start:], pieces*l.perPiece
	if pieces < l.pieces() {
		b.wrapped = arena[start+pieces*l.pieceSize()-g.words:]
	}
	return b
}
