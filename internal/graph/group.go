package graph

import (
	"cmp"
	"slices"
)

// A Group is the automorphisms of a graph, held as a chain of stabilisers: each is one product of a way
// to move vertex 0, a way to move vertex 1 that fixes vertex 0, and so on. So a complete graph needs
// n−1 generators for its n! automorphisms.
type Group struct {
	// Generators each list the image of every vertex. Those that fix more of the first vertices come first.
	Generators [][]int

	vertices int
	levels   []level // in the order of their vertices
}

// A level is a vertex that can move while all before it stay.
type level struct {
	orbit      []orbitEntry // where to, starting with the vertex itself
	generators int          // how many of the group's generators fix this vertex too
}

// An orbitEntry reaches a vertex of an orbit by a generator, from an earlier one.
type orbitEntry struct{ vertex, from, generator int }

// Automorphisms returns the group of the graph in which each vertex has the neighbours listed.
func Automorphisms(neighbours [][]int) *Group {
	g, r := &Group{vertices: len(neighbours)}, refiner(neighbours)
	g.addLevels(r, r.refined(make([]uint64, len(r))))
	slices.Reverse(g.levels)
	return g
}

// addLevels adds, last first, the levels of the automorphisms that keep some colours.
func (g *Group) addLevels(r refiner, colours []uint64) {
	v := firstAlike(colours)
	if v < 0 {
		return
	}
	fixed := r.singledOut(colours, v)
	g.addLevels(r, fixed)
	l := level{[]orbitEntry{{vertex: v}}, len(g.Generators)}
	for w := v + 1; w < len(colours); w++ {
		if colours[w] != colours[v] || slices.ContainsFunc(l.orbit, func(s orbitEntry) bool { return s.vertex == w }) {
			continue
		}
		if found := r.match(fixed, r.singledOut(colours, w), func() bool { return true }); found != nil {
			g.Generators = append(g.Generators, found)
			l.orbit = g.orbit(v)
		}
	}
	if len(l.orbit) > 1 {
		g.levels = append(g.levels, l)
	}
}

func (g *Group) orbit(v int) []orbitEntry {
	orbit, seen := []orbitEntry{{vertex: v}}, make([]bool, g.vertices)
	seen[v] = true
	for from := 0; from < len(orbit); from++ {
		for i, generator := range g.Generators {
			if w := generator[orbit[from].vertex]; !seen[w] {
				orbit, seen[w] = append(orbit, orbitEntry{w, from, i}), true
			}
		}
	}
	return orbit
}

// Order returns the number of automorphisms.
func (g *Group) Order() float64 {
	order := 1.0
	for _, l := range g.levels {
		order *= float64(len(l.orbit))
	}
	return order
}

// All lists every automorphism, starting with the identity.
func (g *Group) All() [][]int {
	all := [][]int{identity(g.vertices)}
	for _, l := range slices.Backward(g.levels) {
		fixing := len(all)
		for _, s := range l.orbit[1:] {
			for _, before := range all[s.from*fixing:][:fixing] {
				after := make([]int, len(before))
				for v, w := range before {
					after[v] = g.Generators[s.generator][w]
				}
				all = append(all, after)
			}
		}
	}
	return all
}

// IsLeast reports whether no automorphism gives a lesser colouring than c, where the first vertex counts
// for most. In the image of a colouring under a generator, each vertex has the colour that its image had.
//
// It goes down the levels with the images that tie with c so far. Each is made as low as the generators
// that are left can make it in single steps, which merges nearly all that have the same future.
func IsLeast[C cmp.Ordered](g *Group, c C, image func(generator int, c C) C, colour func(c C, vertex int) uint8) bool {
	for i := range g.Generators {
		if image(i, c) < c {
			return false
		}
	}
	var room [2][8]C
	ties, next := append(room[0][:0], c), room[1][:0]
	for depth, l := range g.levels {
		v, end := l.orbit[0].vertex, g.vertices
		if depth+1 < len(g.levels) {
			end = g.levels[depth+1].orbit[0].vertex
		}
		for _, tie := range ties {
			for i, s := range l.orbit {
				if colour(tie, s.vertex) > colour(c, v) {
					continue
				}
				moved := tie
				for at := i; at > 0; at = l.orbit[at].from {
					moved = image(l.orbit[at].generator, moved)
				}
				if moved = lowered(moved, l.generators, image); moved < c {
					return false
				}
				tied := true // on the vertices that no later level moves
				for w := v; w < end && tied; w++ {
					tied = colour(moved, w) == colour(c, w)
				}
				if tied {
					next = append(next, moved)
				}
			}
		}
		slices.Sort(next)
		ties, next = slices.Compact(next), ties[:0]
	}
	return true
}

