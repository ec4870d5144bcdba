package values

import (
	"math/bits"
	"slices"

	"negative/internal/graph"
)

// A table is solved in blocks of colourings, each of up to side rows and side columns. The kernel's
// blocks of Grundy values are of the same size.
const (
	sideBits  = 6
	side      = 1 << sideBits
	blockBits = 2 * sideBits
)

// A tiling cuts a table into blocks. The lowest bits of a colouring are its column, those from
// rowShift on are its row, and the rest are the number of its block.
type tiling struct {
	rows, columns uint32
	rowShift      int
}

// inRuns tiles a table so that each block is a run of colourings, which is the fastest to stream.
func inRuns(squares int) tiling {
	return tiling{1 << min(max(squares-sideBits, 0), sideBits), 1 << min(squares, sideBits), sideBits}
}

// byEnds tiles a table so that the colourings of a block differ in their first and last squares.
// Most moves on a strip then leave the same few parts, and the mirror image of a block is a block.
func byEnds(squares int) tiling {
	t := inRuns(squares)
	t.rowShift = max(squares-sideBits, sideBits)
	return t
}

func blocksOf(squares int) int { return 1 << max(squares-blockBits, 0) }

// start returns the first colouring of a block.
func (t tiling) start(block int) uint32 {
	spread := uint32(block) << sideBits
	below := spread & (1<<t.rowShift - 1)
	return (spread-below)<<sideBits | below
}

// A window reads a part's value in each colouring of a block.
type window[V Value] struct {
	part[V]
	values      []V
	row, column [side]uint32 // an index is the exclusive or of one of each
}

func newWindows[V Value](parts []part[V], t tiling) []window[V] {
	windows := make([]window[V], len(parts))
	for i, p := range parts {
		w := &windows[i]
		w.part, w.values = p, p.node.values
		for c := uint32(1); c < side; c++ {
			w.column[c] = w.column[c&(c-1)] ^ p.image[bits.TrailingZeros32(c)]
			w.row[c] = w.row[c&(c-1)] ^ p.image[t.rowShift+bits.TrailingZeros32(c)]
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

func (w *window[V]) at(row, column uint32) V { return w.values[w.row[row%side]^w.column[column%side]] }

// A block is some colourings of a node, with windows on what each move leaves.
type block[V Value] struct {
	*node[V]
	tiling
	first    uint32        // the colouring in row 0 and column 0
	moves    [][]window[V] // by the bit of the square taken
	mirrored bool          // whether a colouring read backwards is the same position

	labelling graph.Labelling
}

// open moves on to one block of a node.
func (b *block[V]) open(p *plan[V], n *node[V], number int) {
	t := byEnds(n.squares)
	if b.node != n {
		g := n.graph()
		b.node, b.tiling, b.moves, b.mirrored = n, t, b.moves[:0], slices.Equal(g, g.Reversed())
		for bit := range g {
			b.moves = append(b.moves, newWindows(p.take(&b.labelling, g, bit), t))
		}
	}
	b.first = t.start(number)
	for _, windows := range b.moves {
		aim(windows, b.first)
	}
}

func (b *block[V]) colouring(row, column uint32) uint32 { return b.first | row<<b.rowShift | column }

func (b *block[V]) swap(colouring uint32) uint32 { return colouring ^ uint32(len(b.values)-1) }

// mirror returns a colouring read backwards if that is the same position, or else unchanged.
func (b *block[V]) mirror(colouring uint32) uint32 {
	if !b.mirrored {
		return colouring
	}
	return bits.Reverse32(colouring) >> (32 - b.squares)
}

// rank orders colourings by block, and then by number.
func (b *block[V]) rank(colouring uint32) uint64 {
	within := (b.rows-1)<<b.rowShift | (b.columns - 1)
	return uint64(colouring&^within)<<32 | uint64(colouring)
}

// leader returns the least rank among a colouring's swap and mirrors.
func (b *block[V]) leader(colouring uint32) uint64 {
	image := b.mirror(colouring)
	return min(b.rank(colouring), b.rank(image), b.rank(b.swap(colouring)), b.rank(b.swap(image)))
}

// leads reports whether a block tiled by its ends has any colouring that is its own leader.
func (b *block[V]) leads() bool { return b.leader(b.first)>>32 == uint64(b.first) }

// leaders appends the columns of a row whose colourings are their own leaders.
func (b *block[V]) leaders(columns []uint32, row uint32) []uint32 {
	for column := range b.columns {
		if c := b.colouring(row, column); b.leader(c) == b.rank(c) {
			columns = append(columns, column)
		}
	}
	return columns
}
