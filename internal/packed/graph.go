package packed

import "math/bits"

// This file sees a board as a graph, whose edges are the pairs of neighbours.

// Edges returns the number of edges.
func (b Board) Edges() int {
	if b.shape == nil {
		return bits.OnesCount64(b.squares & (b.squares >> 1))
	}
	ends := 0
	for _, neighbours := range b.Unpack().Neighbours() {
		ends += len(neighbours)
	}
	return ends / 2
}

// Degrees appends the number of neighbours of each square of [Board.Recut].
func (b Board) Degrees(to []int64) []int64 {
	for _, neighbours := range b.Recut().Unpack().Neighbours() {
		to = append(to, int64(len(neighbours)))
	}
	return to
}

// IsBipartite reports whether the squares fall into two classes, neither of which holds an edge.
func (b Board) IsBipartite() bool {
	if b.OnGrid() {
		return true
	}
	neighbours := b.Unpack().Neighbours()
	class := make([]int, len(neighbours)) // 1 or -1, once it is chosen
	var put func(square, in int) bool
	put = func(square, in int) bool {
		if class[square] != 0 {
			return class[square] == in
		}
		class[square] = in
		for _, next := range neighbours[square] {
			if !put(next, -in) {
				return false
			}
		}
		return true
	}
	for square := range class {
		if class[square] == 0 && !put(square, 1) {
			return false
		}
	}
	return true
}
