package search

import (
	"bytes"
	"slices"

	"negative/retro"
)

// extract takes the part that holds a cell off the grid, if there is one, and appends it to list.
func (c *catalogue) extract(list []part, at int) []part {
	if c.grid.cells[at] == gap {
		return list
	}
	if c.grid.gather(at) {
		return c.addBranched(list)
	}
	return c.addThin(list, c.grid.unwind)
}

// addJoined adds a connected board that is not on the grid, and notes it for [catalogue.regular].
func (c *catalogue) addJoined(list []part, b retro.Board) []part {
	cells := make([]byte, b.Squares())
	for i, colour := range b.Colours() {
		cells[i] = black + byte(colour)
	}
	c.graph.set(b.Neighbours(), cells)
	longer := c.extractJoined(list, 0)
	if p := longer[len(list):]; len(p) > 0 && !c.thin(p[0]) && len(cells) == b.Height()*b.Width() {
		if _, known := c.whole[p[0].index()]; !known {
			if p[0].swapped() {
				b = b.Swap()
			}
			c.whole[p[0].index()], c.bytes = b.Canonical(), c.bytes+recordBytes+int64(len(cells))
		}
	}
	return longer
}

// extractJoined is [catalogue.extract] for a square of the graph.
func (c *catalogue) extractJoined(list []part, square int32) []part {
	if c.graph.cells[square] == gap {
		return list
	}
	if !c.graph.gather(square) {
		return c.addThin(list, c.graph.unwind)
	}
	c.best, c.next = c.best[:0], c.graph.renumber(c.next[:0])
	number, known := c.edgeIndex[string(c.graph.edges)]
	if !known {
		number, c.edges = int32(len(c.edges)), append(c.edges, string(c.graph.edges))
		c.edgeIndex[c.edges[number]], c.bytes = number, c.bytes+recordBytes/2+int64(len(c.graph.edges))
	}
	return c.add(list, 0, number, c.offer(false))
}

func (c *catalogue) addThin(list []part, unwind func(line []byte) ([]byte, bool)) []part {
	var cycle bool
	if c.line, cycle = unwind(c.line[:0]); cycle {
		return c.addCycle(list, c.line)
	}
	return c.addStrip(list, c.line)
}

// addStrip, like the others below, offers each way of writing a part, and adds the least.
func (c *catalogue) addStrip(list []part, cells []byte) []part {
	c.best = c.best[:0]
	c.next = append(c.next[:0], cells...)
	swapped := c.offer(false)
	c.next = append(c.next[:0], cells...)
	slices.Reverse(c.next)
	return c.add(list, len(cells), 0, c.offer(swapped))
}

func (c *catalogue) addCycle(list []part, cells []byte) []part {
	c.best = c.best[:0]
	swapped := false
	for range 2 {
		for start := range cells {
			c.next = append(append(c.next[:0], cells[start:]...), cells[:start]...)
			swapped = c.offer(swapped)
		}
		slices.Reverse(cells)
	}
	return c.add(list, 0, 0, swapped)
}

// addBranched adds the part that the grid has gathered, turned to be no higher than wide.
func (c *catalogue) addBranched(list []part) []part {
	height, width := c.grid.crop()
	c.best = c.best[:0]
	swapped := false
	if height <= width {
		swapped = c.offerMirrors(height, width, width, 1, swapped)
	}
	if height >= width {
		swapped = c.offerMirrors(height, width, 1, height, swapped)
	}
	return c.add(list, max(height, width), 0, swapped)
}

// offerMirrors offers the four reflections of the cropped part, written with the given distances
// between its rows and between its columns.
func (c *catalogue) offerMirrors(height, width, perRow, perColumn int, swapped bool) bool {
	for _, down := range [2]int{perRow, -perRow} {
		for _, across := range [2]int{perColumn, -perColumn} {
			corner := max(-down, 0)*(height-1) + max(-across, 0)*(width-1)
			image := gaps(c.next, height*width)
			for i := range c.grid.squares {
				q := &c.grid.squares[i]
				image[corner+q.row*down+q.column*across] = q.colour
			}
			c.next = image
			swapped = c.offer(swapped)
		}
	}
	return swapped
}

// offer keeps the lesser of c.next and c.best in c.best. Where colours may be swapped, it first
// makes the first square black. It is told, and returns, whether c.best is swapped.
func (c *catalogue) offer(bestSwapped bool) bool {
	first := 0
	for c.next[first] == gap {
		first++
	}
	swapped := !c.impartial && c.next[first] == white
	if swapped {
		swap(c.next)
	}
	order := bytes.Compare(c.next, c.best)
	if order < 0 || len(c.best) == 0 {
		c.best, c.next = c.next, c.best
		return swapped
	}
	return bestSwapped && (order > 0 || swapped)
}

var opposite = [256]byte{black: white, white: black, gap: gap}

// swap changes the colour of every square, in place.
func swap(cells []byte) []byte {
	for i, cell := range cells {
		cells[i] = opposite[cell]
	}
	return cells
}

// add appends the part in c.best to list, and enters it in the catalogue if it is new.
func (c *catalogue) add(list []part, width int, edges int32, swapped bool) []part {
	if c.impartial && bytes.IndexByte(c.best, white) < 0 {
		return list
	}
	p, known := c.index[form{int32(width), edges, string(c.best)}]
	if !known {
		p = part(len(c.records) << 1)
		e := record{form{int32(width), edges, string(c.best)}, [2]int32{count(c.best, black), count(c.best, white)}}
		c.records = append(c.records, e)
		c.index[e.form] = p
		c.bytes += recordBytes + int64(len(e.cells))
	}
	if swapped {
		p |= 1
	}
	return append(list, p)
}

func count(cells []byte, colour byte) int32 { return int32(bytes.Count(cells, []byte{colour})) }
