package absorb

import (
	"context"

	"negative/internal/solver/layers"
)

// Solve solves the layers in turn, and yields each from Options.From (and at least 1) upwards. A
// layer can be read only until yield returns; what was read from it is the caller's to keep.
//
// Solve solves only what those layers need and the store lacks. It saves pieces when memory is short,
// and at the end of a layer once Options.SaveEvery has passed. It drops all of them at the end. So to
// resume without loss, record a layer's results before yield returns, and set From to the first layer
// that is not recorded.
func (p *Plan) Solve(ctx context.Context, opts layers.Options, yield func(*Layer) error) error {
	if err := p.reach(ctx, opts, goal{from: max(opts.From, 1), to: p.Squares()}, true, yield); err != nil {
		return err
	}
	return dropLayers(opts.Store, p.Squares())
}

// SolveShare solves share number task, from 0, of the given number of shares of a layer from 1 to
// [Plan.Squares]. It reads the layers below from the store, and saves the pieces that are missing. It
// drops nothing. A table is never split among shares, so some may be empty.
func (p *Plan) SolveShare(ctx context.Context, opts layers.Options, layer, task, tasks int) error {
	if err := opts.CheckShare(layer, p.Squares(), task, tasks); err != nil {
		return err
	}
	size, _ := p.unit(layer)
	units := p.Pieces(layer) / size
	first, end := units*task/tasks*size, units*(task+1)/tasks*size
	if first == end {
		return nil
	}
	return p.reach(ctx, opts, goal{layer, layer, first, end}, false, nil)
}

// Stored yields a layer that the store holds. It solves again whatever it needs and does not find.
func (p *Plan) Stored(ctx context.Context, opts layers.Options, layer int, yield func(*Layer) error) error {
	if err := opts.CheckShare(layer, p.Squares(), 0, 1); err != nil {
		return err
	}
	return p.reach(ctx, opts, goal{from: layer, to: layer}, false, yield)
}

// Spent returns the highest layer that no layer above the given one reads, or 0. Once that layer is
// in a store and its results are recorded, all the layers up to this one can be dropped.
func (p *Plan) Spent(layer int) int { return max((layer+1)/2-1, 0) }
