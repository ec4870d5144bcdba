package retro

import "slices"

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

// of returns a grid after the turn. One that has regions can be transposed only if it is one region.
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
		if t&transpose != 0 {
			r.height, r.width = r.width, r.height
		}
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
	for r := range g.regions {
		end = r.turns()
		if r.width < g.width {
			return 0
		}
	}
	switch {
	case end < turns:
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
	if _, isGraph := g.wholeGraph(); isGraph {
		return g
	}
	g = g.trimmed()
	return canonicalTurn(g).of(g)
}
