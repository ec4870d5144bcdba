package retro

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"negative/internal/usertext"
)

// A Family is a kind of shape.
type Family uint8

// The families.
const (
	Strip     Family = iota // one row
	Rectangle               // full, with at least two rows and two columns
	Polyomino               // connected
	Ring                    // a strip with its ends joined
	Scattered               // in several parts
)

var families = [...]struct {
	one, many string
	shapes    func(squares int) []Shape // nil if there is no end to them
}{
	Strip:     {"strip", "strips", func(n int) []Shape { return []Shape{StripShape(n)} }},
	Rectangle: {"rectangle", "rectangles", rectangles},
	Polyomino: {"polyomino", "polyominoes", polyominoes},
	Ring:      {"ring", "rings", rings},
	Scattered: {"scattered", "scattered shapes", nil},
}

// ParseFamily reads the name, singular or plural, of a family whose shapes can be listed.
func ParseFamily(name string) (Family, error) {
	var names []string
	for f, family := range families {
		if family.shapes == nil {
			continue
		}
		if word := strings.ToLower(strings.TrimSpace(name)); word == family.one || word == family.many {
			return Family(f), nil
		}
		names = append(names, family.many)
	}
	return 0, fmt.Errorf("unknown family %q%s", usertext.Clip(name), usertext.Suggest(name, names))
}

func (f Family) String() string { return families[f].one }

// Plural names the family's shapes: "strips".
func (f Family) Plural() string { return families[f].many }

// MarshalText writes the family's name.
func (f Family) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads the name of any family.
func (f *Family) UnmarshalText(text []byte) (err error) {
	if string(text) == Scattered.String() {
		*f = Scattered
		return nil
	}
	*f, err = ParseFamily(string(text))
	return err
}

// Shapes returns the family's canonical shapes of exactly the given size, in the order of
// [Shape.Compare]. Polyominoes include strips and rectangles, and grow fourfold with each square:
// see [MaxPolyomino]. Scattered shapes cannot be listed.
func (f Family) Shapes(squares int) []Shape {
	if squares < 1 || families[f].shapes == nil {
		return nil
	}
	return families[f].shapes(squares)
}

func rectangles(squares int) []Shape {
	var shapes []Shape
	for rows := 2; rows*rows <= squares; rows++ {
		if squares%rows == 0 {
			shapes = append(shapes, RectangleShape(rows, squares/rows))
		}
	}
	return shapes
}

func rings(squares int) []Shape {
	if squares < minRing {
		return nil
	}
	return []Shape{RingShape(squares)}
}

// Inside returns every canonical shape that is left when any squares, but not all, are removed
// from s, with s itself, in the order of [Shape.Compare]. The work doubles with each square.
func (s Shape) Inside() []Shape {
	s = s.Canonical()
	found := map[Shape]struct{}{s: {}}
	if s.isRing() {
		s = StripShape(s.width - 1) // what is left of a ring can be cut open at any of its gaps
	}
	squares := s.squareCells()
	cells := []byte(s.cells)
	for kept := 1; kept < 1<<len(squares); kept++ {
		for i, at := range squares {
			if cells[at] = s.cells[at]; kept>>i&1 == 0 {
				cells[at] = emptied(cells[at])
			}
		}
		found[Shape{grid{s.width, string(cells)}.canonical()}] = struct{}{}
	}
	return slices.SortedFunc(maps.Keys(found), Shape.Compare)
}
