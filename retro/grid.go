package retro

import (
	"bytes"
	"slices"
	"strings"
)

// A grid is the layout behind boards and shapes: rows of cells, one byte each. Squares are neighbours
// as on squared paper, except within a [region].
type grid struct {
	width  int
	joined regionList
	cells  string
}

// The cells of a grid. A shape is a grid whose squares are all A.
const cellA, cellB, cellGap = 'A', 'B', '-'

func isSquare(cell byte) bool   { return cell != cellGap }
func colourOf(cell byte) Colour { return Colour(cell - cellA) }
func cellOf(c Colour) byte      { return cellA + byte(c) }

// Width returns the number of columns, gaps included.
func (g grid) Width() int { return g.width }

// Height returns the number of rows, gaps included.
func (g grid) Height() int {
	if g.width == 0 {
		return 0
	}
	return len(g.cells) / g.width
}

// Squares returns the number of squares.
func (g grid) Squares() int { return len(g.cells) - strings.Count(g.cells, string(cellGap)) }

// isFull reports whether the grid has squares and no gaps.
func (g grid) isFull() bool { return g.cells != "" && strings.IndexByte(g.cells, cellGap) < 0 }

// A Place is where a square stands, counted from 1.
type Place struct {
	Row    int `json:"row"`
	Column int `json:"column"`
}

// Places returns the place of each square.
func (g grid) Places() []Place {
	var places []Place
	for _, at := range g.squareCells() {
		places = append(places, Place{at/g.width + 1, at%g.width + 1})
	}
	return places
}

// Neighbours returns, for each square, the squares that change colour when it is taken.
func (g grid) Neighbours() [][]int {
	if e, isGraph := g.wholeGraph(); isGraph {
		return e.code().AllNeighbours()
	}
	cells := g.squareCells()
	neighbours := make([][]int, len(cells))
	all := make([]int, 0, 4*len(cells))
	for square, at := range cells {
		first := len(all)
		all = g.around(all, at)
		for i := first; i < len(all); i++ {
			all[i], _ = slices.BinarySearch(cells, all[i])
		}
		if len(all) > first {
			neighbours[square] = slices.Clip(all[first:])
		}
	}
	return neighbours
}

// squareCells returns the cell of each square.
func (g grid) squareCells() []int {
	cells := make([]int, 0, len(g.cells))
	for at := range len(g.cells) {
		if isSquare(g.cells[at]) {
			cells = append(cells, at)
		}
	}
	return cells
}

// around appends the cells of a square's neighbours to list.
func (g grid) around(list []int, at int) []int {
	row, column := at/g.width, at%g.width
	add := func(next int, within bool) {
		if within && isSquare(g.cells[next]) {
			list = append(list, next)
		}
	}
	for r := range g.regions {
		if r.left <= column && column < r.left+r.width {
			for _, next := range r.neighbours(r.height, r.width, (row-r.top)*r.width+column-r.left) {
				add((r.top+next/r.width)*g.width+r.left+next%r.width, true)
			}
			return list
		}
	}
	add(at-g.width, row > 0)
	add(at-1, column > 0)
	add(at+1, column+1 < g.width)
	add(at+g.width, at+g.width < len(g.cells))
	return list
}

// cellsIn returns the cells in the given rows and columns, ends excluded.
func (g grid) cellsIn(top, bottom, left, right int) string {
	if right-left == g.width {
		return g.cells[top*g.width : bottom*g.width]
	}
	var cells strings.Builder
	for row := top; row < bottom; row++ {
		cells.WriteString(g.cells[row*g.width+left : row*g.width+right])
	}
	return cells.String()
}

// paste copies rows of cells over the start of rows that are no narrower.
func paste(to []byte, toWidth int, cells string, width int) {
	for row := range len(cells) / width {
		copy(to[row*toWidth:], cells[row*width:(row+1)*width])
	}
}

// window returns the part of the grid in the given rows and columns, which must cut no region.
func (g grid) window(top, bottom, left, right int) grid {
	inside := make([]region, 0, 1)
	for r := range g.regions {
		if left <= r.left && r.left < right {
			inside = append(inside, region{r.topology, r.top - top, r.left - left, r.height, r.width})
		}
	}
	return grid{right - left, listOf(inside, g.joined), g.cellsIn(top, bottom, left, right)}
}

// trimmed flattens the grid, and drops the empty rows and columns around its squares and regions.
func (g grid) trimmed() grid {
	if g.isFull() {
		return g
	}
	g = g.flattened()
	top, bottom, left, right := g.Height(), 0, g.width, 0
	for at := range len(g.cells) {
		if isSquare(g.cells[at]) {
			row, column := at/g.width, at%g.width
			top, bottom, left, right = min(top, row), row+1, min(left, column), max(right, column+1)
		}
	}
	for r := range g.regions {
		top, bottom, left, right = min(top, r.top), max(bottom, r.top+r.height), min(left, r.left), max(right, r.left+r.width)
	}
	if bottom == 0 {
		return grid{}
	}
	return g.window(top, bottom, left, right)
}

// components returns the connected parts, trimmed, in the order of their first squares.
func (g grid) components() []grid {
	g = g.flattened()
	var parts []grid
	seen := make([]bool, len(g.cells))
	for _, first := range g.squareCells() {
		if seen[first] {
			continue
		}
		part := bytes.Repeat([]byte{cellGap}, len(g.cells))
		for _, at := range g.flood(first, seen) {
			part[at] = g.cells[at]
		}
		parts = append(parts, g.with(part).trimmed())
	}
	return parts
}

// Connected reports whether the grid has squares, and they are all in one part.
func (g grid) Connected() bool {
	if e, isGraph := g.wholeGraph(); isGraph {
		return e.code().Connected()
	}
	first := strings.IndexAny(g.cells, "AB")
	return first >= 0 && len(g.flood(first, make([]bool, len(g.cells)))) == g.Squares()
}

// flood returns the cells of the part that holds a square, and marks them as seen.
func (g grid) flood(first int, seen []bool) []int {
	seen[first] = true
	cells := append(make([]int, 0, 16), first)
	room := make([]int, 0, 8)
	for i := 0; i < len(cells); i++ {
		for _, next := range g.around(room, cells[i]) {
			if !seen[next] {
				seen[next] = true
				cells = append(cells, next)
			}
		}
	}
	return cells
}

// sideBySide lays grids in a row, with a column of gaps between them.
func sideBySide(parts []grid) grid {
	parts = slices.DeleteFunc(parts, func(g grid) bool { return g.cells == "" })
	if len(parts) == 0 {
		return grid{}
	}
	height, width := 0, -1
	for _, part := range parts {
		height, width = max(height, part.Height()), width+part.width+1
	}
	cells := bytes.Repeat([]byte{cellGap}, height*width)
	var regions []region
	left := 0
	for _, part := range parts {
		paste(cells[left:], width, part.cells, part.width)
		for r := range part.regions {
			r.left += left
			regions = append(regions, r)
		}
		left += part.width + 1
	}
	return grid{width, listOf(regions, parts[0].joined), string(cells)}
}

// with returns the grid with other cells in the same places.
func (g grid) with(cells []byte) grid { return grid{g.width, g.joined, string(cells)} }

// recoloured returns the grid with each square in the colour that a function gives it.
func (g grid) recoloured(colour func(square int, was Colour) Colour) grid {
	cells := []byte(g.cells)
	square := 0
	for at, cell := range cells {
		if isSquare(cell) {
			cells[at] = cellOf(colour(square, colourOf(cell)))
			square++
		}
	}
	return g.with(cells)
}
