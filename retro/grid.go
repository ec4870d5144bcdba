package retro

import (
	"bytes"
	"iter"
	"slices"
	"strings"
)

// A grid is the layout behind boards and shapes: rows of cells, one byte each. A ring is a run of
// ring cells in one row, whose two ends are neighbours too.
type grid struct {
	width int
	cells string
}

// The cells of a grid. A shape is a grid whose squares are all A.
const (
	cellA, cellB, cellGap = 'A', 'B', '-'
	ringA, ringB, ringGap = 'a', 'b', '~'
)

func isSquare(cell byte) bool { return cell != cellGap && cell != ringGap }
func inRing(cell byte) bool   { return cell >= ringA }
func colourOf(cell byte) Colour {
	if cell == cellB || cell == ringB {
		return B
	}
	return A
}

// painted returns a square's cell in the given colour.
func painted(cell byte, c Colour) byte { return cell - byte(colourOf(cell)) + byte(c) }

// emptied returns the gap that a square's cell leaves.
func emptied(cell byte) byte {
	if inRing(cell) {
		return ringGap
	}
	return cellGap
}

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
func (g grid) Squares() int {
	return len(g.cells) - strings.Count(g.cells, string(cellGap)) - strings.Count(g.cells, string(ringGap))
}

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
	cells := g.squareCells()
	neighbours := make([][]int, len(cells))
	for square, at := range cells {
		for next := range g.around(at) {
			other, _ := slices.BinarySearch(cells, next)
			neighbours[square] = append(neighbours[square], other)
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

// around yields the cells of the squares next to a cell.
func (g grid) around(at int) iter.Seq[int] {
	return func(yield func(int) bool) {
		left, right := g.beside(at)
		for _, next := range [...]int{at - g.width, left, right, at + g.width} {
			if next >= 0 && next < len(g.cells) && isSquare(g.cells[next]) && !yield(next) {
				return
			}
		}
	}
}

// beside returns the cells on either side of a cell, with -1 for none.
func (g grid) beside(at int) (left, right int) {
	left, right = at-1, at+1
	if at%g.width == 0 {
		left = -1
	}
	if right%g.width == 0 {
		right = -1
	}
	if inRing(g.cells[at]) {
		start, end := g.ringAt(at)
		if at == start {
			left = end - 1
		}
		if at == end-1 {
			right = start
		}
	}
	return left, right
}

// ringAt returns the span of the ring that holds a cell.
func (g grid) ringAt(at int) (start, end int) {
	start, end = at, at+1
	for start%g.width > 0 && inRing(g.cells[start-1]) {
		start--
	}
	for end%g.width > 0 && inRing(g.cells[end]) {
		end++
	}
	return start, end
}

func (g grid) hasRing() bool {
	for at := range len(g.cells) {
		if inRing(g.cells[at]) {
			return true
		}
	}
	return false
}

// isRing reports whether the grid is one unbroken ring and nothing else.
func (g grid) isRing() bool { return g.cells != "" && strings.Trim(g.cells, "ab") == "" }

// window returns the part of the grid in the given rows and columns, ends excluded.
func (g grid) window(top, bottom, left, right int) grid {
	if top == 0 && left == 0 && right == g.width && bottom == g.Height() {
		return g
	}
	var cells strings.Builder
	for row := top; row < bottom; row++ {
		cells.WriteString(g.cells[row*g.width+left : row*g.width+right])
	}
	return grid{right - left, cells.String()}
}

// opened cuts each broken ring open after its first gap, which makes it an ordinary row.
func (g grid) opened() grid {
	for {
		at := strings.IndexByte(g.cells, ringGap)
		if at < 0 {
			return g
		}
		start, end := g.ringAt(at)
		g.cells = g.cells[:start] + ringToRow.Replace(g.cells[at+1:end]+g.cells[start:at+1]) + g.cells[end:]
	}
}

var (
	ringToRow = strings.NewReplacer("a", "A", "b", "B", "~", "-")
	rowToRing = strings.NewReplacer("A", "a", "B", "b", "-", "~")
)

// trimmed opens broken rings and drops the empty rows and columns around the squares.
func (g grid) trimmed() grid {
	g = g.opened()
	top, bottom, left, right := g.Height(), 0, g.width, 0
	for at := range len(g.cells) {
		if isSquare(g.cells[at]) {
			row, column := at/g.width, at%g.width
			top, bottom, left, right = min(top, row), row+1, min(left, column), max(right, column+1)
		}
	}
	if bottom == 0 {
		return grid{}
	}
	return g.window(top, bottom, left, right)
}

// components returns the connected parts, trimmed, in the order of their first squares.
func (g grid) components() []grid {
	g = g.opened()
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
		parts = append(parts, grid{g.width, string(part)}.trimmed())
	}
	return parts
}

// connected reports whether the grid has squares, and they are all in one part.
func (g grid) connected() bool {
	first := strings.IndexAny(g.cells, "ABab")
	return first >= 0 && len(g.flood(first, make([]bool, len(g.cells)))) == g.Squares()
}

// flood returns the cells of the part that holds a square, and marks them as seen.
func (g grid) flood(first int, seen []bool) []int {
	seen[first] = true
	cells := append(make([]int, 0, 16), first)
	for i := 0; i < len(cells); i++ {
		for next := range g.around(cells[i]) {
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
	left := 0
	for _, part := range parts {
		for row := range part.Height() {
			copy(cells[row*width+left:], part.cells[row*part.width:(row+1)*part.width])
		}
		left += part.width + 1
	}
	return grid{width, string(cells)}
}

// recoloured returns the grid with each square in the colour that a function gives it.
func (g grid) recoloured(colour func(square int, was Colour) Colour) grid {
	cells := []byte(g.cells)
	square := 0
	for at, cell := range cells {
		if isSquare(cell) {
			cells[at] = painted(cell, colour(square, colourOf(cell)))
			square++
		}
	}
	return grid{g.width, string(cells)}
}
