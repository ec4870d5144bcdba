package retro

import (
	"math/bits"
	"slices"
)

// A turn is one of the eight reflections and rotations of a grid.
type turn uint8

const (
	mirrorColumns turn = 1 << iota
	mirrorRows
	transpose
	turns
)

// source returns the cell of g that a turn puts in the given row and column.
func (t turn) source(g grid, height, row, column int) int {
	if t&transpose != 0 {
		row, column = column, row
	}
	if t&mirrorColumns != 0 {
		column = g.width - 1 - column
	}
	if t&mirrorRows != 0 {
		row = height - 1 - row
	}
	return row*g.width + column
}

// size returns the height and width of g after a turn.
func (t turn) size(g grid) (height, width int) {
	if t&transpose != 0 {
		return g.width, g.Height()
	}
	return g.Height(), g.width
}

// of returns a grid after the turn. One that has regions cannot be transposed.
func (t turn) of(g grid) grid {
	if t == 0 {
		return g
	}
	height, width := t.size(g)
	cells := make([]byte, 0, len(g.cells))
	for row := range height {
		for column := range width {
			cells = append(cells, g.cells[t.source(g, g.Height(), row, column)])
		}
	}
	regions := make([]region, 0, 1)
	for r := range g.regions {
		if t&mirrorRows != 0 {
			r.top = height - r.top - r.height
		}
		if t&mirrorColumns != 0 {
			r.left = width - r.left - r.width
		}
		r.topology = r.mirrored(t)
		regions = append(regions, r)
	}
	slices.SortFunc(regions, func(a, b region) int { return a.left - b.left })
	return grid{width, listOf(regions, g.joined), string(cells)}
}

// outlineBefore reports whether turn t gives an outline that is less, as text, than turn u does.
// Both must give the same size. A square sorts before a gap.
func outlineBefore(g grid, t, u turn) bool {
	height, width := t.size(g)
	rows := g.Height()
	for row := range height {
		for column := range width {
			a, b := isSquare(g.cells[t.source(g, rows, row, column)]), isSquare(g.cells[u.source(g, rows, row, column)])
			if a != b {
				return a
			}
		}
	}
	return false
}

// canonicalTurn returns the first turn that makes a trimmed grid no higher than wide, and then
// least as an outline.
func canonicalTurn(g grid) turn {
	first, end := turn(0), turns
	switch {
	case !g.OnGrid():
		return 0
	case g.Height() < g.width:
		end = transpose
	case g.Height() > g.width:
		first = transpose
	}
	best := first
	for t := first + 1; t < end; t++ {
		if outlineBefore(g, t, best) {
			best = t
		}
	}
	return best
}

func (g grid) canonical() grid {
	g = g.trimmed()
	return canonicalTurn(g).of(g)
}

// symmetries returns, for each reflection and rotation that keeps a trimmed grid's shape, the
// square that it puts in each square's place. The identity is left out, and none stands twice.
// The first few, the generators, give all the rest.
func (g grid) symmetries() (all [][]int, generators int) {
	end := turns
	if !g.OnGrid() {
		if end = transpose; g.isFull() {
			return g.topology().symmetries(g.Height(), g.width)
		}
	}
	cells, shape := g.squareCells(), Board{g}.Shape().grid
	for t := range end {
		if t.of(shape) != shape {
			continue
		}
		from := make([]int, len(cells))
		for square, at := range cells {
			from[square], _ = slices.BinarySearch(cells, t.source(g, g.Height(), at/g.width, at%g.width))
		}
		if !slices.IsSorted(from) && !slices.ContainsFunc(all, func(s []int) bool { return slices.Equal(s, from) }) {
			all = append(all, from)
		}
	}
	return all, len(all)
}

// Lowest reports whether no reflection or rotation that keeps the board's shape gives it a smaller
// number.
func (b Board) Lowest() bool {
	b = b.Trim()
	colours := b.Colours()
	image := make([]Colour, len(colours))
	symmetries, _ := b.symmetries()
	for _, from := range symmetries {
		for square := range image {
			image[square] = colours[from[square]]
		}
		if slices.Compare(image, colours) < 0 {
			return false
		}
	}
	return true
}

// Symmetries returns what each reflection and rotation that keeps the shape does to a colouring.
// The identity is left out. The shape has at most [MaxNumbered] squares.
func (s Shape) Symmetries() []func(colouring uint64) uint64 {
	all, _ := s.trimmed().symmetries()
	return onColourings(all)
}

// Generators returns some of [Shape.Symmetries] that, one after another, give all the rest.
func (s Shape) Generators() []func(colouring uint64) uint64 {
	all, generators := s.trimmed().symmetries()
	return onColourings(all[:generators])
}

func onColourings(symmetries [][]int) (maps []func(uint64) uint64) {
	for _, from := range symmetries {
		if n := len(from); slices.IsSortedFunc(from, func(a, b int) int { return b - a }) {
			maps = append(maps, func(c uint64) uint64 { return bits.Reverse64(c) >> (64 - n) })
		} else {
			maps = append(maps, bitPermutation(from))
		}
	}
	return maps
}

// bitPermutation returns a function that moves squares within a colouring, four at a time.
func bitPermutation(from []int) func(uint64) uint64 {
	n := len(from)
	images := make([][16]uint64, (n+3)/4)
	for square, source := range from {
		bit := n - 1 - source
		for nibble := range 16 {
			images[bit/4][nibble] |= uint64(nibble>>(bit%4)&1) << (n - 1 - square)
		}
	}
	return func(colouring uint64) (image uint64) {
		for i := range images {
			image |= images[i][colouring&15]
			colouring >>= 4
		}
		return image
	}
}

// LowestTest returns [Board.Lowest] as a fast test on the shape's colourings.
func (s Shape) LowestTest() func(colouring uint64) bool {
	symmetries := s.Symmetries()
	return func(colouring uint64) bool {
		for _, image := range symmetries {
			if image(colouring) < colouring {
				return false
			}
		}
		return true
	}
}
