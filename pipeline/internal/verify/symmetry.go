package verify

import (
	"context"
	"math/bits"
	"slices"
	"sync/atomic"

	"negative/internal/symmetry"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/work"
	"negative/retro"
	"negative/retro/cgt"
)

// symmetric checks that turning a board changes nothing.
func symmetric(ctx context.Context, workers int, s retro.Shape, table kinds.Entries) error {
	for _, turn := range symmetry.Generators(s) {
		if table.Bits != nil && !slices.ContainsFunc(table.Bits, func(plane retro.Bits) bool {
			return len(plane) < fingerprintWords || !sameFingerprint(ctx, workers, s.Squares(), plane, turn)
		}) {
			continue
		}
		// A block varies the squares that are low in a colouring or in its image, and so stays in cache.
		var within, between uint64
		for bit := uint64(1); bit < 1<<s.Squares(); bit <<= 1 {
			if min(bit, turn(bit)) < 1<<9 {
				within |= bit
			} else {
				between |= bit
			}
		}
		blocks := uint64(1) << bits.OnesCount64(between)
		var taken atomic.Uint64
		err := work.Each(ctx, workers, make([]struct{}, min(uint64(workers), blocks)), func(ctx context.Context, _ struct{}) (err error) {
			defer cgt.Catch(&err) // from wording a value
			for block := taken.Add(1) - 1; block < blocks && ctx.Err() == nil; block = taken.Add(1) - 1 {
				if err := symmetricBlock(s, table, turn, deposit(block, between), within); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// symmetricBlock checks each colouring that is first with any of the bits of within added.
func symmetricBlock(s retro.Shape, table kinds.Entries, turn func(uint64) uint64, first, within uint64) error {
	for added := within; ; added = (added - 1) & within {
		if c, image := first|added, turn(first|added); table.At(c) != table.At(image) {
			return wrong(s.Board(c), "it gives %s for %s but %s for %s, which is the same board turned",
				table.Text(table.At(c)), s.Board(c), table.Text(table.At(image)), s.Board(image))
		}
		if added == 0 {
			return nil
		}
	}
}

// deposit spreads the low bits of x over the places of a mask's bits.
func deposit(x, mask uint64) (spread uint64) {
	for ; mask != 0; x, mask = x>>1, mask&(mask-1) {
		spread |= x & 1 * (mask & -mask)
	}
	return spread
}
