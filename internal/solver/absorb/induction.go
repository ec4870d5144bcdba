package absorb

import (
	"context"
	"iter"
	"math/bits"

	"negative/internal/graph"
	"negative/internal/solver/kernel"
	"negative/retro"
)

// Alice wins x + h moving first if she can leave Bob a loss: by taking a square in the near half of x,
// or in the far half, or by moving in h. Bob's result is hers with the colours swapped and h negated,
// and swapping the colours reverses a table.

// A span is a run of words in a table. To be solved, its length must be a power of two that divides its start.
type span struct {
	table       int32
	from, words int
}

const (
	wordBits   = 6
	lineWords  = 8    // in a cache line
	blockWords = 4096 // how much of a table takes all its moves while it stays in a core's first cache
)

// A worker has the scratch space of one goroutine.
type worker struct {
	*kernel.Kernel
	sources [][]uint64
	scratch []uint64
}

// swaps reports whether Bob's table is Alice's reversed. If not, it is hers as it stands.
func (p *Plan) swaps() bool { return !p.rules.Impartial() }

// forBob returns where Alice's table of n squares has Bob's results for a span.
func (p *Plan) forBob(n int, s span) span {
	if p.swaps() {
		s.from = kernel.Words(n) - s.from - s.words
	}
	return s
}

// moves yields each part of a span in which Alice can take the k-th square, by its first word, with
// the span of layer n−1−k that says whether Bob then wins. That layer's tables must be over a word long.
func (p *Plan) moves(n, k int, s span) iter.Seq2[int, span] {
	return func(yield func(int, span) bool) {
		rest := n - 1 - k
		whole, shift := kernel.Words(rest), rest-wordBits
		words, hers := min(s.words, whole/2), int(p.rules.Takes(retro.Alice))
		children, columnOf := p.layers[n].children[int(s.table)*p.columns[near(n)]:], p.columnOf[k]
		for at := s.from; at < s.from+s.words; at += words {
			if at>>shift&1 != hers {
				continue
			}
			// The first square of the rest changes colour, which swaps the halves of its table.
			child := span{children[columnOf[at>>shift>>1]], at&(whole-1) ^ whole/2, words}
			if !yield(at, p.forBob(rest, child)) {
				return
			}
		}
	}
}

// solveSpan makes the moves in the near half and in h.
func (r *run) solveSpan(w *worker, n int, s span) {
	for block := (span{s.table, s.from, min(s.words, blockWords)}); block.from < s.from+s.words; block.from += block.words {
		wins := r.span(n, block)
		clear(wins)
		w.sources = w.sources[:0]
		for k := range near(n) {
			if n-1-k <= wordBits {
				r.moveWithinWords(n, k, s.table, wins)
				continue
			}
			for at, child := range r.moves(n, k, block) {
				if source := r.span(n-1-k, child); len(source) == len(wins) {
					w.sources = append(w.sources, source)
				} else {
					w.Reply(wins[at-block.from:][:len(source)], r.swaps(), source)
				}
			}
		}
		for _, option := range r.layers[n].options[s.table] {
			w.sources = append(w.sources, r.span(n, r.forBob(n, span{option, block.from, block.words})))
		}
		w.Reply(wins, r.swaps(), w.sources...)
	}
}

// moveWithinWords makes the moves at the k-th square in a whole table, where each leads to a word or
// less.
func (r *run) moveWithinWords(n, k int, table int32, wins []uint64) {
	rest := n - 1 - k
	size, children := 1<<rest, r.childrenOf(n, table, k)
	for before, column := range r.columnOf[k] {
		lost := r.lostByBob(rest, ^r.table(rest, children[int(column)-r.columns[k]], 0, 1)[0])
		at := (before<<1 | int(r.rules.Takes(retro.Alice))) << rest
		wins[at/64] |= (lost>>(size/2) | lost&(1<<(size/2)-1)<<(size/2)) << (at % 64)
	}
}

// lostByBob is the table of at most a word that Bob loses, given the word that Alice loses.
func (p *Plan) lostByBob(n int, lost uint64) uint64 {
	if p.swaps() {
		return bits.Reverse64(lost) >> (64 - 1<<n)
	}
	return lost & (1<<(1<<n) - 1)
}

// solveSpans solves spans that do not lean on one another. A whole table gets its far half too.
func (r *run) solveSpans(ctx context.Context, n int, spans []span) error {
	return graph.Parallel(ctx, len(r.workers), len(spans), func(worker, i int) error {
		w, s := r.workers[worker], spans[i]
		r.solveSpan(w, n, s)
		if s.words == kernel.Words(n) {
			mirror := reflection(n, n-1, r.span(n, s))
			w.Apply(mirror.From, &mirror)
		}
		return nil
	})
}

// addMirrorImage makes the moves in the far half of a table that is spread over several pieces.
func (r *run) addMirrorImage(ctx context.Context, n int, table int32) error {
	var rows kernel.Rows
	words := kernel.Words(n) / len(rows)
	for i := range rows {
		rows[i] = r.table(n, table, i*words, words)
	}
	mirror := kernel.NewMirror(&rows)
	return graph.Parallel(ctx, len(r.workers), mirror.Parts(), func(worker, part int) error {
		r.workers[worker].AddMirror(mirror, part)
		return nil
	})
}

// reflection returns the move that swaps index bits i and axis−i, modulo the number of bits.
func reflection(bits, axis int, from []uint64) kernel.Move {
	m := kernel.Move{From: from, Bits: bits, Taken: kernel.None}
	for i := range bits {
		m.To[i] = uint8((axis + bits - i) % bits)
	}
	return m
}
