package eval

import (
	"errors"
	"math"
	"math/bits"
	"slices"

	"negative/internal/graph"
	"negative/internal/packed"
	"negative/retro"
)

var (
	errVertices = errors.New("a graph is given a negative size")
	errCycle    = errors.New("a cycle has at least 3 vertices")
	errLoop     = errors.New("a square cannot be its own neighbour")
	errVertex   = errors.New("the vertices of a graph must all differ, and each neighbour must be one of them")
	errNoPath   = errors.New("no path joins two squares, so they have no distance")
	errNoSquare = errors.New("the empty board has no diameter")
	errNoCycle  = errors.New("a board with no cycle has no girth")
)

func init() {
	defineFamilies()

	define1("graph", func(m *Machine, b packed.Board) packed.Board {
		edges, colours := asGraph(b)
		return m.graph(colours, edges.Joins)
	}).renumbering(false)
	defineEach("graph", byNeighbours).sized(func(args []extent) extent { return graphOf(args[0].Length) })
	define1("complement", func(m *Machine, b packed.Board) packed.Board {
		edges, colours := asGraph(b)
		return m.graph(colours, func(v, w int) bool { return !edges.Joins(v, w) })
	}).renumbering(true)
	define3("add_edge", withEdge(true)).renumbering(false)
	define3("remove_edge", withEdge(false)).renumbering(true)
	define2("join", join).renumbering(false).sized(func(args []extent) extent { return graphOf(args[0].Most + args[1].Most) })
	define2("product", product).ofShape().sized(func(args []extent) extent { return graphOf(args[0].Most * args[1].Most) })

	define2("isomorphic", isomorphic)
	define3("distance", distance).ofShape().sized(atMostSquares)
	define1("diameter", diameter).ofShape().sized(atMostSquares)
	define1("girth", girth).ofShape().sized(atMostSquares)
}

// defineFamilies adds the graphs that are named by their sizes.
func defineFamilies() {
	ofSize := func(args []extent) extent { return graphOf(args[0].Most) }
	define1("path", func(m *Machine, size int64) packed.Board {
		return m.graph(m.blacks(size), func(v, w int) bool { return w == v+1 })
	}).sized(ofSize)
	define1("cycle", func(m *Machine, size int64) packed.Board {
		if size < 3 {
			return undefined[packed.Board](m, errCycle)
		}
		return m.graph(m.blacks(size), func(v, w int) bool { return w == v+1 || w == v+int(size)-1 })
	}).sized(ofSize)
	define1("complete", func(m *Machine, size int64) packed.Board {
		return m.graph(m.blacks(size), func(_, _ int) bool { return true })
	}).sized(ofSize)
	define2("biclique", func(m *Machine, first, second int64) packed.Board {
		return m.graph(append(m.blacks(first), m.blacks(second)...), func(v, w int) bool { return v < int(first) && int(first) <= w })
	}).sized(func(args []extent) extent { return graphOf(args[0].Most + args[1].Most) })
	define1("hypercube", func(m *Machine, dimension int64) packed.Board {
		if dimension < 0 {
			return undefined[packed.Board](m, errVertices)
		}
		return m.graph(m.blacks(1<<min(dimension, 32)), func(v, w int) bool { return bits.OnesCount(uint(v^w)) == 1 })
	}).sized(func(args []extent) extent { return graphOf(math.Exp2(args[0].Most)) })
}

// graphOf returns the extent of a graph of up to some vertices.
func graphOf(vertices float64) extent {
	return extent{}.Built(max(min(vertices, graph.MostWritten), 0))
}

// renumbering describes a function that makes a graph of the squares of a board, and may part them.
func (f function) renumbering(parts bool) function {
	return f.moving().unless(packed.Board.CutByColours).sized(func(args []extent) extent {
		result := graphOf(args[0].Most)
		result.Split = parts || args[0].Split
		return result
	})
}

// blacks returns the colours of a graph that is all A.
func (m *Machine) blacks(vertices int64) []retro.Colour {
	switch {
	case vertices < 0:
		return undefined[[]retro.Colour](m, errVertices)
	case vertices > graph.MostWritten:
		return undefined[[]retro.Colour](m, graph.ErrTooMany)
	}
	return make([]retro.Colour, vertices)
}

// graph returns the graph that has some colours, and in which a test says which vertices v < w are neighbours.
func (m *Machine) graph(colours []retro.Colour, joins func(v, w int) bool) (none packed.Board) {
	edges, err := graph.Build(len(colours), joins)
	if err != nil {
		return undefined[packed.Board](m, err)
	}
	if len(colours) == 0 || !m.spend(len(edges)/8) {
		return none
	}
	return packed.Pack(packed.GraphShape(edges).Paint(colours))
}

// asGraph returns the edges and the colours of a board's squares, in reading order.
func asGraph(b packed.Board) (graph.Graph6, []retro.Colour) {
	b = b.Recut()
	return graph.Encode(b.Neighbours()), b.Unpack().Colours()
}

