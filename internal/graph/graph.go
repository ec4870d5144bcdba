// Package graph identifies shapes as graphs. The game sees only which squares are neighbours, so
// a bent strip plays exactly as a straight one does, and needs no table of its own. The package
// also shares the work of the solvers that plan by graphs among goroutines.
package graph

import (
	"iter"
	"math/bits"
)

// MaxVertices is the most vertices that a graph can have.
const MaxVertices = 64

// A Graph holds the set of each vertex's neighbours. A set of vertices is a bit mask.
type Graph []uint64

// All returns the set of all vertices.
func (g Graph) All() uint64 { return 1<<len(g) - 1 }

// Of returns the graph in which each vertex has the neighbours listed.
func Of(neighbours [][]int) Graph {
	g := make(Graph, len(neighbours))
	for v, around := range neighbours {
		for _, next := range around {
			g[v] |= 1 << next
		}
	}
	return g
}

// Reversed numbers the vertices from the other end, as the bits of a colouring number squares.
func (g Graph) Reversed() Graph {
	reversed := make(Graph, len(g))
	for v, around := range g {
		reversed[len(g)-1-v] = bits.Reverse64(around) >> (64 - len(g))
	}
	return reversed
}

// Degree returns the most neighbours that a vertex has.
func (g Graph) Degree() (most int) {
	for _, around := range g {
		most = max(most, bits.OnesCount64(around))
	}
	return most
}

// Components yields the connected parts of a set of vertices, in the order of their first vertices.
func (g Graph) Components(set uint64) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for rest := set; rest != 0; {
			part := rest & -rest
			for fresh := part; fresh != 0; {
				next := g[bits.TrailingZeros64(fresh)] & rest &^ part
				part |= next
				fresh = fresh&(fresh-1) | next
			}
			rest &^= part
			if !yield(part) {
				return
			}
		}
	}
}

// CountComponents returns the number of connected parts of a set of vertices.
func (g Graph) CountComponents(set uint64) (count int) {
	for range g.Components(set) {
		count++
	}
	return count
}

// Edges returns the number of edges within a set of vertices.
func (g Graph) Edges(set uint64) int {
	ends := 0
	for rest := set; rest != 0; rest &= rest - 1 {
		ends += bits.OnesCount64(g[bits.TrailingZeros64(rest)] & set)
	}
	return ends / 2
}

// IsBipartite reports whether a set of vertices has no odd cycle. It has one just if an edge joins two
// vertices that are equally far from the first of their part.
func (g Graph) IsBipartite(set uint64) bool {
	for level := uint64(0); set != 0; {
		if level == 0 {
			level = set & -set
		}
		var around uint64
		for rest := level; rest != 0; rest &= rest - 1 {
			around |= g[bits.TrailingZeros64(rest)]
		}
		if around&level != 0 {
			return false
		}
		set &^= level
		level = around & set
	}
	return true
}

// A Labelling numbers the vertices of a connected graph afresh. Its zero value is ready for use.
//
// Graphs with equal keys are isomorphic, and their orders give the isomorphism. The converse holds
// nearly always but is not certain. A path is numbered from end to end.
type Labelling struct {
	Order []uint8 // the vertex that has each new number
	Key   []byte  // the edges, as pairs of new numbers

	rank     [MaxVertices]uint64
	vertices [MaxVertices]vertex
	further  [][2]uint8 // a vertex, and a neighbour after its first four
	colours  [2]byVertex
	more     byVertex // the sum of those neighbours' colours
}

// byVertex has an entry for every byte, so that reading one needs no check of its bounds.
type byVertex [256]uint64

// A vertex comes with its first neighbours.
type vertex struct {
	self, degree uint8
	near         [4]uint8
}

