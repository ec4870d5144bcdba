package parts

import (
	"bytes"
	"slices"
)

// lift takes the part that holds a cell off the sheet, if there is one, and appends it to list.
func (c *Catalogue) lift(list []Part, at int) []Part {
	if c.sheet.cells[at] == gap {
		return list
	}
	if c.sheet.gather(at) {
		return c.addBranched(list)
	}
	var loop bool
	if c.line, loop = c.sheet.unwind(c.line[:0]); loop {
		return c.addRing(list, c.line)
	}
	return c.addStrip(list, c.line)
}

// addStrip, like the others below, offers each way of writing a part, and adds the least.
func (c *Catalogue) addStrip(list []Part, cells []byte) []Part {
	c.best = c.best[:0]
	c.next = append(c.next[:0], cells...)
	swapped := c.offer(false)
	c.next = append(c.next[:0], cells...)
	slices.Reverse(c.next)
	return c.add(list, len(cells), c.offer(swapped))
}

func (c *Catalogue) addRing(list []Part, cells []byte) []Part {
	c.best = c.best[:0]
	swapped := false
	for range 2 {
		for start := range cells {
			c.next = append(append(c.next[:0], cells[start:]...), cells[:start]...)
			swapped = c.offer(swapped)
		}
		slices.Reverse(cells)
	}
	return c.add(list, 0, swapped)
}

// addBranched adds the part that the sheet has gathered, turned to be no higher than wide.
func (c *Catalogue) addBranched(list []Part) []Part {
	height, width := c.sheet.crop()
	c.best = c.best[:0]
	swapped := false
	if height <= width {
		swapped = c.offerMirrors(height, width, width, 1, swapped)
	}
	if height >= width {
		swapped = c.offerMirrors(height, width, 1, height, swapped)
	}
	return c.add(list, max(height, width), swapped)
}

// offerMirrors offers the four reflections of the cropped part, written with the given distances
// between its rows and between its columns.
func (c *Catalogue) offerMirrors(height, width, perRow, perColumn int, swapped bool) bool {
	for _, down := range [2]int{perRow, -perRow} {
		for _, across := range [2]int{perColumn, -perColumn} {
			corner := max(-down, 0)*(height-1) + max(-across, 0)*(width-1)
			image := gaps(c.next, height*width)
			for i := range c.sheet.squares {
				q := &c.sheet.squares[i]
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
func (c *Catalogue) offer(bestSwapped bool) bool {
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
func (c *Catalogue) add(list []Part, width int, swapped bool) []Part {
	if c.impartial && bytes.IndexByte(c.best, white) < 0 {
		return list
	}
	p, known := c.index[form{width, string(c.best)}]
	if !known {
		p = Part(len(c.entries) << 1)
		e := entry{form{width, string(c.best)}, [2]int32{count(c.best, black), count(c.best, white)}}
		c.entries = append(c.entries, e)
		c.index[e.form] = p
		c.bytes += entryBytes + int64(len(e.cells))
	}
	if swapped {
		p |= 1
	}
	return append(list, p)
}

func count(cells []byte, colour byte) int32 { return int32(bytes.Count(cells, []byte{colour})) }
