package summary

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
)

// The canonical form of a graph is found by McKay's method. The vertices are sorted into cells by what
// tells them apart. Where that leaves several in a cell, each is singled out in turn, and the sorting goes
// on. Every branch ends in a numbering, and the form is the least of their adjacency matrices.

// An adjacency holds the set of each vertex's neighbours. A shape that has a table has under 64 vertices.
type adjacency []uint64

// A partition is a list of sets of vertices, in an order that owes nothing to their numbers.
type partition []uint64

// canonicalForm returns a text that two graphs share just if they are isomorphic.
func canonicalForm(neighbours [][]int, isTree bool) string {
	g := make(adjacency, len(neighbours))
	for v, around := range neighbours {
		for _, w := range around {
			g[v] |= 1 << w
		}
	}
	cells := g.refine(partition{1<<len(g) - 1})
	if isTree { // the vertices of a cell are then images of each other, so all branches end alike
		return g.firstMatrix(cells)
	}
	return g.leastMatrix(cells)
}

// refine splits cells until the vertices of each have equally many neighbours in every cell.
func (g adjacency) refine(cells partition) partition {
	for before := 0; before < len(cells) && len(cells) < len(g); {
		before = len(cells)
		for i := 0; i < len(cells) && len(cells) < len(g); i++ {
			cells = g.split(cells, cells[i])
		}
	}
	return cells
}

// split sorts the vertices of each cell by how many neighbours they have in a set.
func (g adjacency) split(cells partition, by uint64) partition {
	finer := make(partition, 0, len(g))
	var byCount [64]uint64
	for _, cell := range cells {
		var counts uint64
		for rest := cell; rest != 0; rest &= rest - 1 {
			v := bits.TrailingZeros64(rest)
			count := bits.OnesCount64(g[v] & by)
			byCount[count] |= 1 << v
			counts |= 1 << count
		}
		for ; counts != 0; counts &= counts - 1 {
			count := bits.TrailingZeros64(counts)
			finer = append(finer, byCount[count])
			byCount[count] = 0
		}
	}
	return finer
}

// branches yields what comes of singling out each vertex of the first cell that has several.
func (g adjacency) branches(cells partition) iter.Seq[partition] {
	return func(yield func(partition) bool) {
		i := slices.IndexFunc(cells, func(cell uint64) bool { return bits.OnesCount64(cell) > 1 })
		if i < 0 {
			return
		}
		for rest := cells[i]; rest != 0; rest &= rest - 1 {
			vertex := rest & -rest
			if !yield(g.refine(slices.Concat(cells[:i], partition{vertex, cells[i] &^ vertex}, cells[i+1:]))) {
				return
			}
		}
	}
}

func (g adjacency) firstMatrix(cells partition) string {
	for branch := range g.branches(cells) {
		return g.firstMatrix(branch)
	}
	return g.matrix(cells)
}

// leastMatrix passes over a branch whose first matrix is that of an earlier one, since a symmetry then
// takes one to the other.
func (g adjacency) leastMatrix(cells partition) string {
	var firsts, leasts []string
	for branch := range g.branches(cells) {
		if first := g.firstMatrix(branch); !slices.Contains(firsts, first) {
			firsts = append(firsts, first)
			leasts = append(leasts, g.leastMatrix(branch))
		}
	}
	if leasts == nil {
		return g.matrix(cells)
	}
	return slices.Min(leasts)
}

// matrix spells the graph with its vertices in the order of their cells, which hold one each.
func (g adjacency) matrix(cells partition) string {
	var text []byte
	for _, vertex := range cells {
		var row uint64
		for i, other := range cells {
			if g[bits.TrailingZeros64(vertex)]&other != 0 {
				row |= 1 << i
			}
		}
		text = binary.AppendUvarint(text, row)
	}
	return string(text)
}
