package values

import (
	"math/bits"

	"negative/retro/internal/graph"
)

// A table is solved in blocks of colourings, each of up to side rows and side columns.
const (
	sideBits  = 6
	side      = 1 << sideBits
	blockBits = 2 * sideBits
)

// A window reads a part's value in each colouring of a block.
type window[V Value] struct {
	part[V]
	values      []V
	row, column [side]uint32 // an index is the exclusive or of one of each
}

func newWindows[V Value](parts []part[V]) []window[V] {
	windows := make([]window[V], len(parts))
	for i, p := range parts {
		w := &windows[i]
		w.part, w.values = p, p.node.values
		for c := uint32(1); c < side; c++ {
			w.column[c] = w.column[c&(c-1)] ^ p.image[bits.TrailingZeros32(c)]
			w.row[c] = w.row[c&(c-1)] ^ p.image[sideBits+bits.TrailingZeros32(c)]
		}
	}
	return windows
}

// aim moves windows to the block that starts at a colouring.
func aim[V Value](windows []window[V], start uint32) {
	for i := range windows {
		w := &windows[i]
		change := w.index(start) ^ w.row[0]
		for r := range w.row {
			w.row[r] ^= change
		}
	}
}

func (w *window[V]) at(colouring uint32) V {
	return w.values[w.row[colouring/side%side]^w.column[colouring%side]]
}

// A block is some colourings of a node, with windows on what each move leaves.
type block[V Value] struct {
	*node[V]
	start, size uint32
	moves       [][]window[V] // by the bit of the square taken
	mirrored    bool          // whether a colouring read backwards is the same position

	labelling graph.Labelling
}

// open moves on to one block of a node.
func (b *block[V]) open(p *plan[V], n *node[V], number int) {
	if b.node != n {
		g := n.graph()
		b.node, b.moves, b.mirrored = n, b.moves[:0], true
		for bit := range g {
			b.moves = append(b.moves, newWindows(p.take(&b.labelling, g, bit)))
			b.mirrored = b.mirrored && g[bit] == bits.Reverse64(g[len(g)-1-bit])>>(64-len(g))
		}
	}
	b.start, b.size = uint32(number)<<blockBits, 1<<min(n.squares, blockBits)
	for _, windows := range b.moves {
		aim(windows, b.start)
	}
}

func blocksOf(squares int) int { return 1 << max(squares-blockBits, 0) }
