package absorb

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sort"
	"time"

	"negative/internal/graph"
	"negative/internal/solver/kernel"
	"negative/internal/solver/layers"
	"negative/internal/usertext"
)

// A run is one call of Solve or its like. Its arena is cut into slots, each of which holds a piece.
type run struct {
	*Plan
	layers.Options
	workers    []*worker
	comparison comparison

	arena   []uint64
	touched int   // the words of the arena that have been used
	free    []int // the first words of slots that have been, and are empty
	slots   []int // by piece: the first word of its slot

	unsolved []bool // by piece
	inStore  map[int]bool
	savedAt  time.Time
	tidies   bool // whether to drop the layers that it has gone past
}

// noSlot makes reading a piece that has left memory a panic, and not a wrong answer.
const noSlot = -1

// slotWords sets slots a line further apart than they need be, so that the rows of a tile do not all
// fall in one set of the cache.
func (p *Plan) slotWords() int { return p.pieceWords() + lineWords }

// reach carries out the schedule for a goal.
func (p *Plan) reach(ctx context.Context, opts layers.Options, g goal, tidies bool, yield func(*Layer) error) error {
	r := &run{
		Plan: p, Options: opts, comparison: comparison{forms: &p.forms}, tidies: tidies,
		slots: slices.Repeat([]int{noSlot}, p.allPieces()), inStore: map[int]bool{}, savedAt: time.Now(),
	}
	s := p.newSchedule(g, r.stored)
	r.unsolved = slices.Clone(s.solved)
	cost := p.priced(s, 0)
	most, _ := s.rehearse(len(s.solved))
	inMemory := newMemoryPlan(s, min(most, cost.room(opts.Memory)))
	switch {
	// A part of the plan is batched otherwise than the whole, and may take a few pieces more.
	case opts.Memory > 0 && float64(opts.Memory) < cost.Bytes && float64(opts.Memory) < p.Cost().Bytes:
		return fmt.Errorf("solving needs at least %s of memory, and has %s", usertext.Bytes(cost.Bytes), usertext.Bytes(float64(opts.Memory)))
	case inMemory.room < most && opts.Store == nil:
		memory, _ := cost.Peak(0)
		return fmt.Errorf("the layers need %s of memory, or a store to spill to", usertext.Bytes(memory))
	}
	arena, free, err := kernel.NewArena(ctx, max(inMemory.room, 1)*p.slotWords())
	if err != nil {
		return err
	}
	defer free()
	r.arena = arena
	for range graph.Workers(opts.Workers) {
		r.workers = append(r.workers, &worker{Kernel: kernel.New(opts.Portable)})
	}
	r.returnGarbage()

	progress := layers.Progress{}
	for _, step := range s.steps {
		progress.Total += step.work
	}
	for i := range s.steps {
		step := &s.steps[i]
		out, in := inMemory.enter(i)
		if err := r.save(ctx, out); err != nil {
			return err
		}
		r.release(out)
		if err := r.admit(ctx, in); err != nil {
			return err
		}
		if err := r.do(ctx, step, inMemory, yield); err != nil {
			return err
		}
		r.release(inMemory.leave(i))
		if step.work > 0 && r.Progress != nil {
			progress.Layer, progress.Done = step.layer, progress.Done+step.work
			r.Progress(progress)
		}
	}
	return nil
}

func (r *run) do(ctx context.Context, s *scheduleEntry, inMemory *memoryPlan, yield func(*Layer) error) error {
	switch s.do {
	case compareValues:
		return r.solveShort(ctx, s.layer, s.tables)
	case makeMoves:
		return r.solveSpans(ctx, s.layer, s.spans)
	case addMirror:
		return r.addMirrorImage(ctx, s.layer, s.tables[0])
	case yieldLayer:
		if s.layer == r.Squares() {
			r.returnFreeSlots()
		}
		return r.show(ctx, s.layer, yield)
	case savePieces:
		return r.save(ctx, s.pieces)
	}
	if s.layer == r.short {
		r.comparison = comparison{}
		r.returnGarbage()
	}
	if r.Store == nil || r.SaveEvery <= 0 || time.Since(r.savedAt) < r.SaveEvery {
		return ctx.Err()
	}
	if err := r.save(ctx, inMemory.all()); err != nil {
		return err
	}
	r.savedAt = time.Now()
	if !r.tidies {
		return nil
	}
	return dropLayers(r.Store, r.Spent(s.layer))
}

