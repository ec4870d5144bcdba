package retro

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"negative/internal/graph"
	"negative/internal/usertext"
)

const graphWord = "graph"

var graphFamily = family{
	one: graphWord, many: "graphs",
	example: "graph:D~{", name: regexp.MustCompile(`(?s)^(?i:graph)\s*:(.*)$`),
	parseName:  func(match []string) (Shape, error) { return parseGraph(match[1], 0) },
	parseCells: parseColouredGraph,
}

// parseColouredGraph reads a graph, a colon and the colours of its vertices.
func parseColouredGraph(text, letters string) (grid, error) {
	colon := strings.LastIndexByte(text, ':')
	row, err := parseRows(text[colon+1:], letters)
	switch {
	case colon < 0 || colon == 0 && err != nil:
		return grid{}, errors.New("write graph:, its edges or its graph6, a colon and a colour for each vertex, " +
			"as in graph:0-1,1-2,2-0:AAB or graph:D~{:ABBAA")
	case err != nil:
		return grid{}, fmt.Errorf("the colours: %w", err)
	case row.Height() > 1:
		return grid{}, errors.New("the colours of a graph are one row")
	}
	shape, err := parseGraph(text[:colon], row.width)
	switch {
	case err != nil:
		return grid{}, err
	case row.width != shape.width:
		return grid{}, fmt.Errorf("it has %s, but the graph needs %d, for the vertices 0 to %d",
			usertext.Plural(row.width, "colour"), shape.width, shape.width-1)
	}
	return shape.with([]byte(row.cells)), nil
}

func shapeOf(code graph.Graph6) Shape {
	if code.Vertices() == 0 {
		return Shape{}
	}
	return Shape{StripShape(code.Vertices()).joinedAs(edgesOf(code))}
}

// parseGraph reads a graph in graph6 or sparse6, or else its edges. Those may leave some of a number of vertices alone.
func parseGraph(text string, vertices int) (Shape, error) {
	text = strings.TrimSpace(text)
	code, err := graph.Parse(text, graph.MostWritten)
	if text == "" && vertices > 0 || text != "" && unicode.IsDigit(rune(text[0])) {
		code, err = graph.ParseEdges(text, vertices)
	}
	if err != nil {
		return Shape{}, err
	}
	return shapeOf(code), nil
}

// ParseGraphs reads a graph from each line, in graph6 or sparse6, with or without the header of either.
// It passes over blank lines, a heading, and what follows a #. The shapes are in the order of [Shape.Compare], and
// none stands twice. A text with the two ends of an edge on each line is one graph. An error starts with its line.
func ParseGraphs(text string) ([]Shape, error) {
	codes, err := graph.Collect(graph.Read(strings.NewReader(text)))
	if err != nil {
		return nil, err
	}
	shapes := make([]Shape, len(codes))
	for i, code := range codes {
		shapes[i] = shapeOf(code)
	}
	slices.SortStableFunc(shapes, Shape.Compare) // which is quick, as only the trees are out of order
	return shapes, nil
}

// edges is the topology of one row whose squares are the vertices of a graph.
type edges struct {
	notation string // graph:D~{:
	of       Family
}

func edgesOf(code graph.Graph6) edges {
	e := edges{graphWord + ":" + string(code) + ":", Graph}
	if code.IsTree() {
		e.of = Tree
	}
	return e
}

// wholeGraph returns the edges of a grid that is one graph with all its vertices. Such a grid is canonical.
func (g grid) wholeGraph() (e edges, ok bool) {
	e, ok = g.joined.(edges)
	return e, ok && g.isFull()
}

func (e edges) code() graph.Graph6 {
	return graph.Graph6(e.notation[len(graphWord)+1 : len(e.notation)-1])
}
func (e edges) family() Family                  { return e.of }
func (e edges) prefix() string                  { return e.notation }
func (e edges) name(_, _ int) string            { return e.notation[:len(e.notation)-1] }
func (e edges) neighbours(_, _, cell int) []int { return e.code().Neighbours(cell) }
func (edges) turns() turn                       { return 1 }

func (e edges) mirrored(t turn) topology {
	if t&mirrorColumns == 0 {
		return e
	}
	backwards := make([]int, e.code().Vertices())
	for i := range backwards {
		backwards[i] = len(backwards) - 1 - i
	}
	return edgesOf(e.code().Induced(backwards))
}

// flattened drops the vertices that are gone.
func (e edges) flattened(width int, cells string) (string, topology) {
	return strings.ReplaceAll(cells, string(cellGap), ""), edgesOf(e.code().Induced(grid{width: width, cells: cells}.squareCells()))
}
