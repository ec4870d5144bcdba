package search

import (
	"encoding/binary"
	"slices"
)

// A graph is scratch space on which boards that are not on the grid are cut apart.
type graph struct {
	loaded int32   // the number of its edges in the catalogue, or 0
	starts []int32 // of each square's neighbours in around, and their end
	around []int32
	cells  []byte

	squares []int32  // of the part that was gathered last
	ranks   []uint64 // by square
	sorted  []uint64
	edges   []byte
}

func (g *graph) neighbours(square int32) []int32 {
	return g.around[g.starts[square]:g.starts[square+1]]
}

// set gives the graph a board's squares.
func (g *graph) set(neighbours [][]int, cells []byte) {
	g.loaded, g.starts, g.around, g.cells = 0, append(g.starts[:0], 0), g.around[:0], cells
	for _, list := range neighbours {
		for _, next := range list {
			g.around = append(g.around, int32(next))
		}
		g.starts = append(g.starts, int32(len(g.around)))
	}
}

// load reads edges as [graph.renumber] writes them: for each square, its neighbours from 1, and a 0.
func (g *graph) load(number int32, edges, cells string) {
	g.cells = append(g.cells[:0], cells...)
	if g.loaded == number {
		return
	}
	g.loaded, g.starts, g.around = number, append(g.starts[:0], 0), g.around[:0]
	for rest := append(g.edges[:0], edges...); len(rest) > 0; {
		next, size := binary.Uvarint(rest)
		rest = rest[size:]
		if next == 0 {
			g.starts = append(g.starts, int32(len(g.around)))
		} else {
			g.around = append(g.around, int32(next-1))
		}
	}
}

// take removes a square, flips its neighbours and returns them.
func (g *graph) take(square int32) []int32 {
	g.cells[square] = gap
	for _, next := range g.neighbours(square) {
		g.cells[next] ^= flip
	}
	return g.neighbours(square)
}

// gather lists the squares that are connected to one, and reports whether any has more than two
// neighbours. It ranks each by how many it has, and how many of those have its colour.
func (g *graph) gather(first int32) (branches bool) {
	g.ranks = slices.Grow(g.ranks[:0], len(g.cells))[:len(g.cells)]
	g.squares = append(g.squares[:0], first)
	g.cells[first] |= gathered
	for i := 0; i < len(g.squares); i++ {
		square := g.squares[i]
		var degree, alike uint64
		for _, next := range g.neighbours(square) {
			cell := g.cells[next]
			if cell == gap {
				continue
			}
			degree++
			if cell|gathered == g.cells[square] {
				alike++
			}
			if cell&gathered == 0 {
				g.cells[next] |= gathered
				g.squares = append(g.squares, next)
			}
		}
		g.ranks[square], branches = degree<<32|alike, branches || degree > 2
	}
	return branches
}

// unwind is [grid.unwind].
func (g *graph) unwind(line []byte) (_ []byte, cycle bool) {
	end := slices.IndexFunc(g.squares, func(square int32) bool { return g.ranks[square]>>32 < 2 })
	at := g.squares[max(end, 0)]
	for range g.squares {
		line = append(line, g.cells[at]&^gathered)
		g.cells[at] = gap
		for _, next := range g.neighbours(at) {
			if g.cells[next] != gap {
				at = next
			}
		}
	}
	return line, end < 0
}

// renumber takes the gathered part off the graph. It appends its colours to line and writes its edges,
// with the squares in order of their own and their neighbours' ranks, so that most parts that are alike
// come out the same.
func (g *graph) renumber(line []byte) []byte {
	const squareBits = 24
	scramble := func(x uint64) uint64 { x *= 0x9e3779b97f4a7c15; return (x ^ x>>29) * 0xbf58476d1ce4e5b9 }
	g.sorted = g.sorted[:0]
	for _, square := range g.squares {
		sum := g.ranks[square]
		for _, next := range g.neighbours(square) {
			if g.cells[next] != gap {
				sum += scramble(g.ranks[next])
			}
		}
		g.sorted = append(g.sorted, (scramble(sum)>>(squareBits+1)<<1|uint64(g.cells[square]&1))<<squareBits|uint64(square))
	}
	slices.Sort(g.sorted)
	numbers := g.ranks // which are spent
	for i, rank := range g.sorted {
		g.squares[i] = int32(rank % (1 << squareBits))
		numbers[g.squares[i]] = uint64(i + 1)
	}
	g.edges = g.edges[:0]
	for _, square := range g.squares {
		list := g.sorted[:0]
		for _, next := range g.neighbours(square) {
			if g.cells[next] != gap {
				list = append(list, numbers[next])
			}
		}
		slices.Sort(list)
		for _, number := range list {
			g.edges = binary.AppendUvarint(g.edges, number)
		}
		g.edges = append(g.edges, 0)
	}
	for _, square := range g.squares {
		line = append(line, g.cells[square]&^gathered)
		g.cells[square] = gap
	}
	return line
}
