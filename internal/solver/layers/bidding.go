package layers

import (
	"context"
	"unsafe"

	"negative/internal/graph"
	"negative/internal/solver/kernel"
	"negative/retro"
)

// bidding is the induction of [retro.Bidding]. A shape's planes together hold a uint32 for each
// colouring: its value in units of 2^-(k+1).
//
// Swapping all colours turns a value v into 1 − v. So only Alice's moves are made, and the least of
// Bob's options is read from the other end of the table.
type bidding struct{}

func (bidding) planes(int) int                { return 32 }
func (bidding) weight() (bytes, time float64) { return 8, 2 }

func numerators(b *buffer, shape int) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(&b.from(shape)[0])), 1<<b.layer)
}

func (bidding) solve(ctx context.Context, p *parent) error {
	best := numerators(p.here, p.number) // of Alice's options, in the children's units
	if p.fresh {
		clear(p.here.from(p.number)[:p.here.shapeWords])
	}
	for i, child := range p.children {
		if err := p.workers.raise(ctx, best, numerators(p.below, child), &p.moves[i]); err != nil {
			return err
		}
	}
	for i := range p.mirrors {
		if err := p.workers.raise(ctx, best, best, &p.mirrors[i]); err != nil {
			return err
		}
	}
	one := uint32(1) << p.k
	for i, swapped := 0, len(best)-1; i <= swapped && p.last; i, swapped = i+1, swapped-1 {
		lead := best[i] - best[swapped]
		best[i], best[swapped] = one+lead, one-lead
	}
	return nil
}

// raise shares a move among the workers, by the tiles of the table that it reads.
func (ws workers) raise(ctx context.Context, dst, from []uint32, m *kernel.Move) error {
	split := tiles(m.Bits)
	return graph.Parallel(ctx, len(ws), 1<<split, func(_, part int) error {
		m.Raise(dst, from, split, part)
		return nil
	})
}

// Bidding returns the table of [retro.Bidding] for a shape. The job must be of that kind.
func (l *Layer) Bidding(shape retro.Shape) ([]uint32, error) {
	_, at, err := locateFor[bidding](l, shape)
	if err != nil {
		return nil, err
	}
	table := kernel.NewTable[uint32](1 << l.squares)
	return table, l.read(l.squares, at.number, func(ws workers, b *buffer) error {
		return ws.raise(l.ctx, table, numerators(b, at.number), new(at.reorder(l.squares)))
	})
}