// byNeighbours returns the function that makes a graph of some vertices, given how to list the neighbours of each.
func byNeighbours(m *Machine, neighboursOf func(int64) []int64) func([]int64) packed.Board {
	return func(vertices []int64) (none packed.Board) {
		colours := m.blacks(int64(len(vertices)))
		lists := make([][]int, len(colours))
		for v := 0; v < len(lists) && m.undecided == nil; v++ {
			neighbours := neighboursOf(vertices[v])
			if m.undecided != nil || !m.spend(len(neighbours)) {
				return none
			}
			if slices.Index(vertices, vertices[v]) < v {
				return undefined[packed.Board](m, errVertex)
			}
			for _, neighbour := range neighbours {
				switch w := slices.Index(vertices, neighbour); {
				case w < 0:
					return undefined[packed.Board](m, errVertex)
				case w == v:
					return undefined[packed.Board](m, errLoop)
				default:
					lists[v] = append(lists[v], w)
				}
			}
		}
		return m.graph(colours, graph.Encode(lists).Joins)
	}
}

func isomorphic(m *Machine, b, c packed.Board) bool {
	colours := [2][]retro.Colour{b.Unpack().Colours(), c.Unpack().Colours()}
	steps := 4 * (b.Squares() + b.Edges()) // for each guess
	return graph.Isomorphic([2][][]int{b.Neighbours(), c.Neighbours()}, colours, func() bool { return m.spend(steps) })
}

// withEdge returns the function that says whether the squares in two cells are to be neighbours.
func withEdge(joined bool) func(*Machine, packed.Board, int64, int64) packed.Board {
	return func(m *Machine, b packed.Board, i, j int64) packed.Board {
		b = b.Recut()
		_, first := m.locate(b, i)
		_, second := m.locate(b, j)
		if m.undecided == nil && joined && first == second {
			return undefined[packed.Board](m, errLoop)
		}
		edges, colours := asGraph(b)
		return m.graph(colours, func(v, w int) bool {
			if v == min(first, second) && w == max(first, second) {
				return joined
			}
			return edges.Joins(v, w)
		})
	}
}

func join(m *Machine, b, c packed.Board) packed.Board {
	first, colours := asGraph(b)
	second, more := asGraph(c)
	split := len(colours)
	return m.graph(append(colours, more...), func(v, w int) bool {
		switch {
		case w < split:
			return first.Joins(v, w)
		case v >= split:
			return second.Joins(v-split, w-split)
		}
		return true
	})
}

// product has a copy of c for each square of b.
func product(m *Machine, b, c packed.Board) packed.Board {
	across, _ := asGraph(b)
	within, _ := asGraph(c)
	size := c.Squares()
	return m.graph(m.blacks(int64(b.Squares()*size)), func(v, w int) bool {
		if v/size == w/size {
			return within.Joins(v%size, w%size)
		}
		return v%size == w%size && across.Joins(v/size, w/size)
	})
}

// unreached is the distance to a square that no path leads to.
const unreached = math.MaxInt32

// distances searches breadth first from a square. It returns how far each is, and the length of the shortest
// closed walk that it meets. Over all starts, the least of those is the girth.
func (m *Machine) distances(neighbours [][]int, from int) (far []int, closed int) {
	far, closed = slices.Repeat([]int{unreached}, len(neighbours)), unreached
	far[from] = 0
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		v, nearer := queue[0], 0
		for _, w := range neighbours[v] {
			switch {
			case far[w] == unreached:
				far[w], queue = far[v]+1, append(queue, w)
			case far[w] == far[v]:
				closed = min(closed, 2*far[v]+1)
			case far[w] < far[v]:
				nearer++
			}
		}
		if nearer > 1 {
			closed = min(closed, 2*far[v])
		}
	}
	m.spend(len(neighbours) / 4)
	return far, closed
}

// reached returns a length, or leaves the case undecided if there is none.
func (m *Machine) reached(length int, otherwise error) int64 {
	if length == unreached {
		return undefined[int64](m, otherwise)
	}
	return int64(length)
}

func distance(m *Machine, b packed.Board, i, j int64) int64 {
	b = b.Recut()
	_, from := m.locate(b, i)
	_, to := m.locate(b, j)
	if m.undecided != nil {
		return 0
	}
	far, _ := m.distances(b.Neighbours(), from)
	return m.reached(far[to], errNoPath)
}

func diameter(m *Machine, b packed.Board) int64 {
	neighbours, longest := b.Neighbours(), 0
	if len(neighbours) == 0 {
		return undefined[int64](m, errNoSquare)
	}
	for from := range neighbours {
		far, _ := m.distances(neighbours, from)
		longest = max(longest, slices.Max(far))
	}
	return m.reached(longest, errNoPath)
}

func girth(m *Machine, b packed.Board) int64 {
	neighbours, shortest := b.Neighbours(), unreached
	for from := range neighbours {
		_, closed := m.distances(neighbours, from)
		shortest = min(shortest, closed)
	}
	return m.reached(shortest, errNoCycle)
}
