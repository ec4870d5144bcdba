package search

import (
	"strings"

	"negative/retro"
)

// Parts that play alike share a name. A part is named up to reflection, rotation and, under partisan
// rules, a swap of colours. A path is a strip however it bends, and a cycle likewise has one form.

// A part is a connected board in a catalogue: its index, and in the lowest bit whether its
// colours are swapped. Zero is no part.
type part uint32

// index returns a small number that the part shares only with its colour swap.
func (p part) index() int { return int(p >> 1) }

// swapped reports whether the part is the colour swap of the one that the catalogue holds.
func (p part) swapped() bool { return p&1 != 0 }

// The cells of a form, as boards are written. A square changes colour by an XOR with flip.
const (
	black, white, gap byte = 'A', 'B', '-'
	flip                   = black ^ white
)

// A form is how a part is written. It is one of:
//   - cells on a grid, in rows of the given width;
//   - the colours of a graph, whose edges have a number in the catalogue;
//   - with neither, the colours round a cycle.
type form struct {
	width, edges int32
	cells        string
}

func (f form) isCycle() bool { return f.width == 0 && f.edges == 0 }
func (f form) isStrip() bool { return int(f.width) == len(f.cells) }

type record struct {
	form
	squares [2]int32 // of each colour
}

// recordBytes is about what a part costs beside its cells: its record, and its place in the index.
const recordBytes = 120

// A catalogue holds the parts met so far. It is not safe for concurrent use.
type catalogue struct {
	impartial bool
	records   []record
	index     map[form]part
	edges     []string // those of forms, from 1
	edgeIndex map[string]int32
	whole     map[int]retro.Board // by index, the graphs that came as boards with no gaps
	bytes     int64

	grid             grid
	graph            graph
	line, best, next []byte // scratch
}

// newCatalogue returns an empty catalogue. Under impartial rules colours cannot be swapped, and a
// part with no B has no moves and so is left out.
func newCatalogue(rules retro.Rules) *catalogue {
	return &catalogue{
		impartial: rules.Impartial(), records: make([]record, 1), index: map[form]part{},
		edges: make([]string, 1), edgeIndex: map[string]int32{}, whole: map[int]retro.Board{},
	}
}

// squares returns the size of a part.
func (c *catalogue) squares(p part) int { return c.count(p, retro.A) + c.count(p, retro.B) }

// thin reports whether a part is a path or a cycle. Play in one of n squares meets only about n²
// parts.
func (c *catalogue) thin(p part) bool {
	f := c.records[p.index()].form
	return f.isStrip() || f.isCycle()
}

// count returns how many of a part's squares have a colour.
func (c *catalogue) count(p part, colour retro.Colour) int {
	return int(c.records[p.index()].squares[(part(colour)^p)&1])
}

// regular returns the shape and colouring of a part that has no gaps, and is small
// enough to have a colouring.
func (c *catalogue) regular(p part) (shape retro.Shape, colouring uint64, ok bool) {
	e := c.records[p.index()]
	if c.squares(p) != len(e.cells) || len(e.cells) > retro.MaxNumbered {
		return retro.Shape{}, 0, false
	}
	if e.edges != 0 {
		b, ok := c.whole[p.index()]
		if p.swapped() {
			b = b.Swap()
		}
		return b.Shape(), b.Colouring(), ok
	}
	for _, cell := range []byte(e.cells) {
		colouring = colouring<<1 | (uint64(cell-black) ^ uint64(p&1))
	}
	if e.isCycle() {
		return retro.RingShape(len(e.cells)), colouring, true
	}
	return retro.RectangleShape(len(e.cells)/int(e.width), int(e.width)), colouring, true
}

// split appends the parts of a board to list.
func (c *catalogue) split(list []part, b retro.Board) []part {
	if b.OnGrid() {
		return c.splitCells(list, strings.ReplaceAll(b.String(), "/", ""), max(b.Width(), 1))
	}
	for _, component := range b.Components() {
		if component.OnGrid() {
			list = c.split(list, component)
		} else {
			list = c.addJoined(list, component)
		}
	}
	return list
}

// splitCells appends the parts among some rows of cells.
func (c *catalogue) splitCells(list []part, cells string, width int) []part {
	c.grid.load(cells, width)
	for at := range c.grid.cells {
		list = c.extract(list, at)
	}
	return list
}

// form returns how a part is written, in its own colours.
func (c *catalogue) form(p part) form {
	f := c.records[p.index()].form
	if p.swapped() {
		f.cells = string(swap([]byte(f.cells)))
	}
	return f
}

// take appends to list the parts that are left when a cell of a form is taken.
func (c *catalogue) take(list []part, f form, at int) []part {
	switch {
	case f.edges != 0:
		c.graph.load(f.edges, c.edges[f.edges], f.cells)
		for _, next := range c.graph.take(int32(at)) {
			list = c.extractJoined(list, next)
		}
		return list
	case f.isCycle():
		c.line = append(append(c.line[:0], f.cells[at+1:]...), f.cells[:at]...)
		c.line[0] ^= flip
		c.line[len(c.line)-1] ^= flip
		return c.addStrip(list, c.line)
	case f.isStrip():
		c.line = append(c.line[:0], f.cells...)
		if at > 0 {
			c.line[at-1] ^= flip
			list = c.addStrip(list, c.line[:at])
		}
		if at+1 < len(c.line) {
			c.line[at+1] ^= flip
			list = c.addStrip(list, c.line[at+1:])
		}
		return list
	}
	width := int(f.width)
	c.grid.load(f.cells, width)
	for _, next := range c.grid.take(at/width, at%width) {
		list = c.extract(list, next)
	}
	return list
}
