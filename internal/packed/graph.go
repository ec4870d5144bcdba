package packed

import (
	"slices"

	"negative/internal/graph"
)

// Same is the equality of the conjecture language. It is [Board.Equal], except between a graph and a
// board that is none. A graph is the same as a row that has its edges and colours, square for square.
// Whether it is the same as any other board with its degrees depends on a numbering, and is not known.
func (b Board) Same(c Board) (same, known bool) {
	if b.HasGraph() == c.HasGraph() || b.Squares() != c.Squares() {
		return b.Equal(c), true
	}
	p, q := b.Unpack(), c.Unpack()
	if (b.IsRow() || c.IsRow()) && graph.Encode(p.Neighbours()) == graph.Encode(q.Neighbours()) {
		return slices.Equal(p.Colours(), q.Colours()), true
	}
	sorted := func(b Board) []int64 { return slices.Sorted(slices.Values(b.Degrees(nil))) }
	return false, !slices.Equal(sorted(b), sorted(c))
}
