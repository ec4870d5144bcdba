package layers

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Options say how to solve. None of them changes a result.
type Options struct {
	Workers   int            // 0 for every core
	Memory    int64          // the most bytes to hold, as [solver.Cost].Peak counts them; 0 for no bound
	Store     Store          // may be nil if the layers fit in Memory
	SaveEvery time.Duration  // how much work may go unsaved; 0 to save only when spilling
	From      int            // the first layer to yield
	Portable  bool           // whether to do without vector instructions
	Progress  func(Progress) // may be nil; never called from two goroutines at once
}

// CheckShare returns an error unless there is a store, and a plan of some layers has the given share of a layer.
func (o Options) CheckShare(layer, layers, task, tasks int) error {
	switch {
	case o.Store == nil:
		return errors.New("no store was given")
	case layer < 1 || layer > layers:
		return fmt.Errorf("there is no layer %d; the plan has 1 to %d", layer, layers)
	case task < 0 || task >= tasks:
		return fmt.Errorf("there is no task %d among %d", task, tasks)
	}
	return nil
}

// Progress says how far solving has come. Done and Total are in units of equal work.
type Progress struct {
	Layer       int
	Done, Total float64
}

// Solve solves the layers in turn, and yields each from Options.From (and at least 1) upwards. A
// layer can be read only until yield returns; what was read from it is the caller's to keep.
//
// Solve starts from the highest layer below From that the store holds whole, and solves no piece
// that it finds there. It drops layers from the store once it has gone past them, and all of them
// at the end. So to resume without loss, record a layer's results before yield returns, and set
// From to the first layer that is not recorded.
func (p *Plan) Solve(ctx context.Context, opts Options, yield func(*Layer) error) error {
	r, err := p.newRun(ctx, opts, p.sizing().mostHeld())
	if err != nil {
		return err
	}
	defer r.free()
	r.dropsLayers = true
	from := min(max(opts.From, 1), p.Squares()+1)
	known := from - 1
	for known < p.Squares() && !r.allStored(known) {
		known--
	}
	r.ring = r.newRing(known)
	for k := 1; k <= p.Squares(); k++ {
		r.progress.Total += p.work(k, p.layers[k].len())
		if k == known {
			r.progress.Done = r.progress.Total
		}
	}
	for k := known + 1; k <= p.Squares(); k++ {
		if err := r.solvePieces(ctx, k, 0, p.Pieces(k)); err != nil {
			return err
		}
		if k >= from {
			if err := r.show(ctx, k, yield); err != nil {
				return err
			}
		}
		if err := r.dropBehind(k); err != nil {
			return err
		}
	}
	return r.dropBelow(p.Squares() + 1)
}

// SolveShare solves share number task, from 0, of the given number of shares of a layer from 1 to
// [Plan.Squares]. It reads the layer below from the store, and saves the pieces that are missing.
// It drops nothing.
func (p *Plan) SolveShare(ctx context.Context, opts Options, layer, task, tasks int) error {
	if err := opts.CheckShare(layer, p.Squares(), task, tasks); err != nil {
		return err
	}
	first, end := p.Pieces(layer)*task/tasks, p.Pieces(layer)*(task+1)/tasks
	if first == end {
		return nil
	}
	r, err := p.newRun(ctx, opts, p.sizing().held(layer, end-first))
	if err != nil {
		return err
	}
	defer r.free()
	r.progress.Total = p.work(layer, p.layout(layer).shapesIn(first, end))
	if err := r.solvePieces(ctx, layer, first, end); err != nil {
		return err
	}
	return r.save(ctx, r.buffer(layer))
}

// Stored yields a layer that the store holds. [Layer.Takes] needs the layer below there too.
func (p *Plan) Stored(ctx context.Context, opts Options, layer int, yield func(*Layer) error) error {
	if err := opts.CheckShare(layer, p.Squares(), 0, 1); err != nil {
		return err
	}
	r, err := p.newRun(ctx, opts, p.sizing().held(layer, p.Pieces(layer)))
	if err != nil {
		return err
	}
	defer r.free()
	if err := r.divideArena(ctx, layer, p.Pieces(layer)); err != nil {
		return err
	}
	return r.show(ctx, layer, yield)
}

// Spent returns the highest layer that no layer above the given one reads, or 0.
func (p *Plan) Spent(layer int) int { return max(layer-1, 0) }

// work returns the work of solving some shapes of layer k, in words of children read.
func (p *Plan) work(k, shapes int) float64 {
	return float64(shapes) * float64(k) * float64(p.layout(k-1).shapeWords)
}
