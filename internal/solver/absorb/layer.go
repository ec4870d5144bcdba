package absorb

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"sync"

	"negative/internal/graph"
	"negative/internal/solver/kernel"
	"negative/retro"
	"negative/retro/cgt"
)

// A Layer answers for the job's boards of one size, with colourings numbered as
// [retro.Board.Colouring] has them. It is safe for concurrent use.
type Layer struct {
	squares int
	ctx     context.Context // of the call that yields the layer, which it does not outlive
	mutex   sync.Mutex      // held while the layer is read, which takes the run's workers
	run     *run            // nil once yield has returned
}

// show yields layer n.
func (r *run) show(ctx context.Context, n int, yield func(*Layer) error) error {
	l := &Layer{squares: n, ctx: ctx, run: r}
	defer func() {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.run = nil
	}()
	return yield(l)
}

// Squares returns the size of the layer's boards.
func (l *Layer) Squares() int { return l.squares }

func (l *Layer) read(read func(*run) error) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.run == nil {
		return errors.New("a layer was read after its yield had returned")
	}
	return read(l.run)
}

// readShape reads one of the job's shapes, and says whether it is a ring.
func (l *Layer) readShape(shape retro.Shape, read func(r *run, ring bool) error) error {
	return l.read(func(r *run) error {
		family, held := shape.Family(), &r.layers[l.squares]
		holdsFamily := held.strip
		if family.Wraps() {
			holdsFamily = held.ring
		}
		if shape.Squares() != l.squares || !family.Thin() || !holdsFamily {
			return fmt.Errorf("layer %d does not hold %v", l.squares, shape)
		}
		return read(r, family.Wraps())
	})
}

