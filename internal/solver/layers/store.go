package layers

import (
	"context"
	"fmt"
	"slices"

	"negative/internal/graph"
)

// pieceBytes is the size of a piece, unless one shape needs more.
const pieceBytes = 8 << 20

// A Piece names a part of a layer.
type Piece struct{ Layer, Index int }

// A Store keeps the solved pieces of plans with one [Plan.ID]. Its methods may be called from
// several goroutines, and must not keep the slices that they are given.
type Store interface {
	Has(Piece) bool
	Save(Piece, []uint64) error
	Load(piece Piece, into []uint64) error // fills the slice, or fails
	Drop(layer int) error                  // a layer that is not there is no error
}

// stored returns which pieces of a layer the store has. It asks only once.
func (r *run) stored(k int) []bool {
	if r.inStore[k] == nil {
		r.inStore[k] = make([]bool, r.Pieces(k))
		for i := range r.inStore[k] {
			r.inStore[k][i] = k == 0 || r.Store != nil && r.Store.Has(Piece{k, i}) // see load
		}
	}
	return r.inStore[k]
}

func (r *run) allStored(k int) bool { return !slices.Contains(r.stored(k), false) }

// load puts pieces in a buffer. The empty board is solved afresh, which is quicker than storing it.
func (r *run) load(ctx context.Context, s *buffer, pieces ...int) error {
	return graph.Parallel(ctx, len(r.workers), len(pieces), func(_, i int) error {
		piece := pieces[i]
		if s.holds(piece) {
			return nil
		}
		*s.slot(piece) = empty
		if s.layer == 0 {
			if err := (&layerSolver{Plan: r.Plan, here: s, fresh: true, last: true}).solve(ctx, newWorkers(1, true), 0); err != nil {
				return err
			}
		} else if err := r.Store.Load(Piece{s.layer, piece}, s.piece(piece)); err != nil {
			return fmt.Errorf("loading piece %d of layer %d: %w", piece, s.layer, err)
		}
		*s.slot(piece) = piece
		return nil
	})
}

// save stores what a buffer holds and the store does not.
func (r *run) save(ctx context.Context, s *buffer) error {
	stored := r.stored(s.layer)
	return graph.Parallel(ctx, len(r.workers), len(s.slots), func(_, slot int) error {
		piece := s.slots[slot]
		if piece == empty || stored[piece] {
			return nil
		}
		if err := r.Store.Save(Piece{s.layer, piece}, s.piece(piece)); err != nil {
			return fmt.Errorf("saving piece %d of layer %d: %w", piece, s.layer, err)
		}
		stored[piece] = true
		return nil
	})
}

// dropBehind drops the layers below one that is done with, if a later run could start from it.
func (r *run) dropBehind(k int) error {
	if !r.dropsLayers || !r.allStored(k) {
		return nil
	}
	return r.dropBelow(k)
}

// dropBelow drops whatever the store has of the layers below k.
func (r *run) dropBelow(k int) error {
	for layer := 1; layer < k; layer++ {
		if stored := r.stored(layer); slices.Contains(stored, true) {
			if err := r.Store.Drop(layer); err != nil {
				return fmt.Errorf("dropping layer %d: %w", layer, err)
			}
			clear(stored)
		}
	}
	return nil
}
