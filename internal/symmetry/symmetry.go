// Package symmetry finds the symmetries of a shape, and what they do to its colourings.
//
// The symmetries of a shape on squared paper are the reflections and rotations that keep it, and so are
// those of a sum of such shapes and rings. Any other shape has all the automorphisms of its graph.
package symmetry

import (
	"hash/maphash"
	"math/bits"
	"slices"
	"sync/atomic"

	"negative/internal/graph"
	"negative/retro"
)

// MaxListed is the most that [All] lists. Only a graph of some kind can have more.
const MaxListed = 1 << 10

type shapeGroup struct {
	shape retro.Shape
	*graph.Group
}

// recentGroups saves finding a group again for each board of a shape.
var (
	recentGroups [64]atomic.Pointer[shapeGroup]
	groupSeed    = maphash.MakeSeed()
)

// automorphisms returns the symmetries of a trimmed shape, or nil if they are just its turns.
func automorphisms(s retro.Shape) *graph.Group {
	hasGaps := s.Squares() < s.Height()*s.Width()
	notRing := func(r retro.Region) bool { return r.Family != retro.Ring }
	if s.OnGrid() || hasGaps && !slices.ContainsFunc(s.Regions(), notRing) {
		return nil
	}
	slot := &recentGroups[maphash.Comparable(groupSeed, s)%uint64(len(recentGroups))]
	found := slot.Load()
	if found == nil || found.shape != s {
		found = &shapeGroup{s, graph.Automorphisms(s.Neighbours())}
		slot.Store(found)
	}
	return found.Group
}

// Count returns the number of the shape's symmetries, with the identity.
func Count(s retro.Shape) float64 {
	s = trimmed(s)
	if group := automorphisms(s); group != nil {
		return group.Order()
	}
	return float64(len(keepingTurns(s)) + 1)
}

// All returns what each symmetry of the shape does to a colouring. The identity is left out.
// The shape has at most [retro.MaxNumbered] squares. It panics if [Count] is past
// [MaxListed].
func All(s retro.Shape) []func(colouring uint64) uint64 {
	s = trimmed(s)
	switch group := automorphisms(s); {
	case group == nil:
		return onColourings(keepingTurns(s))
	case group.Order() > MaxListed:
		panic("retro: the shape has too many symmetries to list")
	default:
		return onColourings(group.All()[1:])
	}
}

// Generators returns a few symmetries that, one after another, give all the rest.
func Generators(s retro.Shape) []func(colouring uint64) uint64 {
	s = trimmed(s)
	if group := automorphisms(s); group != nil {
		return onColourings(group.Generators)
	}
	return All(s)
}

// Lowest reports whether no symmetry of the board's shape gives it a smaller number.
func Lowest(b retro.Board) bool {
	b = b.Trim()
	shape, colours := b.Shape(), string(b.Colours())
	if group := automorphisms(shape); group != nil {
		image := func(generator int, c string) string { return permuted(c, group.Generators[generator]) }
		return graph.IsLeast(group, colours, image, func(c string, square int) uint8 { return c[square] })
	}
	return !slices.ContainsFunc(keepingTurns(shape), func(from []int) bool { return permuted(colours, from) < colours })
}

func permuted(colours string, from []int) string {
	image := make([]byte, len(colours))
	for square := range image {
		image[square] = colours[from[square]]
	}
	return string(image)
}

// LowestTest returns [Lowest] as a fast test on the shape's colourings.
func LowestTest(s retro.Shape) func(colouring uint64) bool {
	// Listing the symmetries pays if they are far fewer than the colourings.
	last := s.Squares() - 1
	group := automorphisms(trimmed(s))
	if group != nil && group.Order() > min(MaxListed, float64(uint64(1)<<last/16)) {
		generators := onColourings(group.Generators)
		image := func(generator int, c uint64) uint64 { return generators[generator](c) }
		colour := func(c uint64, square int) uint8 { return uint8(c >> (last - square) & 1) }
		return func(colouring uint64) bool { return graph.IsLeast(group, colouring, image, colour) }
	}
	symmetries := All(s)
	return func(colouring uint64) bool {
		for _, image := range symmetries {
			if image(colouring) < colouring {
				return false
			}
		}
		return true
	}
}

func onColourings(symmetries [][]int) (maps []func(uint64) uint64) {
	for _, from := range symmetries {
		if n := len(from); slices.IsSortedFunc(from, func(a, b int) int { return b - a }) {
			maps = append(maps, func(c uint64) uint64 { return bits.Reverse64(c) >> (64 - n) })
		} else {
			maps = append(maps, bitPermutation(from))
		}
	}
	return maps
}

// bitPermutation returns a function that moves squares within a colouring, four at a time.
func bitPermutation(from []int) func(uint64) uint64 {
	n := len(from)
	images := make([][16]uint64, (n+3)/4)
	for square, source := range from {
		bit := n - 1 - source
		for nibble := range 16 {
			images[bit/4][nibble] |= uint64(nibble>>(bit%4)&1) << (n - 1 - square)
		}
	}
	return func(colouring uint64) (image uint64) {
		for i := range images {
			image |= images[i][colouring&15]
			colouring >>= 4
		}
		return image
	}
}

func trimmed(s retro.Shape) retro.Shape { return s.Board(0).Trim().Shape() }

// keepingTurns returns, for each reflection and rotation that keeps a trimmed shape, the square that
// it puts in each square's place. The identity is left out, and none stands twice.
func keepingTurns(s retro.Shape) (all [][]int) {
	const mirrorColumns, mirrorRows, transpose = 1, 2, 4
	turns, places := transpose, s.Places()
	if s.OnGrid() && s.Height() == s.Width() {
		turns = 2 * transpose
	}
	squareAt := make([]int, s.Height()*s.Width()) // counted from 1, so that a gap has 0
	for square, p := range places {
		squareAt[(p.Row-1)*s.Width()+p.Column-1] = square + 1
	}
	for turn := range turns {
		from := make([]int, len(places))
		for square, p := range places {
			if turn&transpose != 0 {
				p.Row, p.Column = p.Column, p.Row
			}
			if turn&mirrorColumns != 0 {
				p.Column = s.Width() + 1 - p.Column
			}
			if turn&mirrorRows != 0 {
				p.Row = s.Height() + 1 - p.Row
			}
			from[square] = squareAt[(p.Row-1)*s.Width()+p.Column-1] - 1
		}
		isNew := !slices.IsSorted(from) && !slices.ContainsFunc(all, func(old []int) bool { return slices.Equal(old, from) })
		if isNew && !slices.Contains(from, -1) && (s.OnGrid() || keepsNeighbours(s, from)) {
			all = append(all, from)
		}
	}
	return all
}

// keepsNeighbours reports whether a permutation of a shape's squares takes neighbours to neighbours.
func keepsNeighbours(s retro.Shape, from []int) bool {
	neighbours := s.Neighbours()
	for square, list := range neighbours {
		for _, next := range list {
			if !slices.Contains(neighbours[from[square]], from[next]) {
				return false
			}
		}
	}
	return true
}
