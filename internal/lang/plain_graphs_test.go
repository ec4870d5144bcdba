package lang

import (
	"fmt"
	"slices"
	"strings"

	"negative/internal/lang/syntax"
	"negative/internal/lists"
	"negative/retro"
)

// byEdges returns the board with some colours and edges, by way of its notation.
func byEdges(colours []retro.Colour, edges [][2]int) any {
	var pairs []string
	for _, edge := range edges {
		pairs = append(pairs, fmt.Sprintf("%d-%d", edge[0], edge[1]))
	}
	letters := strings.Join(lists.Map(colours, retro.Colour.String), "")
	if letters == "" {
		return retro.Board{}
	}
	if b, err := retro.ParseBoard("graph:" + strings.Join(pairs, ",") + ":" + letters); err == nil {
		return b
	}
	return nil
}

// edgesOf lists the edges of a board, or else the pairs of its squares that are none.
func edgesOf(b retro.Board, present bool) (edges [][2]int) {
	for w, neighbours := range b.Neighbours() {
		for v := range w {
			if slices.Contains(neighbours, v) == present {
				edges = append(edges, [2]int{v, w})
			}
		}
	}
	return edges
}

// namedGraph builds each graph from a board on squared paper, or from smaller graphs.
func namedGraph(name string, i, j int) any {
	if min(i, j) < 0 || name == "cycle" && i < 3 || name == "hypercube" && i > 9 {
		return nil
	}
	lone := func(count int) retro.Board { return byEdges(make([]retro.Colour, count), nil).(retro.Board) }
	switch {
	case name == "path":
		return rewired("graph", retro.StripShape(i).Board(0), nil)
	case name == "cycle":
		return rewired("graph", retro.RingShape(i).Board(0), nil)
	case name == "complete":
		return rewired("complement", lone(i), nil)
	case name == "biclique":
		return rewired("join", lone(i), []any{lone(j)})
	case i == 0:
		return lone(1)
	}
	return rewired("product", asBoard("AA"), []any{namedGraph(name, i-1, i-1)})
}

// squareIn returns the square in the cell that an index names, or -1.
func squareIn(b retro.Board, index any) int {
	if index == nil {
		return -1
	}
	return slices.Index(ofGraph("cells", b).([]any), cellNamed(b, []any{index}))
}

// rewired gives the functions that make a graph of a board.
func rewired(name string, b retro.Board, args []any) any {
	colours, edges := b.Colours(), edgesOf(b, name != "complement")
	switch name {
	case "add_edge", "remove_edge":
		v, w := squareIn(b, args[0]), squareIn(b, args[1])
		if min(v, w) < 0 {
			return nil
		}
		edges = slices.DeleteFunc(edges, func(edge [2]int) bool { return edge == [2]int{v, w} || edge == [2]int{w, v} })
		if name == "add_edge" {
			edges = append(edges, [2]int{v, w})
		}
	case "join":
		c := recut(asBoard(args[0]))
		for _, edge := range edgesOf(c, true) {
			edges = append(edges, [2]int{b.Squares() + edge[0], b.Squares() + edge[1]})
		}
		for pair := range b.Squares() * c.Squares() {
			edges = append(edges, [2]int{pair / c.Squares(), b.Squares() + pair%c.Squares()})
		}
		colours = append(colours, c.Colours()...)
	case "product":
		c := recut(asBoard(args[0]))
		size := c.Squares()
		colours, edges = make([]retro.Colour, b.Squares()*size), nil
		for _, edge := range edgesOf(b, true) {
			for v := range size {
				edges = append(edges, [2]int{edge[0]*size + v, edge[1]*size + v})
			}
		}
		for _, edge := range edgesOf(c, true) {
			for v := range b.Squares() {
				edges = append(edges, [2]int{v*size + edge[0], v*size + edge[1]})
			}
		}
	}
	return byEdges(colours, edges)
}

