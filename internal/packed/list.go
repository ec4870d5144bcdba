package packed

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"

	"negative/internal/graph"
	"negative/retro"
)

// A List holds some shapes of one size, in the order of their names. Each is prepared for [Shape.Board] only
// when it is asked for, since that takes longer than solving a small graph. It is safe for concurrent use.
type List struct {
	Squares int

	shapes []retro.Shape  // if they were given as shapes
	graphs []graph.Graph6 // if they were given as graphs
	first  int            // the index of the first
	listed []atomic.Pointer[Shape]
}

// ListShapes lists some trimmed shapes, numbering them from first.
func ListShapes(squares int, shapes []retro.Shape, first int) *List {
	type named struct {
		retro.Shape
		name string
	}
	sorted := make([]named, len(shapes))
	for i, s := range shapes {
		sorted[i] = named{Shape: s, name: s.Name()}
	}
	slices.SortFunc(sorted, func(s, t named) int { return cmp.Compare(s.name, t.name) })
	l := &List{Squares: squares, first: first, listed: make([]atomic.Pointer[Shape], len(shapes))}
	for _, s := range sorted {
		l.shapes = append(l.shapes, s.Shape)
	}
	return l
}

// ListGraphs is [ListShapes] for graphs that are in order already.
func ListGraphs(squares int, graphs []graph.Graph6, first int) *List {
	return &List{Squares: squares, graphs: graphs, first: first, listed: make([]atomic.Pointer[Shape], len(graphs))}
}

// GraphShape returns the shape of a graph.
func GraphShape(g graph.Graph6) retro.Shape {
	shape, _ := retro.ParseShape(graph.Prefix + string(g)) // a Graph6 is valid
	return shape
}

// Len returns the number of shapes.
func (l *List) Len() int { return len(l.listed) }

// Shape returns one of the shapes.
func (l *List) Shape(i int) retro.Shape {
	if l.graphs != nil {
		return GraphShape(l.graphs[i])
	}
	return l.shapes[i]
}

// Board returns a colouring of one of the shapes.
func (l *List) Board(i int, colouring uint64) Board {
	if l.listed[i].Load() == nil {
		l.listed[i].CompareAndSwap(nil, Listed(l.Shape(i), l.first+i))
	}
	return l.listed[i].Load().Board(colouring)
}

// Graph gives a graph the edges of one of the shapes, with vertices that are numbered as the bits of a colouring.
func (l *List) Graph(i int, g graph.Graph) {
	if l.graphs != nil {
		l.graphs[i].Decode(g)
	} else {
		Edges(l.shapes[i], g)
	}
}

// Edges gives a graph of as many vertices the edges of a shape, numbered as the bits of a colouring.
func Edges(s retro.Shape, g graph.Graph) {
	if !s.OnGrid() && s.Width() == len(g) && s.Height() == 1 {
		if code, ok := strings.CutPrefix(s.Name(), graph.Prefix); ok {
			graph.Graph6(code).Decode(g)
			return
		}
	}
	copy(g, graph.Of(s.Neighbours()).Reversed())
}