// lowered applies some first generators for as long as one of them makes a colouring less.
func lowered[C cmp.Ordered](c C, generators int, image func(int, C) C) C {
	for i, idle := 0, 0; idle < generators; i = (i + 1) % generators {
		if moved := image(i, c); moved < c {
			c, idle = moved, 0
		} else {
			idle++
		}
	}
	return c
}

// Isomorphic reports whether some map from one graph to another keeps edges and colours. That is an automorphism
// of the two together that exchanges them. It asks before each guess whether it may go on, and if not is false.
func Isomorphic[C ~uint8](neighbours [2][][]int, colours [2][]C, mayGoOn func() bool) bool {
	var r refiner
	var before, after []uint64
	for side, lists := range neighbours {
		first := len(r)
		for v, around := range lists {
			moved := slices.Clone(around)
			for i := range moved {
				moved[i] += first
			}
			r = append(r, moved)
			before = append(before, uint64(colours[side][v])<<1|uint64(side))
			after = append(after, before[first+v]^1)
		}
	}
	return r.match(r.refined(before), r.refined(after), mayGoOn) != nil
}

// A refiner lists each vertex's neighbours, and tells vertices apart by colours that are hashes. A clash
// of two hashes could only slow the search, since an automorphism is checked edge by edge.
type refiner [][]int

// refined mixes each colour with its neighbours', until that tells no more vertices apart.
func (r refiner) refined(colours []uint64) []uint64 {
	next := make([]uint64, len(colours))
	for before := 0; ; colours, next = next, colours {
		copy(next, colours)
		slices.Sort(next)
		distinct := len(slices.Compact(next))
		if distinct <= before || distinct == len(colours) {
			return colours
		}
		before = distinct
		for v, around := range r {
			sum := mix(^colours[v])
			for _, w := range around {
				sum += colours[w]
			}
			next[v] = mix(sum)
		}
	}
}

func (r refiner) singledOut(colours []uint64, v int) []uint64 {
	colours = slices.Clone(colours)
	colours[v] = mix(colours[v] + 1)
	return r.refined(colours)
}

// firstAlike returns the first vertex that shares its colour, or -1.
func firstAlike(colours []uint64) int {
	for v, c := range colours {
		if slices.Contains(colours[v+1:], c) {
			return v
		}
	}
	return -1
}

// match returns an automorphism that takes each vertex to one that has in b the colour that it has in a,
// or nil if there is none. It prefers one that moves few vertices. It gives up once it may not go on.
func (r refiner) match(a, b []uint64, mayGoOn func() bool) []int {
	byColour := func(colours []uint64) []int { // and within a colour, those that can stay come first
		moves := func(v int) uint64 { return min(a[v]^b[v], 1) }
		order := identity(len(r))
		slices.SortFunc(order, func(v, w int) int {
			return cmp.Or(cmp.Compare(colours[v], colours[w]), cmp.Compare(moves(v), moves(w)), v-w)
		})
		return order
	}
	guess, to := make([]int, len(r)), byColour(b)
	for i, v := range byColour(a) {
		guess[v] = to[i]
		if a[v] != b[to[i]] {
			return nil
		}
	}
	if r.keepsEdges(guess) {
		return guess
	}
	v := firstAlike(a)
	if v < 0 {
		return nil
	}
	a2 := r.singledOut(a, v)
	for i := range b {
		if w := (guess[v] + i) % len(b); b[w] == a[v] && mayGoOn() {
			if found := r.match(a2, r.singledOut(b, w), mayGoOn); found != nil {
				return found
			}
		}
	}
	return nil
}

func (r refiner) keepsEdges(image []int) bool {
	beside := make([]int, len(r)) // the last vertex, from 1, whose image each is a neighbour of
	for v, around := range r {
		for _, w := range r[image[v]] {
			beside[w] = v + 1
		}
		for _, w := range around {
			if beside[image[w]] != v+1 {
				return false
			}
		}
	}
	return true
}

func identity(n int) []int {
	vertices := make([]int, n)
	for v := range vertices {
		vertices[v] = v
	}
	return vertices
}
