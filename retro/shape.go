package retro

import (
	"cmp"
	"fmt"
	"strings"
)

// A Shape is a set of squares without colours: a graph of any degree, whose vertices have places.
// Shapes are values, and == compares them cell by cell, so compare canonical shapes to ignore how
// they are turned.
type Shape struct{ grid }

// StripShape returns a row of n squares.
func StripShape(n int) Shape { return RectangleShape(1, n) }

// RectangleShape returns a full rectangle.
func RectangleShape(rows, columns int) Shape {
	if rows < 1 || columns < 1 {
		return Shape{}
	}
	return Shape{grid{width: columns, cells: strings.Repeat(string(cellA), rows*columns)}}
}

// Board returns one colouring of the shape.
func (s Shape) Board(colouring uint64) Board {
	last := s.Squares() - 1
	return Board{s.recoloured(func(square int, _ Colour) Colour { return Colour(colouring >> (last - square) & 1) })}
}

// Paint returns the board with the given colour on each square, for a shape of any size.
func (s Shape) Paint(colours []Colour) Board {
	return Board{s.recoloured(func(square int, _ Colour) Colour { return colours[square] })}
}

// Canonical returns the shape trimmed, and turned to be no higher than wide and then least as an
// outline.
func (s Shape) Canonical() Shape { return Shape{s.canonical()} }

// Name returns the one name of the shape, however it is turned: 1x12, 3x4, ring12, torus3x4,
// graph:D~{, or the outline of its canonical form, such as ##/#-. A graph is named as its vertices
// are numbered.
func (s Shape) Name() string {
	if e, isGraph := s.wholeGraph(); isGraph {
		return e.name(1, s.width)
	}
	s = s.Canonical()
	switch {
	case !s.isFull():
		s.cells = strings.ReplaceAll(s.cells, string(cellA), "#")
		return s.text()
	case s.OnGrid():
		return fmt.Sprintf("%dx%d", s.Height(), s.width)
	}
	return s.topology().name(s.Height(), s.width)
}

func (s Shape) String() string { return s.Name() }

// MarshalText writes the shape's name.
func (s Shape) MarshalText() ([]byte, error) { return []byte(s.Name()), nil }

// UnmarshalText reads what [ParseShape] does.
func (s *Shape) UnmarshalText(text []byte) (err error) {
	*s, err = ParseShape(string(text))
	return err
}

// Family returns the narrowest family that holds the shape.
func (s Shape) Family() Family {
	s = Shape{s.trimmed()}
	switch {
	case !s.OnGrid() && s.isFull():
		return s.topology().family()
	case !s.OnGrid() && s.Connected():
		return Graph
	case s.isFull() && min(s.Height(), s.width) == 1:
		return Strip
	case s.isFull():
		return Rectangle
	case s.Connected():
		return Polyomino
	}
	return Scattered
}

// Compare orders canonical shapes by squares, then height, width and outline. Those that are not on
// the grid, such as rings, come last of their size.
func (s Shape) Compare(t Shape) int {
	order := cmp.Or(cmp.Compare(s.Squares(), t.Squares()), cmp.Compare(s.topologyRank(), t.topologyRank()), s.compareOutlines(t))
	if order != 0 || s == t {
		return order
	}
	if order = strings.Compare(s.topology().prefix(), t.topology().prefix()); order != 0 {
		return order
	}
	return strings.Compare(s.text(), t.text())
}

func (s Shape) compareOutlines(t Shape) int {
	// A square is greater than a gap as a cell, and less in an outline.
	return cmp.Or(cmp.Compare(s.Height(), t.Height()), cmp.Compare(s.width, t.width), strings.Compare(t.cells, s.cells))
}

func (s Shape) topologyRank() int {
	if s.OnGrid() {
		return -1
	}
	return int(s.topology().family())
}