// Label numbers a connected set of vertices breadth first, from the one of least rank, and takes
// each vertex's neighbours in order of rank. It reuses the memory of Order and Key.
func (l *Labelling) Label(g Graph, part uint64) {
	l.rankVertices(g, part)
	var number [MaxVertices]uint8
	var done uint64
	first := l.least(part)
	order, key := append(l.Order[:0], first), l.Key[:0]
	unseen := part &^ (1 << first)
	for i := 0; i < len(order); i++ {
		v := order[i] % MaxVertices
		for g[v]&unseen != 0 {
			next := l.least(g[v] & unseen)
			unseen &^= 1 << next
			number[next] = uint8(len(order))
			order = append(order, next)
		}
		var earlier uint64
		for rest := g[v] & done; rest != 0; rest &= rest - 1 {
			earlier |= 1 << number[bits.TrailingZeros64(rest)]
		}
		for ; earlier != 0; earlier &= earlier - 1 {
			key = append(key, uint8(bits.TrailingZeros64(earlier)), uint8(i))
		}
		done |= 1 << v
	}
	l.Order, l.Key = order, key
}

// Invariant returns a number that isomorphic graphs share, and that others seldom do.
func (l *Labelling) Invariant(g Graph) (sum uint64) {
	l.rankVertices(g, g.All())
	for _, rank := range l.rank[:len(g)] {
		sum += rank
	}
	return sum
}

// rankVertices ranks vertices by degree, and then by a hash of their surroundings that reaches one
// edge further in each round (colour refinement).
func (l *Labelling) rankVertices(g Graph, part uint64) {
	// Four neighbours are added up without a branch or a store. One that is lacking is MaxVertices,
	// whose colour stays 0.
	list, further := l.vertices[:bits.OnesCount64(part)], l.further[:0]
	colour, next, more := &l.colours[0], &l.colours[1], &l.more
	for i, rest := 0, part; i < len(list); i, rest = i+1, rest&(rest-1) {
		v, self := &list[i], uint8(bits.TrailingZeros64(rest))
		around := g[self] & part
		v.self, v.degree = self, uint8(bits.OnesCount64(around))
		colour[self] = mix(uint64(v.degree))
		for j := range v.near {
			v.near[j], around = uint8(bits.TrailingZeros64(around)), around&(around-1)
		}
		for ; around != 0; around &= around - 1 {
			further = append(further, [2]uint8{self, uint8(bits.TrailingZeros64(around))})
		}
	}
	for range 1 + len(list)/3 {
		for _, e := range further {
			more[e[0]] += colour[e[1]]
		}
		refine(next, colour, more, list)
		for _, e := range further {
			more[e[0]] = 0
		}
		colour, next = next, colour
	}
	for i := range list {
		v := &list[i]
		l.rank[v.self%MaxVertices] = uint64(v.degree)<<56 | colour[v.self]>>8
	}
	l.further = further
}

// refine makes one round. Inlined, it would run out of registers.
//
//go:noinline
func refine(next, colour, more *byVertex, list []vertex) {
	_, _, _ = next[0], colour[0], more[0] // so that the loop need not check for nil
	for i := range list {
		v := &list[i]
		around := colour[v.near[0]] + colour[v.near[1]] + colour[v.near[2]] + colour[v.near[3]]
		next[v.self] = mix(3*colour[v.self] + around + more[v.self])
	}
}

func mix(x uint64) uint64 {
	high, low := bits.Mul64(x^0x2545f4914f6cdd1d, 0x9e3779b97f4a7c15)
	return high ^ low
}

// least returns the first vertex of least rank in a non-empty set.
func (l *Labelling) least(set uint64) uint8 {
	best := bits.TrailingZeros64(set)
	for set &= set - 1; set != 0; set &= set - 1 {
		if v := bits.TrailingZeros64(set); l.rank[v] < l.rank[best] {
			best = v
		}
	}
	return uint8(best)
}

// SetKey gives g the edges that a key lists. It must have as many vertices as the key's graph.
func (g Graph) SetKey(key []byte) {
	clear(g)
	for ; len(key) > 0; key = key[2:] {
		g[key[0]] |= 1 << key[1]
		g[key[1]] |= 1 << key[0]
	}
}
