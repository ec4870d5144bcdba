package retro

import (
	"fmt"
	"maps"
	"math"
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
	one, many             string
	shapes                func(squares int) []Shape // nil if there is no end to them
	thin, wraps, numerous bool                      // see the methods of Family

	// A numerous family is listed up to a largest size. It has about growth^n / n^power shapes of n
	// squares, times a constant.
	largest       int
	growth, power float64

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
	Polyomino: {
		one: "polyomino", many: "polyominoes", numerous: true, shapes: remembered(polyominoes),
		largest: maxPolyomino, growth: 4.06, power: 1,
	},
	Ring:      ringFamily,
	Scattered: {one: "scattered", many: "scattered shapes", numerous: true},
	Torus:     torus.define("tori", "torus3x4"),
	Cylinder:  cylinder.define("cylinders", "cylinder2x4"),
	King:      king.define("kings", "king3x3"),
	Tree:      treeFamily,
	Graph:     graphFamily,
}

// Families returns the families whose shapes can be listed.
func Families() (listed []Family) {
	for f, family := range families {
		if family.shapes != nil {
			listed = append(listed, Family(f))
		}
	}
	return listed
}

// ParseFamily reads the name, singular or plural, of one of [Families].
func ParseFamily(name string) (Family, error) {
	var names []string
	for _, f := range Families() {
		if word := strings.ToLower(strings.TrimSpace(name)); word == f.String() || word == f.Plural() {
			return f, nil
		}
		names = append(names, f.Plural())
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

// Numerous reports whether the family has too many shapes of a size to name them one by one.
func (f Family) Numerous() bool { return families[f].numerous }

// OnGrid reports whether the family's shapes lie on squared paper.
func (f Family) OnGrid() bool { return f <= Polyomino || f == Scattered }

// Largest returns the most squares for which the family's boards can be listed, which is 0 unless it
// is one of [Families].
func (f Family) Largest() int {
	if f.Numerous() {
		return families[f].largest
	}
	return MaxNumbered
}

// Count returns about how many shapes of a size the family lists, at once however many they are.
func (f Family) Count(squares int) float64 {
	const listed = 9
	if !f.Numerous() || squares <= listed {
		return float64(len(f.Shapes(squares)))
	}
	return f.Count(listed) * math.Pow(families[f].growth, float64(squares-listed)) * math.Pow(listed/float64(squares), families[f].power)
}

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
// see [Family.Largest]. Scattered shapes and graphs cannot be listed.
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

// Inside returns every canonical shape that is left when any squares, but not all, are removed
// from s, with s itself, in the order of [Shape.Compare]. The work doubles with each square.
func (s Shape) Inside() []Shape {
	s = s.Canonical()
	found := map[Shape]struct{}{s: {}}
	if s.Family() == Ring {
		s = StripShape(s.width - 1) // what is left of a ring can be cut open at any of its gaps
	}
	squares := s.squareCells()
	cells := []byte(s.cells)
	for kept := 1; kept < 1<<len(squares); kept++ {
		for i, at := range squares {
			cells[at] = s.cells[at]
			if kept>>i&1 == 0 {
				cells[at] = cellGap
			}
		}
		found[Shape{s.with(cells).canonical()}] = struct{}{}
	}
	return slices.SortedFunc(maps.Keys(found), Shape.Compare)
}
