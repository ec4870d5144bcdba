package packed

import (
	"iter"
	"slices"

	"negative/retro"
)

// A cell is the place of a square, and the region that holds it, if any.
type cell struct {
	retro.Place
	region retro.Region
}

func (b Board) cellList() (cells []cell) {
	whole := b.Recut().Unpack()
	regions := whole.Regions()
	for _, place := range whole.Places() {
		c := cell{Place: place}
		if i := slices.IndexFunc(regions, func(r retro.Region) bool { return r.Holds(place) }); i >= 0 {
			c.region = regions[i]
		}
		cells = append(cells, c)
	}
	return cells
}

// inRegion returns the cell as if its region were the whole board. Squares on the grid are all alike.
func (c cell) inRegion() cell {
	if c.region == (retro.Region{}) {
		return cell{}
	}
	c.Row, c.Column, c.region.Top, c.region.Left = c.Row-c.region.Top, c.Column-c.region.Left, 0, 0
	return c
}

// moved returns the place some rows down and columns across, round any joins of the cell's region.
func (c cell) moved(down, across int) retro.Place {
	to, r := retro.Place{Row: c.Row + down, Column: c.Column + across}, c.region
	if r.Family.Wraps() {
		to.Column = r.Left + 1 + (to.Column-1-r.Left+r.Width)%r.Width
	}
	if r.Family == retro.Torus {
		to.Row = r.Top + 1 + (to.Row-1-r.Top)%r.Height
	}
	return to
}

// Places yields the squares on which those of a pattern fall, in each place where its shape fits. The
// squares of both are those of [Board.Recut], and the slice does not outlast the visit.
//
// A pattern that touches a region must lie within it, and may pass round its joins. A region of the
// pattern fits only on one of its family and size. With a graph on either side, the pattern must be one
// square.
func (b Board) Places(pattern Board) iter.Seq[[]int] {
	cells, wanted := b.cellList(), pattern.cellList()
	squares := make(map[retro.Place]int, len(cells))
	for square, c := range cells {
		squares[c.Place] = square
	}
	height, width := pattern.Size()
	return func(yield func([]int) bool) {
		under := make([]int, len(wanted))
		for _, start := range cells {
			r := start.region
			within := pattern.OnGrid() && height <= r.Height && width <= r.Width ||
				width == r.Width && start.inRegion().region == wanted[0].region
			fits := true
			for i := 0; fits && i < len(wanted); i++ {
				down, across := wanted[i].Row-wanted[0].Row, wanted[i].Column-wanted[0].Column
				if within {
					under[i], fits = squares[start.moved(down, across)]
					fits = fits && cells[under[i]].region == r
				} else {
					under[i], fits = squares[retro.Place{Row: start.Row + down, Column: start.Column + across}]
					fits = fits && cells[under[i]].inRegion() == wanted[i].inRegion()
				}
			}
			if fits && !yield(under) {
				return
			}
		}
	}
}

// occurrences is [Board.Count] for any two boards.
func occurrences(b, pattern Board) (count int) {
	colours, wanted := b.Recut().Unpack().Colours(), pattern.Recut().Unpack().Colours()
	for under := range b.Places(pattern) {
		if slices.EqualFunc(under, wanted, func(square int, c retro.Colour) bool { return colours[square] == c }) {
			count++
		}
	}
	return count
}
