package block

import (
	"negative/internal/packed"
	"negative/retro"
)

// leastMirrored is the fewest squares of a table that [mirror] takes.
const leastMirrored = 12

// mirror returns the table in which each colouring has the entry of its reverse. Cases that would
// read one table all over, a bit from each line of the cache, read the other in order.
//
// With a colouring cut into high, middle and low bits, those of one middle are a square tile, whose
// rows are the highs. The tile is transposed into that of the reversed middle.
func mirror(table retro.Bits, squares, workers int) retro.Bits {
	const most = 11 // bits of a tile's side: its rows lie on different pages, so they are as long as the cache allows
	side := min(squares/2, most)
	middle, width, mirrored := squares-2*side, 1<<side/64, retro.NewBits(squares)
	start := func(row int, mid uint64) int { return int(packed.Reversed(uint64(row), side)<<middle|mid) * width }
	inParallel(workers, 1<<middle, func(from, to int) {
		parts := make([][64 + 8]uint64, width*width) // of 64 by 64 bits, padded so as not to share lines of the cache
		for mid := uint64(from); mid < uint64(to); mid++ {
			for row := range 1 << side {
				for w, word := range table[start(row, packed.Reversed(mid, middle)):][:width] {
					parts[row/64*width+w][row%64] = word
				}
			}
			for i := range parts {
				packed.Transpose((*[64]uint64)(parts[i][:]))
			}
			for row := range 1 << side {
				line := mirrored[start(row, mid):][:width]
				for w := range line {
					line[w] = parts[w*width+row/64][row%64]
				}
			}
		}
	})
	return mirrored
}
