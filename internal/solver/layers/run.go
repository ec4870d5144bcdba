package layers

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"negative/internal/graph"
	"negative/internal/solver/kernel"
	"negative/internal/usertext"
)

// A run is one call of Solve or its like. It holds two layers, or parts of them, at opposite ends
// of one arena, or in a ring.
type run struct {
	*Plan
	Options
	workers     workers
	arena       []uint64
	free        func()
	ring        *ring      // or nil
	buffers     [2]*buffer // by the parity of the layer
	inStore     [][]bool   // see stored
	savedAt     time.Time
	dropsLayers bool // whether to drop the layers that it has gone past
	progress    Progress
}

// newRun starts a run that has no use for more than the given bytes of layers.
func (p *Plan) newRun(ctx context.Context, opts Options, useful float64) (*run, error) {
	cost := p.sizing()
	room := min(useful, cost.room(opts.Memory))
	switch {
	case opts.Memory > 0 && float64(opts.Memory) < cost.Bytes:
		return nil, fmt.Errorf("solving needs at least %s of memory, and has %s",
			usertext.Bytes(cost.Bytes), usertext.Bytes(float64(opts.Memory)))
	case room < useful && opts.Store == nil:
		return nil, fmt.Errorf("the layers need %s of memory, or a store to spill to", usertext.Bytes(useful+cost.reserve()))
	}
	if cost.planMemory > 2*pieceBytes {
		debug.FreeOSMemory() // what planning left behind
	}
	arena, free, err := kernel.NewArena(ctx, int(room/8))
	if err != nil {
		return nil, err
	}
	return &run{
		Plan: p, Options: opts, workers: newWorkers(graph.Workers(opts.Workers), opts.Portable),
		arena: arena, free: free, inStore: make([][]bool, len(p.layers)), savedAt: time.Now(),
	}, nil
}

func (r *run) buffer(k int) *buffer { return r.buffers[k%2] }

// divideArena divides the arena between the given number of pieces of layer k, and the layer below.
func (r *run) divideArena(ctx context.Context, k, pieces int) error {
	cost := r.sizing()
	here, below := divide(8*float64(len(r.arena)), cost.extent(k).first(pieces), cost.extent(k-1))
	if old := r.buffer(k - 1); old == nil || r.ring == nil && len(old.words) != int(below/8) {
		if old != nil {
			if err := r.save(ctx, old); err != nil {
				return err
			}
		}
		r.place(k-1, int(below/8))
	}
	r.place(k, int(here/8))
	return nil
}

func (r *run) place(k, words int) {
	if r.ring != nil {
		r.buffers[k%2] = r.ring.buffer(r.layout(k), k, r.arena)
		return
	}
	first := k % 2 * (len(r.arena) - words)
	r.buffers[k%2] = newBuffer(r.layout(k), k, r.arena[first:first+words])
}

// solvePieces solves those of a run of pieces of layer k that the store lacks.
func (r *run) solvePieces(ctx context.Context, k, first, end int) error {
	if err := r.divideArena(ctx, k, end-first); err != nil {
		return err
	}
	if err := r.dropBehind(k - 1); err != nil {
		return err
	}
	here := r.buffer(k)
	var missing []int
	for piece := first; piece < end; piece++ {
		if r.stored(k)[piece] {
			r.advance(k, here.shapesIn(piece, piece+1), 1)
		} else {
			missing = append(missing, piece)
		}
	}
	for _, parents := range here.windows(missing) {
		if err := r.solveWindow(ctx, k, parents); err != nil {
			return err
		}
		if !here.whole {
			if err := r.save(ctx, here); err != nil {
				return err
			}
		}
	}
	return nil
}

// solveWindow solves pieces that fit in memory together, by passing their children through memory
// a window at a time. If all goes well there is one window, and it is there already.
func (r *run) solveWindow(ctx context.Context, k int, parents []int) error {
	s := &layerSolver{Plan: r.Plan, k: k, here: r.buffer(k), below: r.buffer(k - 1)}
	for _, piece := range parents {
		*s.here.slot(piece) = empty
	}
	needed, err := r.childPieces(ctx, s, parents)
	if err != nil {
		return err
	}
	windows := s.below.windows(needed)
	for i, children := range windows {
		if err := r.load(ctx, s.below, children...); err != nil {
			return err
		}
		s.fresh, s.last = i == 0, i == len(windows)-1
		s.first, _ = s.below.span(children[0])
		_, s.end = s.below.span(children[len(children)-1])
		if err := r.makeMoves(ctx, s, parents, len(windows)); err != nil {
			return err
		}
	}
	return nil
}

