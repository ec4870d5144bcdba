package layers

import (
	"context"
	"slices"

	"negative/internal/graph"
	"negative/internal/solver/kernel"
)

// A tile is the part of a table that takes all its moves while it stays in a core's cache.
const (
	tileBits  = 21
	tileWords = 1 << tileBits / 64
)

// tiles returns the binary logarithm of the number of tiles in a table.
func tiles(squares int) int { return max(squares-tileBits, 0) }

// A worker has the scratch space of one goroutine.
type worker struct {
	*kernel.Kernel
	parent   parent
	moves    [maxSquares]kernel.Move
	children [maxSquares]int
	mirrors  [tileBits / leastMirrored]kernel.Move
}

// workers are those that share one table: usually one, and all where tables are few and huge.
type workers []*worker

func newWorkers(n int, portable bool) workers {
	ws := make(workers, n)
	for i := range ws {
		ws[i] = &worker{Kernel: kernel.New(portable)}
	}
	return ws
}

// apply starts a table, makes moves into it, and adds its mirror images to it.
func (ws workers) apply(ctx context.Context, table []uint64, start initialTable, moves, mirrors []kernel.Move) error {
	for i := range mirrors {
		mirrors[i].From = table
	}
	split := tiles(start.squares)
	if split == 0 {
		for i := 1; i < len(moves); i++ {
			moves[i-1].Next = moves[i].From
		}
		start.write(table, 0)
		ws[0].applyLocal(table, moves, 0, 0)
		ws[0].applyLocal(table, mirrors, 0, 0)
		return nil
	}
	// Most moves can go a tile at a time. The parts of the others cut across tiles, so each of those
	// has a pass of its own.
	var passes []func(w *worker, part int)
	for i := range moves {
		moves[i].Next = nil
		if !moves[i].Local(split) {
			passes = append(passes, func(w *worker, part int) { w.ApplyPart(table, &moves[i], split, part) })
		}
	}
	begin := func(_ *worker, tile int) { start.write(table[tile*tileWords:][:tileWords], tile*tileWords) }
	end := func(w *worker, tile int) {
		w.applyLocal(table, moves, split, tile)
		w.applyLocal(table, mirrors, split, tile)
	}
	if len(passes) == 0 {
		passes = append(passes, func(w *worker, tile int) { begin(w, tile); end(w, tile) })
	} else {
		passes = append(slices.Insert(passes, 0, begin), end)
	}
	for _, pass := range passes {
		err := graph.Parallel(ctx, len(ws), 1<<split, func(worker, part int) error {
			pass(ws[worker], part)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// applyLocal makes, in one tile, those of the moves that can go a tile at a time.
func (w *worker) applyLocal(table []uint64, moves []kernel.Move, split, tile int) {
	for i := range moves {
		if moves[i].Local(split) {
			w.ApplyPart(table, &moves[i], split, tile)
		}
	}
}