// returnGarbage gives back what arithmetic on values has left, before the arena takes its place.
func (r *run) returnGarbage() {
	if r.forms.len() > 1<<16 {
		debug.FreeOSMemory()
	}
}

// returnFreeSlots gives back the memory that the last layer does not need, for whatever its reader
// does next, such as writing a file: memory that was just in use is the quickest to be had.
func (r *run) returnFreeSlots() {
	slices.Sort(r.free)
	for rest := r.free; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n] == rest[0]+n*r.slotWords() {
			n++
		}
		kernel.Discard(r.arena[rest[0]:][:n*r.slotWords()])
		rest = rest[n:]
	}
}

// table returns some words of a table, which lie in one piece.
func (r *run) table(n int, table int32, from, words int) []uint64 {
	at := int(table)*kernel.Words(n) + from
	return r.slot(r.layers[n].firstPiece + at>>(r.pieceBits-wordBits))[at&(r.pieceWords()-1):][:words]
}

func (r *run) slot(piece int) []uint64 {
	end := r.slots[piece] + r.pieceWords()
	return r.arena[r.slots[piece]:end:end]
}

func (r *run) span(n int, s span) []uint64 { return r.table(n, s.table, s.from, s.words) }

// name returns what a store calls a piece, and its length.
func (p *Plan) name(piece int) (_ layers.Piece, words int) {
	n := sort.Search(len(p.layers), func(n int) bool { return p.layers[n].firstPiece > piece }) - 1
	index := piece - p.layers[n].firstPiece
	return layers.Piece{Layer: n, Index: index}, min(p.pieceWords(), p.words(n)-index*p.pieceWords())
}

// stored reports whether the store has a piece. It asks only once.
func (r *run) stored(piece int) bool {
	has, asked := r.inStore[piece]
	if !asked && r.Store != nil {
		name, _ := r.name(piece)
		has = r.Store.Has(name)
		r.inStore[piece] = has
	}
	return has
}

// admit gives slots to pieces, and loads those that are solved already.
func (r *run) admit(ctx context.Context, pieces []int) error {
	var solved []int
	touched := r.touched
	for _, piece := range pieces {
		if last := len(r.free) - 1; last >= 0 {
			r.slots[piece], r.free = r.free[last], r.free[:last]
		} else {
			r.slots[piece], r.touched = r.touched, r.touched+r.slotWords()
		}
		if !r.unsolved[piece] {
			solved = append(solved, piece)
		}
		r.unsolved[piece] = false
	}
	if err := r.touch(ctx, r.arena[touched:r.touched]); err != nil {
		return err
	}
	return graph.Parallel(ctx, len(r.workers), len(solved), func(_, i int) error {
		name, words := r.name(solved[i])
		if err := r.Store.Load(name, r.slot(solved[i])[:words]); err != nil {
			return fmt.Errorf("loading piece %d of layer %d: %w", name.Index, name.Layer, err)
		}
		return nil
	})
}

// touch has the system back fresh memory, a huge page to a worker. Workers that met on one page would
// each clear a page, and throw all but one away.
func (r *run) touch(ctx context.Context, fresh []uint64) error {
	const pageWords = kernel.HugePageWords
	return graph.Parallel(ctx, len(r.workers), (len(fresh)+pageWords-1)/pageWords, func(_, page int) error {
		fresh[page*pageWords] = 0
		return nil
	})
}

func (r *run) release(pieces []int) {
	for _, piece := range pieces {
		r.free, r.slots[piece] = append(r.free, r.slots[piece]), noSlot
	}
}

// save stores those of some pieces that the store lacks.
func (r *run) save(ctx context.Context, pieces []int) error {
	pieces = slices.DeleteFunc(slices.Clone(pieces), r.stored)
	for _, piece := range pieces {
		r.inStore[piece] = true
	}
	return graph.Parallel(ctx, len(r.workers), len(pieces), func(_, i int) error {
		name, words := r.name(pieces[i])
		if err := r.Store.Save(name, r.slot(pieces[i])[:words]); err != nil {
			return fmt.Errorf("saving piece %d of layer %d: %w", name.Index, name.Layer, err)
		}
		return nil
	})
}

// dropLayers drops from a store, which may be nil, the layers up to the given one.
func dropLayers(store layers.Store, last int) error {
	for n := 1; n <= last && store != nil; n++ {
		if err := store.Drop(n); err != nil {
			return fmt.Errorf("dropping layer %d: %w", n, err)
		}
	}
	return nil
}