// makeMoves makes the moves from some parents to the children in memory, as one of several passes.
func (r *run) makeMoves(ctx context.Context, s *layerSolver, parents []int, passes int) error {
	batches := slices.Collect(slices.Chunk(parents, r.batchSize()))
	overwrites := r.ring != nil && r.ring.overwrites[s.k]
	if overwrites {
		slices.Reverse(batches)
		for piece := range s.below.slots {
			s.below.slots[piece] = empty
		}
	}
	for i, batch := range batches {
		if err := r.solveBatch(ctx, s, batch); err != nil {
			return err
		}
		for _, piece := range batch {
			r.advance(s.k, s.here.shapesIn(piece, piece+1), passes)
			if s.last {
				*s.here.slot(piece) = piece
			}
		}
		if s.last && (!overwrites || i == len(batches)-1) {
			if err := r.saveIfDue(ctx, s); err != nil {
				return err
			}
		}
	}
	return nil
}

// childPieces returns pieces of the layer below that include every child of some parents.
func (r *run) childPieces(ctx context.Context, s *layerSolver, parents []int) ([]int, error) {
	if s.below.whole && !slices.Contains(s.below.slots, empty) {
		return slices.Clone(s.below.slots), nil
	}
	needed := make([]atomic.Bool, s.below.pieces())
	err := graph.Parallel(ctx, len(r.workers), len(parents), func(_, i int) error {
		for shape, end := s.here.span(parents[i]); shape < end; shape++ {
			for _, child := range r.childrenOf(s.k, shape) {
				needed[int(child)/s.below.perPiece].Store(true)
			}
		}
		return nil
	})
	var pieces []int
	for piece := range needed {
		if needed[piece].Load() {
			pieces = append(pieces, piece)
		}
	}
	return pieces, err
}

// batchSize returns how many pieces are solved between reports and saves.
func (r *run) batchSize() int { return 4 * len(r.workers) }

// solveBatch shares out the shapes of some pieces or, if they are few and huge, each one's tiles.
func (r *run) solveBatch(ctx context.Context, s *layerSolver, pieces []int) error {
	// Long tasks keep the children that neighbours share in one core's cache, and workers off each other's fresh pages.
	const tasksPerWorker, mostPerTask = 16, 256
	perPiece := min(s.here.perPiece, s.here.shapes)
	perTask := min(max(len(pieces)*perPiece/(tasksPerWorker*len(r.workers)), 1), mostPerTask)
	tasks := (perPiece + perTask - 1) / perTask // in a piece
	groups, size := len(r.workers), 1
	if 1<<tiles(s.k) > len(pieces)*tasks {
		groups, size = size, groups
	}
	return graph.Parallel(ctx, groups, len(pieces)*tasks, func(worker, task int) error {
		first, end := s.here.span(pieces[task/tasks])
		first += task % tasks * perTask
		for shape := first; shape < min(first+perTask, end); shape++ {
			if err := s.solve(ctx, r.workers[worker:worker+size], shape); err != nil {
				return err
			}
		}
		return nil
	})
}

// saveIfDue saves, if it is time, all that a later run would need.
func (r *run) saveIfDue(ctx context.Context, s *layerSolver) error {
	if r.Store == nil || r.SaveEvery <= 0 || time.Since(r.savedAt) < r.SaveEvery {
		return nil
	}
	if err := r.save(ctx, s.below); err != nil {
		return err
	}
	if err := r.dropBehind(s.k - 1); err != nil {
		return err
	}
	err := r.save(ctx, s.here)
	r.savedAt = time.Now()
	return err
}

// advance reports one of several passes over some shapes.
func (r *run) advance(k, shapes, passes int) {
	r.progress.Layer = k
	r.progress.Done = min(r.progress.Done+r.work(k, shapes)/float64(passes), r.progress.Total)
	if r.Progress != nil {
		r.Progress(r.progress)
	}
}
