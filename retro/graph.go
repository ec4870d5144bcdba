package retro

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"negative/internal/graph"
	"negative/internal/usertext"
)

// maxVertices is the most vertices that a graph read from text can have.
const maxVertices = 512

const graphWord = "graph"

var graphFamily = family{
	one: graphWord, many: "graphs",
	example: "graph:D~{", name: regexp.MustCompile(`(?s)^(?i:graph)\s*:(.*)$`),
	parseName: func(match []string) (Shape, error) { return parseGraph(match[1]) },
	parseCells: func(text, letters string) (grid, error) {
		colon := strings.LastIndexByte(text, ':')
		if colon <= 0 {
			return grid{}, errors.New("write graph:, the graph in graph6, a colon and a colour for each vertex, as in graph:D~{:ABBAA")
		}
		shape, err := parseGraph(text[:colon])
		if err != nil {
			return grid{}, err
		}
		row, err := parseRows(text[colon+1:], letters)
		switch {
		case err != nil:
			return grid{}, fmt.Errorf("the colours: %w", err)
		case row.Height() > 1:
			return grid{}, errors.New("the colours of a graph are one row")
		case row.width != shape.width:
			return grid{}, fmt.Errorf("it has %s, but the graph needs %d", usertext.Plural(row.width, "colour"), shape.width)
		}
		return shape.with([]byte(row.cells)), nil
	},
}

func shapeOf(code graph.Graph6) Shape {
	if code.Vertices() == 0 {
		return Shape{}
	}
	return Shape{StripShape(code.Vertices()).joinedAs(edgesOf(code))}
}

func parseGraph(text string) (Shape, error) {
	code, err := graph.Parse(strings.TrimSpace(text), maxVertices)
	if err != nil {
		return Shape{}, err
	}
	return shapeOf(code), nil
}

// maxGraphs is the most graphs that [ParseGraphs] reads.
const maxGraphs = 2_000_000

// ParseGraphs reads a graph from each line, in graph6 or sparse6, with or without the header of either.
// It passes over blank lines, a heading, and what follows a #. The shapes are in the order of [Shape.Compare], and
// none stands twice. An error starts with its line.
func ParseGraphs(text string) ([]Shape, error) {
	var codes []graph.Graph6
	number, length := 0, 0
	for line := range strings.Lines(text) {
		number++
		if line = graphIn(line); line == "" || noGraph.MatchString(line) {
			continue
		}
		code, err := graph.Parse(line, maxVertices)
		if err != nil {
			return nil, fmt.Errorf("line %d: %q: %w", number, usertext.Clip(line), err)
		}
		const mostLength = 32 * maxGraphs
		codes = append(codes, code)
		length += len(code)
		if len(codes) > maxGraphs || length > mostLength {
			return nil, fmt.Errorf("line %d: a list is limited to %s graphs, and to %s in graph6",
				number, usertext.Count(maxGraphs), usertext.Bytes(mostLength))
		}
	}
	if len(codes) == 0 {
		return nil, errors.New("it has no graphs")
	}
	slices.Sort(codes)
	codes = slices.Compact(codes)
	shapes := make([]Shape, len(codes))
	for i, code := range codes {
		shapes[i] = shapeOf(code)
	}
	slices.SortFunc(shapes, Shape.Compare)
	return shapes, nil
}

// noGraph matches the heading of a column, and a fence of markdown. Neither has the length of a graph6.
var noGraph = regexp.MustCompile("^(?i:g6|graph6?|graphs|sparse6|```(te?xt)?)$")

// graphIn returns a line without what may stand around a graph. None of that can be part of one.
func graphIn(line string) string {
	line, _, _ = strings.Cut(line, "#")
	line = strings.Trim(line, " \t\r\n\"',\u00a0\u200b\ufeff\x1a")
	for _, prefix := range []string{">>graph6<<", ">>sparse6<<", graphWord + ":"} {
		line = strings.TrimPrefix(line, prefix)
	}
	return line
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
