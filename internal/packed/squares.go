package packed

import (
	"math/bits"
	"slices"

	"negative/retro"
)

// Grade returns (As − Bs + 2·edges) mod 4. Taking an A lowers it by 1, and taking a B raises it by 1.
func (b Board) Grade() int {
	white, ends := bits.OnesCount64(b.white), 2*bits.OnesCount64(b.squares&(b.squares>>1))
	if b.shape != nil {
		whole := b.Unpack()
		white = len(whole.Moves(retro.Partisan, retro.Bob))
		for _, neighbours := range whole.Neighbours() {
			ends += len(neighbours)
		}
	}
	return (b.Squares() - 2*white + ends) & 3
}

// SquareAt returns which square is in a cell, if any. Both are counted from 0, in reading order.
func (b Board) SquareAt(cell int) (square int, ok bool) {
	_, width := b.Size()
	if b.shape == nil {
		upTo := b.squares >> (width - 1 - cell)
		return bits.OnesCount64(upTo) - 1, upTo&1 == 1
	}
	square = slices.Index(b.Unpack().Places(), retro.Place{Row: cell/width + 1, Column: cell%width + 1})
	return square, square >= 0
}
