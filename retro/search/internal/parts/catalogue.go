// Package parts names the connected parts of boards, so that parts which play alike share a name.
//
// A part is named up to reflection, rotation and, under partisan rules, a swap of colours. A chain
// of squares is a strip however it bends, and a loop is a ring.
package parts

import (
	"iter"
	"slices"
	"strings"

	"negative/retro"
)

// A Part is a connected board in a [Catalogue]: its index, and in the lowest bit whether its
// colours are swapped. Zero is no part.
type Part uint32

// Index returns a small number that the part shares only with its colour swap.
func (p Part) Index() int { return int(p >> 1) }

// Swapped reports whether the part is the colour swap of the one that the catalogue holds.
func (p Part) Swapped() bool { return p&1 != 0 }

// A Move is what taking a square leaves of a part: up to four parts, and then zeros.
type Move [4]Part

// Parts returns the parts that are left.
func (m *Move) Parts() []Part {
	n := 0
	for n < len(m) && m[n] != 0 {
		n++
	}
	return m[:n]
}

// Compare orders moves.
func (m Move) Compare(n Move) int { return slices.Compare(m[:], n[:]) }

// The cells of a form, as boards are written. A square changes colour by an XOR with flip.
const (
	black, white, gap byte = 'A', 'B', '-'
	flip                   = black ^ white
)

// A form is a part's cells in rows of the given width. A ring has width 0.
type form struct {
	width int
	cells string
}

func (f form) isRing() bool  { return f.width == 0 }
func (f form) isStrip() bool { return f.width == len(f.cells) }

type entry struct {
	form
	squares [2]int32 // of each colour
}

// entryBytes is about what a part costs beside its cells: its entry, and its place in the index.
const entryBytes = 120

// A Catalogue holds the parts met so far. It is not safe for concurrent use.
type Catalogue struct {
	impartial bool
	entries   []entry
	index     map[form]Part
	bytes     int64

	sheet            sheet
	line, best, next []byte // scratch
}

// NewCatalogue returns an empty catalogue. Under impartial rules colours cannot be swapped, and a
// part with no B has no moves and so is left out.
func NewCatalogue(rules retro.Rules) *Catalogue {
	return &Catalogue{impartial: rules.Impartial(), entries: make([]entry, 1), index: map[form]Part{}}
}

// Bytes returns about how much memory the catalogue takes.
func (c *Catalogue) Bytes() int64 { return c.bytes }

// Squares returns the size of a part.
func (c *Catalogue) Squares(p Part) int { return c.Count(p, retro.A) + c.Count(p, retro.B) }

// Thin reports whether a part is a strip or a ring. Play in one of n squares meets only about n²
// parts.
func (c *Catalogue) Thin(p Part) bool {
	f := c.entries[p.Index()].form
	return f.isStrip() || f.isRing()
}

// Count returns how many of a part's squares have a colour.
func (c *Catalogue) Count(p Part, colour retro.Colour) int {
	return int(c.entries[p.Index()].squares[(Part(colour)^p)&1])
}

// Regular returns the shape and colouring of a part that is a strip, a ring or a full rectangle,
// and small enough to have a colouring.
func (c *Catalogue) Regular(p Part) (shape retro.Shape, colouring uint64, ok bool) {
	e := c.entries[p.Index()]
	if c.Squares(p) != len(e.cells) || len(e.cells) > retro.MaxNumbered {
		return retro.Shape{}, 0, false
	}
	for _, cell := range []byte(e.cells) {
		colouring = colouring<<1 | (uint64(cell-black) ^ uint64(p&1))
	}
	if e.isRing() {
		return retro.RingShape(len(e.cells)), colouring, true
	}
	return retro.RectangleShape(len(e.cells)/e.width, e.width), colouring, true
}

// Split appends the parts of a board to list.
func (c *Catalogue) Split(list []Part, b retro.Board) []Part {
	text := b.String()
	if !strings.Contains(text, ringPrefix) {
		c.sheet.load(strings.ReplaceAll(text, "/", ""), max(b.Width(), 1))
		for at := range c.sheet.cells {
			list = c.lift(list, at)
		}
		return list
	}
	for _, component := range b.Components() {
		if cells, isRing := strings.CutPrefix(component.String(), ringPrefix); isRing {
			list = c.addRing(list, []byte(cells))
		} else {
			list = c.Split(list, component)
		}
	}
	return list
}

const ringPrefix = "ring:"

// Moves yields the result of taking each square of a colour. A result may come twice.
func (c *Catalogue) Moves(p Part, colour retro.Colour) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		f := c.entries[p.Index()].form
		if p.Swapped() {
			f.cells = string(swap([]byte(f.cells)))
		}
		for at := range len(f.cells) {
			if f.cells[at] != black+byte(colour) {
				continue
			}
			var m Move
			if slices.Sort(c.take(m[:0], f, at)); !yield(m) {
				return
			}
		}
	}
}

// take appends to list the parts that are left when a cell of a form is taken.
func (c *Catalogue) take(list []Part, f form, at int) []Part {
	switch {
	case f.isRing():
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
	c.sheet.load(f.cells, f.width)
	for _, next := range c.sheet.take(at/f.width, at%f.width) {
		list = c.lift(list, next)
	}
	return list
}
