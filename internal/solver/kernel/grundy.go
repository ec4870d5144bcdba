package kernel

import "math/bits"

// Grundy values are found for a block of colourings at a time. The low bits of a colouring are its
// column in the block, so that a row is a cache line, and the next bits are its row.
const (
	sideBits = 6
	side     = 1 << sideBits
	lane     = 16 // the bytes that every kind of vector can shuffle among themselves

	// GrundyBlock is the number of colourings in a block.
	GrundyBlock = side * side
)

// A Part is a component of what a move leaves. In a colouring of the whole shape its value is
// Values[i], where i is Flip xor the Image of each bit that the colouring has set.
type Part struct {
	Values []uint8 // a power of two of them, each under 32
	Image  [32]uint32
	Flip   uint32
}

// A Grundy gives each colouring of a shape the least value that no move leaves. The move in a bit
// is open where that bit is set, and leaves the xor of its parts' values. It is not safe for
// concurrent use.
type Grundy struct {
	vector, wide bool
	options      []option // by the bit of the move
	open         []*option
	first        uint32 // the colouring that the views are aimed at
}

// An option is a move, as the vector code reads it. asmgen knows its layout.
type option struct {
	views  [2]view
	closed [side]uint8 // in each column: 32 if the move is not open there, which is no value
	rows   uint64      // the set of those in which it is open

	// Parts that have no view of their own are added up in sums, which the last view reads.
	far  []reader
	sums *[GrundyBlock]uint8
}

// A view reads a row of a part with one load and one shuffle: values[first ^ rows[r] ^ columns[c]].
// The columns of a lane differ only within a lane, and the values fill at least a row.
type view struct {
	columns [side]uint8
	rows    [side]uint32
	values  *uint8
	first   uint32
	part    *Part // nil if first is 0 in every block
}

// A reader reads any part, a colouring at a time.
type reader struct {
	*Part
	rows, columns [side]uint32
}

// NewGrundy returns a Grundy that uses the widest vectors that the processor has, unless portable is set.
func NewGrundy(portable bool) *Grundy {
	return &Grundy{vector: Vectorised && !portable, wide: hasLines && !portable}
}

// SetMoves describes a shape by the parts that are left by the move in each bit.
func (g *Grundy) SetMoves(moves [][]Part) {
	if len(moves) > cap(g.options) {
		g.options = make([]option, len(moves))
	}
	g.options, g.first = g.options[:len(moves)], 0
	for bit, parts := range moves {
		g.options[bit].set(bit, parts)
	}
}

func (o *option) set(bit int, parts []Part) {
	o.views, o.far, o.rows = [2]view{noView, noView}, o.far[:0], 0
	for i := range side {
		o.closed[i] = 0
		if bit < sideBits && i>>bit&1 == 0 {
			o.closed[i] = 32
		}
		if bit/sideBits != 1 || i>>(bit-sideBits)&1 != 0 {
			o.rows |= 1 << i
		}
	}
	viewed := 0
	for i := range parts {
		r := parts[i].reader()
		if fits := viewed == 0 || len(parts) == 2; fits && r.columns[lane-1] < lane && r.columns[side-1] < side {
			o.views[viewed] = r.view()
			viewed++
		} else {
			o.far = append(o.far, r)
		}
	}
	if len(o.far) > 0 {
		if o.sums == nil {
			o.sums = new([GrundyBlock]uint8)
		}
		sums := &o.views[1]
		sums.values = &o.sums[0]
		for i := range side {
			sums.rows[i], sums.columns[i] = uint32(i*side), uint8(i)
		}
	}
}

// noView reads zeros.
var noView = view{values: &new([side]uint8)[0]}

// image returns the xor of the images of some bits.
func (p *Part) image(colouring uint32) (index uint32) {
	for ; colouring != 0; colouring &= colouring - 1 {
		index ^= p.Image[bits.TrailingZeros32(colouring)%32]
	}
	return index
}

// reader also keeps the vector code, which tests no bounds, inside the part's values.
func (p *Part) reader() reader {
	var reached, overlap uint32
	for _, image := range p.Image {
		reached, overlap = reached|image, overlap|reached&image
	}
	if overlap != 0 || uint64(reached|p.Flip) >= uint64(len(p.Values)) || bits.OnesCount(uint(len(p.Values))) != 1 {
		panic("kernel: the part does not fit its values")
	}
	r := reader{Part: p}
	for i := uint32(1); i < side; i++ {
		low := bits.TrailingZeros32(i)
		r.columns[i] = r.columns[i&(i-1)] ^ p.Image[low]
		r.rows[i] = r.rows[i&(i-1)] ^ p.Image[sideBits+low]
	}
	return r
}

func (r *reader) view() view {
	values := r.Values
	if len(values) < side {
		values = append(make([]uint8, 0, side), values...)
	}
	v := view{rows: r.rows, values: &values[0], first: r.Flip, part: r.Part}
	for i, column := range r.columns {
		v.columns[i] = uint8(column)
	}
	return v
}

// Solve fills in one block of the shape's table, by its number.
func (g *Grundy) Solve(table []uint8, block int) {
	first := uint32(block) * GrundyBlock
	dst := table[first:][:min(len(table), GrundyBlock)]
	rows := (len(dst) + side - 1) / side
	g.open = g.open[:0]
	for bit := range g.options {
		o := &g.options[bit]
		for i := range o.views {
			if v := &o.views[i]; v.part != nil {
				v.first ^= v.part.image(first ^ g.first)
			}
		}
		if bit < 2*sideBits || first>>bit&1 != 0 {
			o.addUp(first, bit, rows)
			g.open = append(g.open, o)
		}
	}
	g.first = first
	if len(dst) >= side {
		g.mex(dst, g.open)
		return
	}
	var row [side]uint8
	g.mex(row[:], g.open)
	copy(dst, row[:])
}

// addUp fills in the sums of the far parts, where the move is open.
func (o *option) addUp(first uint32, bit, rows int) {
	if len(o.far) == 0 {
		return
	}
	clear(o.sums[:rows*side])
	needed := uint(1) << bit % side
	for i := range o.far {
		r := &o.far[i]
		values, start := r.Values, r.Flip^r.image(first)
		for row := range rows {
			if o.rows>>row&1 == 0 {
				continue
			}
			sums, start := (*[side]uint8)(o.sums[row*side:]), start^r.rows[row]
			for c := needed; c < side; c = (c + 1) | needed {
				sums[c] ^= values[start^r.columns[c]]
			}
		}
	}
}
