package verify

import (
	"context"
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"negative/internal/symmetry"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/rows"
	"negative/pipeline/internal/work"
	"negative/retro"
	"negative/retro/cgt"
)

// symmetric checks that turning a board changes nothing.
func symmetric(ctx context.Context, workers int, s retro.Shape, table kinds.Entries) error {
	for _, turn := range symmetry.Generators(s) {
		mayDiffer := func(plane retro.Bits) bool {
			return len(plane) < fingerprintWords || !sameFingerprint(ctx, workers, s.Squares(), plane, turn)
		}
		if table.Bits != nil && !slices.ContainsFunc(table.Bits, mayDiffer) {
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
		err := work.Deal(ctx, workers, 1<<bits.OnesCount64(between), func(blocks iter.Seq[int]) (err error) {
			defer cgt.Catch(&err) // from wording a value
			for block := range blocks {
				if err := symmetricBlock(s, table, turn, deposit(uint64(block), between), within); err != nil {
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

// symmetricBlock checks the colourings that come of adding any subset of the bits of within to first.
func symmetricBlock(s retro.Shape, table kinds.Entries, turn func(uint64) uint64, first, within uint64) error {
	for added := within; ; added = (added - 1) & within {
		if c, image := first|added, turn(first|added); table.At(c) != table.At(image) {
			return &rows.Mismatch{Board: s.Board(c), Message: fmt.Sprintf("it gives %s for %s but %s for %s, which is the same board turned",
				table.Text(table.At(c)), s.Board(c), table.Text(table.At(image)), s.Board(image))}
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