// edited is flip or remove. To remove a square is to flip its neighbours and then take it.
func edited(name string, b retro.Board, args []any) any {
	indices, isList := args[0].([]any)
	if !isList {
		indices = []any{cellNamed(b, args)}
	}
	var squares []int
	for _, index := range indices {
		squares = append(squares, squareIn(b, index))
	}
	if slices.Contains(squares, -1) {
		return nil
	}
	flip := func(squares []int) {
		colours := b.Colours()
		for _, square := range squares {
			colours[square] = retro.B - colours[square]
		}
		b = b.Shape().Paint(colours)
	}
	if name == "flip" {
		flip(squares)
		return b
	}
	for square := b.Squares() - 1; square >= 0; square-- {
		if slices.Contains(squares, square) {
			flip(b.Neighbours()[square])
			b = b.Take(square)
		}
	}
	return b.Trim()
}

const noPath = 1 << 20

// shortestPaths is the method of Floyd and Warshall.
func shortestPaths(vertices int, edges [][2]int) [][]int {
	far := make([][]int, vertices)
	for v := range far {
		far[v] = slices.Repeat([]int{noPath}, vertices)
		far[v][v] = 0
	}
	for _, edge := range edges {
		far[edge[0]][edge[1]], far[edge[1]][edge[0]] = 1, 1
	}
	for via := range far {
		for v := range far {
			for w := range far {
				far[v][w] = min(far[v][w], far[v][via]+far[via][w])
			}
		}
	}
	return far
}

// measured is distance, diameter or girth. A cycle is an edge, and another way between its ends.
func measured(name string, b retro.Board, args []any) any {
	edges, length := edgesOf(b, true), noPath
	far := shortestPaths(b.Squares(), edges)
	switch {
	case name == "girth":
		for i, edge := range edges {
			length = min(length, 1+shortestPaths(b.Squares(), slices.Concat(edges[:i], edges[i+1:]))[edge[0]][edge[1]])
		}
	case name == "diameter" && b.Squares() > 0:
		length = slices.Max(slices.Concat(far...))
	case name == "distance" && min(squareIn(b, args[0]), squareIn(b, args[1])) >= 0:
		length = far[squareIn(b, args[0])][squareIn(b, args[1])]
	}
	if length == noPath {
		return nil
	}
	return length
}

func (p *plain) colour(call *syntax.Node, s names) any {
	arg := p.eval(call.Args[0], s)
	if arg == nil {
		return nil
	}
	b := recut(asBoard(arg))
	var colours []retro.Colour
	for _, cell := range ofGraph("cells", b).([]any) {
		switch p.eval(call.Args[1], s.with(syntax.Element, cell)) {
		case true:
			colours = append(colours, retro.A)
		case false:
			colours = append(colours, retro.B)
		default:
			return nil
		}
	}
	return b.Shape().Paint(colours)
}

// ofNeighbours is the graph of some vertices, given the list of each one's neighbours.
func ofNeighbours(vertices, neighbours []any) any {
	var edges [][2]int
	for v, around := range neighbours {
		for _, neighbour := range around.([]any) {
			w := slices.Index(vertices, neighbour)
			if edge := [2]int{min(v, w), max(v, w)}; !slices.Contains(edges, edge) {
				edges = append(edges, edge) // the notation refuses a loop, and the vertex -1
			}
		}
		if slices.Contains(vertices[:v], vertices[v]) {
			return nil
		}
	}
	return byEdges(make([]retro.Colour, len(vertices)), edges)
}

// mapsOnto reports whether the images of the first squares of b can be extended to an isomorphism.
func mapsOnto(b, c retro.Board, images []int) bool {
	v := len(images)
	if v == b.Squares() || b.Squares() != c.Squares() {
		return v == c.Squares() && v == b.Squares()
	}
	for image, around := range c.Neighbours() {
		fits := c.Colours()[image] == b.Colours()[v] && !slices.Contains(images, image)
		for w := range images {
			fits = fits && slices.Contains(b.Neighbours()[v], w) == slices.Contains(around, images[w])
		}
		if fits && mapsOnto(b, c, append(images, image)) {
			return true
		}
	}
	return false
}
