package retro

import (
	"bytes"
	"slices"
)

// polyominoes meets every fixed polyomino once, by Redelmeier's method, and keeps those that
// are already turned the canonical way.
func polyominoes(squares int) []Shape {
	width := 2*squares + 1
	origin := width + squares // the first square in reading order; no cell before it is used
	met := make([]bool, width*(squares+2))
	var chosen []int
	var shapes []Shape

	var grow func(untried []int)
	grow = func(untried []int) {
		for len(untried) > 0 {
			at := untried[len(untried)-1]
			untried = untried[:len(untried)-1]
			chosen = append(chosen, at)
			if len(chosen) < squares {
				next := slices.Clone(untried)
				for _, cell := range [...]int{at - width, at - 1, at + 1, at + width} {
					if cell > origin && !met[cell] {
						met[cell] = true
						next = append(next, cell)
					}
				}
				added := next[len(untried):]
				grow(next)
				for _, cell := range added {
					met[cell] = false
				}
			} else if g, ok := wideGrid(chosen, width); ok && canonicalTurn(g) == 0 {
				shapes = append(shapes, Shape{g})
			}
			chosen = chosen[:len(chosen)-1]
		}
	}
	grow([]int{origin})
	slices.SortFunc(shapes, Shape.compareOutlines)
	return shapes
}

// wideGrid returns the trimmed grid of some cells of a plane, unless it is higher than wide.
func wideGrid(chosen []int, planeWidth int) (grid, bool) {
	top, bottom, left, right := chosen[0]/planeWidth, 0, planeWidth, 0
	for _, at := range chosen {
		bottom, left, right = max(bottom, at/planeWidth+1), min(left, at%planeWidth), max(right, at%planeWidth+1)
	}
	height, width := bottom-top, right-left
	if height > width {
		return grid{}, false
	}
	cells := bytes.Repeat([]byte{cellGap}, height*width)
	for _, at := range chosen {
		cells[(at/planeWidth-top)*width+at%planeWidth-left] = cellA
	}
	return grid{width: width, cells: string(cells)}, true
}