// Outcomes returns the outcome of every colouring of a shape.
func (l *Layer) Outcomes(shape retro.Shape) (table *retro.OutcomeTable, err error) {
	err = l.readShape(shape, func(r *run, ring bool) error {
		table = &retro.OutcomeTable{Rules: r.rules, Squares: l.squares, AliceWinsFirst: retro.NewBits(l.squares)}
		if ring {
			return r.solveRing(l.ctx, l.squares, table.AliceWinsFirst)
		}
		rest := table.AliceWinsFirst
		for words := range r.parts(l.squares, r.layers[l.squares].plain) {
			rest = rest[copy(rest, words):]
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return table, nil
}

// StreamOutcomes hands out the AliceWinsFirst of [Layer.Outcomes] in order, a run of words at a time,
// and makes no copy of it. The function must not keep or change the words, or read the layer.
func (l *Layer) StreamOutcomes(shape retro.Shape, emit func(words []uint64) error) error {
	return l.readShape(shape, func(r *run, ring bool) error {
		parts := r.parts(l.squares, r.layers[l.squares].plain)
		if ring {
			wins, free, err := kernel.NewArena(l.ctx, kernel.Words(l.squares))
			if err != nil {
				return err
			}
			defer free()
			if err := cmp.Or(r.touch(l.ctx, wins), r.solveRing(l.ctx, l.squares, wins)); err != nil {
				return err
			}
			parts = slices.Chunk(wins, r.pieceWords())
		}
		for words := range parts {
			if err := cmp.Or(l.ctx.Err(), emit(words)); err != nil {
				return err
			}
		}
		return nil
	})
}

// parts yields in order the parts of a table that lie in each piece.
func (r *run) parts(n int, table int32) iter.Seq[[]uint64] {
	return func(yield func([]uint64) bool) {
		words := min(kernel.Words(n), r.pieceWords())
		for from := 0; from < kernel.Words(n); from += words {
			if !yield(r.table(n, table, from, words)) {
				return
			}
		}
	}
}

// AtLeastZero returns the strips x for which x + g ≥ 0, so that Alice wins moving second. Under
// impartial rules those are the sums that the second player wins. The job must have that sum.
func (l *Layer) AtLeastZero(g cgt.Game) (safe retro.Bits, err error) {
	err = l.read(func(r *run) error {
		n := l.squares
		table, asked := r.sums[Sum{n, g}]
		if !asked {
			return fmt.Errorf("the job does not add that value to strips of %d squares", n)
		}
		safe = retro.NewBits(n)
		from := 0
		for words := range r.parts(n, table) {
			r.workers[0].Reply(safe[r.forBob(n, span{table, from, len(words)}).from:][:len(words)], r.swaps(), words)
			from += len(words)
		}
		if n < wordBits {
			safe[0] = r.lostByBob(n, ^r.table(n, table, 0, 1)[0])
		}
		return nil
	})
	return safe, err
}

// Takes returns the colourings in which taking a square wins for its owner. Under impartial rules it
// answers for a square of either colour, so the caller must leave out those that are A. The job must
// have asked for it.
func (l *Layer) Takes(shape retro.Shape, square int) (wins retro.Bits, err error) {
	err = l.readShape(shape, func(r *run, ring bool) error {
		n := l.squares
		if square < 0 || square >= n {
			return fmt.Errorf("%v has no square %d", shape, square)
		}
		if n > r.takes {
			return fmt.Errorf("the job did not ask for the winning moves of %v", shape)
		}
		// It finds Alice's wins at some square, adds the other colour, and reflects that into place.
		wins = retro.NewBits(n)
		found, err := min(square, n-1-square), error(nil)
		if ring {
			found, err = n-1, r.openRing(l.ctx, n, wins)
		} else {
			err = r.cutStrip(l.ctx, n, found, wins)
		}
		other := kernel.Move{From: wins, Bits: n, Taken: kernel.None, Flip: 1 << (n - 1 - found)}
		for i := range n {
			other.To[i] = uint8(i)
			if r.swaps() {
				other.Flip |= 1 << i
			}
		}
		if err = cmp.Or(err, r.apply(l.ctx, wins, other)); err != nil || found == square {
			return err
		}
		mirror := reflection(n, 2*(n-1)-found-square, wins)
		wins = retro.NewBits(n)
		return r.apply(l.ctx, wins, mirror)
	})
	if err != nil {
		return nil, err
	}
	return wins, nil
}

// cutStrip marks the strips that Alice wins by taking the k-th square, which is in the near half.
func (r *run) cutStrip(ctx context.Context, n, k int, wins retro.Bits) error {
	rest := n - 1 - k
	if n > r.short && rest <= wordBits {
		r.moveWithinWords(n, k, r.layers[n].plain, wins)
		return nil
	}
	if n > r.short {
		each := min(len(wins), spanWords, r.pieceWords())
		return graph.Parallel(ctx, len(r.workers), len(wins)/each, func(worker, i int) error {
			for at, child := range r.moves(n, k, span{r.layers[n].plain, i * each, each}) {
				r.workers[worker].Reply(wins[at:][:child.words], r.swaps(), r.span(rest, child))
			}
			return nil
		})
	}
	c := comparison{forms: &r.forms}
	if err := c.compare(ctx, 1, rest, r.heads[r.columns[k]:r.columns[k+1]]); err != nil {
		return err
	}
	for before, column := range r.columnOf[k] {
		first := (before<<1 | int(r.rules.Takes(retro.Alice))) << rest
		for after, v := range r.strips[rest] {
			if !c.wins(v^1, r.heads[column]^1) {
				wins.Set(uint64(first | after ^ 1<<rest>>1))
			}
		}
	}
	return nil
}

// openRing marks the rings that Alice wins by taking the last square. That leaves a strip, with the
// colours of its ends changed.
func (r *run) openRing(ctx context.Context, n int, wins retro.Bits) error {
	flip := uint64(1<<(n-1) | 2 | int(r.rules.Takes(retro.Alice)))
	if r.swaps() {
		flip ^= 1<<n - 2
	}
	partBits := min(n-1, r.pieceBits)
	return graph.Parallel(ctx, len(r.workers), 1<<(n-1-partBits), func(worker, part int) error {
		from := r.table(n-1, r.layers[n-1].plain, part*kernel.Words(partBits), kernel.Words(partBits))
		m := kernel.Move{From: from, Bits: partBits, Flip: flip & (2<<partBits - 1)}
		for i := range partBits {
			m.To[i] = uint8(i + 1)
		}
		words := kernel.Words(partBits + 1)
		r.workers[worker].Apply(wins[(part^int(flip>>(partBits+1)))*words:][:words], &m)
		return nil
	})
}

// solveRing marks the rings that Alice wins. Each reflection doubles the squares that she has tried.
func (r *run) solveRing(ctx context.Context, n int, wins retro.Bits) error {
	err := r.openRing(ctx, n, wins)
	for round := 0; round < bits.Len(uint(n-1)) && err == nil; round++ {
		err = r.apply(ctx, wins, reflection(n, 2<<round-1, wins))
	}
	return err
}

// apply shares out a move. If that is from a table to itself, a worker may read words that another is
// adding to. It gains by that only what it has already, since making the move twice is making none.
func (r *run) apply(ctx context.Context, table []uint64, m kernel.Move) error {
	split := max(m.Bits-24, 0)
	return graph.Parallel(ctx, len(r.workers), 1<<split, func(worker, part int) error {
		r.workers[worker].ApplyPart(table, &m, split, part)
		return nil
	})
}
