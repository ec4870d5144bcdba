package retro

import (
	"hash/maphash"
	"math/bits"
	"slices"
	"strings"
	"sync/atomic"

	"negative/internal/graph"
)

// The symmetries of a shape on squared paper are the reflections and rotations that keep it, and so are
// those of a sum of such shapes and rings. Any other shape has all the automorphisms of its graph.

// MaxSymmetries is the most that [Shape.Symmetries] lists. Only a graph of some kind can have more.
const MaxSymmetries = 1 << 10

type shapeGroup struct {
	shape Shape
	*graph.Group
}

// recentGroups saves finding a group again for each board of a shape.
var (
	recentGroups [64]atomic.Pointer[shapeGroup]
	groupSeed    = maphash.MakeSeed()
)

// automorphisms returns the symmetries of a trimmed shape, or nil if they are just its turns.
func (s Shape) automorphisms() *graph.Group {
	if s.OnGrid() || !s.isFull() && !slices.ContainsFunc(s.Regions(), func(r Region) bool { return r.Family != Ring }) {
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

// SymmetryCount returns the number of the shape's symmetries, with the identity.
func (s Shape) SymmetryCount() float64 {
	s = Shape{s.trimmed()}
	if group := s.automorphisms(); group != nil {
		return group.Order()
	}
	return float64(len(s.keepingTurns()) + 1)
}

// Symmetries returns what each symmetry of the shape does to a colouring. The identity is left out.
// The shape has at most [MaxNumbered] squares. It panics if [Shape.SymmetryCount] is past
// [MaxSymmetries].
func (s Shape) Symmetries() []func(colouring uint64) uint64 {
	s = Shape{s.trimmed()}
	switch group := s.automorphisms(); {
	case group == nil:
		return onColourings(s.keepingTurns())
	case group.Order() > MaxSymmetries:
		panic("retro: the shape has too many symmetries to list")
	default:
		return onColourings(group.All()[1:])
	}
}

// Generators returns a few symmetries that, one after another, give all the rest.
func (s Shape) Generators() []func(colouring uint64) uint64 {
	s = Shape{s.trimmed()}
	if group := s.automorphisms(); group != nil {
		return onColourings(group.Generators)
	}
	return s.Symmetries()
}

// Lowest reports whether no symmetry of the board's shape gives it a smaller number.
func (b Board) Lowest() bool {
	b = b.Trim()
	shape, colours := b.Shape(), strings.ReplaceAll(b.cells, string(cellGap), "")
	if group := shape.automorphisms(); group != nil {
		image := func(generator int, c string) string { return permuted(c, group.Generators[generator]) }
		return graph.IsLeast(group, colours, image, func(c string, square int) uint8 { return c[square] })
	}
	return !slices.ContainsFunc(shape.keepingTurns(), func(from []int) bool { return permuted(colours, from) < colours })
}

func permuted(colours string, from []int) string {
	image := make([]byte, len(colours))
	for square := range image {
		image[square] = colours[from[square]]
	}
	return string(image)
}

// LowestTest returns [Board.Lowest] as a fast test on the shape's colourings.
func (s Shape) LowestTest() func(colouring uint64) bool {
	// Listing the symmetries pays if they are far fewer than the colourings.
	last := s.Squares() - 1
	if group := (Shape{s.trimmed()}).automorphisms(); group != nil && group.Order() > min(MaxSymmetries, float64(uint64(1)<<last/16)) {
		generators := onColourings(group.Generators)
		image := func(generator int, c uint64) uint64 { return generators[generator](c) }
		colour := func(c uint64, square int) uint8 { return uint8(c >> (last - square) & 1) }
		return func(colouring uint64) bool { return graph.IsLeast(group, colouring, image, colour) }
	}
	symmetries := s.Symmetries()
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
