package retro

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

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
	Torus                   // a rectangle whose rows and columns are rings
	Cylinder                // a rectangle whose rows are rings
	King                    // a rectangle in which diagonal squares are neighbours too
	Tree                    // a connected graph with no cycle
	Graph                   // any graph, and what is left in one part of a torus, a cylinder or a king's board
)

// A family defines a kind of shape. One whose squares are not joined as on squared paper also has a
// [topology], and a file of its own, as in ring.go.
type family struct {
	one, many   string
	shapes      func(squares int) []Shape // nil if there is no end to them
	thin, wraps bool                      // see the methods of Family

	// The notation, where the family has its own.
	name       *regexp.Regexp // matches the name of a shape
	example    string         // of such a name
	parseName  func(match []string) (Shape, error)
	parseCells func(text, letters string) (grid, error) // is parseRows for what follows the family's name and a colon
}

var families = []family{
	Strip: {one: "strip", many: "strips", thin: true, shapes: func(n int) []Shape { return []Shape{StripShape(n)} }},
	Rectangle: {
		one: "rectangle", many: "rectangles", shapes: rectangles,
		example: "3x4", name: regexp.MustCompile(`^(\d+)\s*[xX×]\s*(\d+)$`),
		parseName: func(match []string) (Shape, error) { return parseRectangle(match[1], match[2]) },
	},
	Polyomino: {one: "polyomino", many: "polyominoes", shapes: remembered(polyominoes)},
	Ring:      ringFamily,
	Scattered: {one: "scattered", many: "scattered shapes"},
	Torus:     torus.define("tori", "torus3x4"),
	Cylinder:  cylinder.define("cylinders", "cylinder2x4"),
	King:      king.define("kings", "king3x3"),
	Tree:      treeFamily,
	Graph:     graphFamily,
}

// ParseFamily reads the name, singular or plural, of a family whose shapes can be listed.
func ParseFamily(name string) (Family, error) {
	var names []string
	for i, f := range families {
		if f.shapes == nil {
			continue
		}
		if word := strings.ToLower(strings.TrimSpace(name)); word == f.one || word == f.many {
			return Family(i), nil
		}
		names = append(names, f.many)
	}
	return 0, fmt.Errorf("unknown family %q%s", usertext.Clip(name), usertext.Suggest(name, names))
}

func (f Family) String() string { return families[f].one }

// Plural names the family's shapes: "strips".
func (f Family) Plural() string { return families[f].many }

// Thin reports whether no square has more than two neighbours. Such a family has at most one shape
// of each size, and play leaves only strips of it.
func (f Family) Thin() bool { return families[f].thin }

// Wraps reports whether the two ends of a row are neighbours.
func (f Family) Wraps() bool { return families[f].wraps }

// MarshalText writes the family's name.
func (f Family) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads the name of any family.
func (f *Family) UnmarshalText(text []byte) (err error) {
	if i := slices.IndexFunc(families, func(f family) bool { return f.one == string(text) }); i >= 0 {
		*f = Family(i)
		return nil
	}
	*f, err = ParseFamily(string(text))
	return err
}

// Shapes returns the family's canonical shapes of exactly the given size, in the order of
// [Shape.Compare]. Polyominoes include strips and rectangles, and grow fourfold with each square:
// those of 14 take some seconds. Scattered shapes and graphs cannot be listed.
func (f Family) Shapes(squares int) []Shape {
	if squares < 1 || families[f].shapes == nil {
		return nil
	}
	return families[f].shapes(squares)
}

// remembered returns a function that makes each size's list once.
func remembered(list func(squares int) []Shape) func(int) []Shape {
	var lists sync.Map // squares → func() []Shape
	return func(squares int) []Shape {
		once, _ := lists.LoadOrStore(squares, sync.OnceValue(func() []Shape { return list(squares) }))
		return slices.Clone(once.(func() []Shape)())
	}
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
