// Package listing says which shapes can be listed, and how many there are, for those who plan work.
package listing

import (
	"maps"
	"math"
	"slices"

	"negative/retro"
)

// A numerous family is listed up to a largest size, which takes a few seconds. It has about
// growth^n / n^power shapes of n squares, times a constant.
var numerous = map[retro.Family]struct {
	largest       int
	growth, power float64
}{
	retro.Polyomino: {largest: 14, growth: 4.06, power: 1},    // 901,971 of the largest size
	retro.Tree:      {largest: 20, growth: 2.956, power: 2.5}, // 823,065; the growth is Otter's constant
	retro.Scattered: {},
	retro.Graph:     {},
}

// Numerous reports whether a family has too many shapes of a size to name them one by one.
func Numerous(f retro.Family) bool {
	_, is := numerous[f]
	return is
}

// OnGrid reports whether a family's shapes lie on squared paper.
func OnGrid(f retro.Family) bool { return f <= retro.Polyomino || f == retro.Scattered }

// Largest returns the most squares for which a family's boards can be listed, or 0 if they cannot.
func Largest(f retro.Family) int {
	if Numerous(f) {
		return numerous[f].largest
	}
	return retro.MaxNumbered
}

// Families returns the families whose shapes can be listed.
func Families() (listed []retro.Family) {
	for f := range retro.Graph { // which is the last, and cannot be listed
		if Largest(f) > 0 {
			listed = append(listed, f)
		}
	}
	return listed
}

// Count returns about how many shapes of a size a family lists, at once however many they are.
func Count(f retro.Family, squares int) float64 {
	const listed = 9
	if !Numerous(f) || squares <= listed {
		return float64(len(f.Shapes(squares)))
	}
	law := numerous[f]
	return Count(f, listed) * math.Pow(law.growth, float64(squares-listed)) * math.Pow(listed/float64(squares), law.power)
}

// Inside returns every canonical shape that is left when any squares, but not all, are removed
// from s, with s itself, in the order of [retro.Shape.Compare]. The work doubles with each square.
func Inside(s retro.Shape) []retro.Shape {
	s = s.Canonical()
	found := map[retro.Shape]bool{s: true}
	if s.Family() == retro.Ring {
		s = retro.StripShape(s.Squares() - 1) // what is left of a ring can be cut open at any of its gaps
	}
	// visit notes a board's shape, and all that is left when some of its first squares are removed.
	var visit func(b retro.Board, first int)
	visit = func(b retro.Board, first int) {
		if b.Squares() > 0 {
			found[b.Shape().Canonical()] = true
		}
		for square := range first {
			visit(b.Take(square), square)
		}
	}
	visit(s.Board(0), s.Squares())
	return slices.SortedFunc(maps.Keys(found), retro.Shape.Compare)
}
