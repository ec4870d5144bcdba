package kernel

import (
	"math/bits"
	"unsafe"
)

// Rows is a table cut into equal parts by the highest bits of its index. They may lie anywhere.
type Rows [1 << lineBits][]uint64

// A tile has the positions that are alike but for nine index bits at each end, which is a line from
// each row. Reversing the index sends it onto another tile.
type tile [len(Rows{})]quarters

// A Mirror adds to a table the same table with its index reversed. The table may be too large to lie
// in one block of memory, and has at least 18 index bits.
type Mirror struct {
	rows   [len(Rows{})]*uint64
	middle int // the index bits that tell tiles apart
	pair   Move
}

// NewMirror prepares to add a table's mirror image to it.
func NewMirror(rows *Rows) *Mirror {
	m := &Mirror{middle: bits.Len(uint(len(rows[0])/lineWords)) - 1}
	for i, row := range rows {
		if m.middle < 0 || len(row) != lineWords<<m.middle {
			panic("kernel: the rows do not make a table")
		}
		m.rows[i] = &row[0]
	}
	m.pair = Move{Bits: blockBits + 1, Taken: None, Flip: 1 << blockBits}
	for i := range blockBits {
		m.pair.To[i] = uint8(blockBits - 1 - i)
	}
	m.pair.To[blockBits] = blockBits
	return m
}

// A part is the tiles that are alike but for some index bits at each end of the middle. They stand
// side by side, and so do their images.
func (m *Mirror) ends() int { return min(m.middle/2, 2) }

// Parts returns the number of parts that the work is cut into. They write to different words.
func (m *Mirror) Parts() int { return 1 << (m.middle - 2*m.ends()) }

// AddMirror does one part of the work.
func (k *Kernel) AddMirror(m *Mirror, part int) {
	reversed := func(x, n int) int { return int(bits.Reverse64(uint64(x)) >> (64 - n)) }
	ends := m.ends()
	partImage := reversed(part, m.middle-2*ends)
	if partImage < part || part >= m.Parts() {
		return // the other part does both
	}
	if k.tiles == nil {
		k.tiles = new([2]tile)
	}
	pair := m.pair
	pair.From = unsafe.Slice(&k.tiles[0][0][0][0], 2*blockWords)
	for i := range 1 << (2 * ends) {
		one := i>>ends<<(m.middle-ends) | part<<ends | i&(1<<ends-1)
		other := reversed(one, m.middle)
		if partImage == part && other < one {
			continue
		}
		m.read(&k.tiles[0], one)
		m.read(&k.tiles[1], other)
		k.Apply(pair.From, &pair)
		m.write(&k.tiles[0], one)
		m.write(&k.tiles[1], other)
	}
}

func (m *Mirror) read(t *tile, number int) {
	for i := range t {
		d, s := &t[i], at[quarters](m.rows[i], uint64(number)*lineWords)
		d[0] = s[0]
		d[1] = s[1]
		d[2] = s[2]
		d[3] = s[3]
	}
}

func (m *Mirror) write(t *tile, number int) {
	for i := range t {
		d, s := at[quarters](m.rows[i], uint64(number)*lineWords), &t[i]
		d[0] = s[0]
		d[1] = s[1]
		d[2] = s[2]
		d[3] = s[3]
	}
}
