package graph

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"negative/internal/usertext"
)

// An edgeList is a graph that is being read edge by edge. Each edge has its lesser end first.
type edgeList map[[2]int]bool

// edgePattern matches two whole numbers, with what stands between them in a file or a notation.
var edgePattern = regexp.MustCompile(`^(\d{1,9})(?:\.0)?(?:\s*(?:--?|[,;])\s*|\s+)(\d{1,9})(?:\.0)?$`)

// parseEdge returns the two ends of an edge, as they are written.
func parseEdge(text string) (v, w int, err error) {
	match := edgePattern.FindStringSubmatch(text)
	if match == nil {
		return 0, 0, fmt.Errorf("%q is no edge; write the numbers of its two ends, as in 0-1", usertext.Clip(text))
	}
	v, _ = strconv.Atoi(match[1]) // which has few digits
	w, _ = strconv.Atoi(match[2])
	return v, w, nil
}

// add reads an edge.
func (l edgeList) add(text string) error {
	v, w, err := parseEdge(text)
	if err != nil {
		return err
	}
	edge := [2]int{min(v, w), max(v, w)}
	switch {
	case v == w:
		return fmt.Errorf("vertex %d has a loop, and a square cannot be its own neighbour", v)
	case l[edge]:
		return fmt.Errorf("the edge from vertex %d to %d is repeated; list each edge once, in one direction", v, w)
	case len(l) == pair(MostWritten, 0):
		return ErrTooMany
	}
	l[edge] = true
	return nil
}

// ends returns the vertices that have an edge, in order.
func (l edgeList) ends() []int {
	ends := map[int]bool{}
	for edge := range l {
		ends[edge[0]], ends[edge[1]] = true, true
	}
	return slices.Sorted(maps.Keys(ends))
}

// on returns the graph on some vertices, which are in order, and numbers them from 0.
func (l edgeList) on(vertices []int) (Graph6, error) {
	return Build(len(vertices), func(v, w int) bool { return l[[2]int{vertices[v], vertices[w]}] })
}

// ParseEdges reads a graph that is written as 0-1,1-2,2-0. It has at least the given number of vertices.
func ParseEdges(text string, vertices int) (Graph6, error) {
	edges := edgeList{}
	for edge := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		if err := edges.add(strings.TrimSpace(edge)); err != nil {
			return "", err
		}
	}
	for edge := range edges {
		vertices = max(vertices, edge[1]+1)
	}
	if vertices > MostWritten {
		return "", ErrTooMany
	}
	return edges.on(identity(vertices))
}

var (
	// aroundEdge matches what may stand on a line beside an edge: a comment, NetworkX's empty attributes, quotes and brackets.
	aroundEdge = regexp.MustCompile("[#%].*|\\{\\}|[\"'()\\[\\]\u200b\ufeff\x1a]|^```.*")
	// failedCell matches a row that starts with a spreadsheet's error, such as #N/A, which is no comment.
	failedCell = regexp.MustCompile(`^#[A-Z/0]+[!?]?[,;\t]\d`)
	// number matches a digit that starts a word. The heading just above the edges has none, or it may be an edge with a slip.
	number = regexp.MustCompile(`(^|[^\pL\d_])\d`)
	// ofBoards matches the heading of a table of boards, which may be numbers too.
	ofBoards = regexp.MustCompile(`(?i)(^|[,;\t]) *(board|position|strip)s? *($|[,;\t])`)
)

// ErrEdges matches the error of a text that has an edge, and so is meant as a graph.
var ErrEdges = errors.New("as a list of edges")

// edgeOn returns the part of a line that should be an edge. It is empty if the line is blank or a comment.
func edgeOn(line string) string {
	if failedCell.MatchString(line) {
		return line
	}
	return strings.Trim(aroundEdge.ReplaceAllString(usertext.Plain(line), ""), " \t,;")
}

// An edgeFile is a text of one graph that is being read, with an edge on each line. Headings may stand above them.
type edgeFile struct {
	edges    edgeList
	first    usertext.Line // the first edge, without what stands around it
	headings int
	noGraph  error // why its first line is no graph6, which is what is wrong unless an edge follows
	doubtful error // why the last heading is no edge, if it has a number
}

// read takes the next line, given why that is no graph6.
func (f *edgeFile) read(line usertext.Line, noGraph error) error {
	const mostHeadings = 10
	if f.noGraph == nil {
		f.noGraph, f.edges = noGraph, edgeList{}
	}
	text := edgeOn(line.Text)
	switch {
	case line.Err != nil:
		return noGraph
	case text == "":
		return nil
	}
	if len(f.edges) == 0 {
		f.first = usertext.Line{Number: line.Number, Text: text}
	}
	err := f.edges.add(text)
	if err != nil {
		err = fmt.Errorf("line %d, %w: %w", line.Number, ErrEdges, err)
	}
	if len(f.edges) > 0 || edgePattern.MatchString(text) {
		return cmp.Or(f.doubtful, err)
	}
	f.headings++
	f.doubtful = nil
	if number.MatchString(text) {
		f.doubtful = err
	}
	if f.headings > mostHeadings || ofBoards.MatchString(text) {
		return f.noEdges()
	}
	return nil
}

// noEdges returns the error of a text in which no edge was found.
func (f *edgeFile) noEdges() error {
	if f.doubtful != nil {
		return fmt.Errorf("%w; and a list of edges has just two numbers on each line", f.noGraph)
	}
	return cmp.Or(f.noGraph, errors.New("it has no graphs"))
}

// mayCount reports whether the two numbers of the first edge could be those of the vertices and the edges that follow.
func (f *edgeFile) mayCount(vertices, edges int) bool {
	rest := maps.Clone(f.edges)
	delete(rest, [2]int{min(vertices, edges), max(vertices, edges)})
	return edges > 0 && edges == len(rest) && vertices >= slices.Max(rest.ends())
}

// graph returns the graph whose vertices are the numbers that the edges name, in order.
func (f *edgeFile) graph() (Graph6, error) {
	if len(f.edges) == 0 {
		return "", f.noEdges()
	}
	if v, w, _ := parseEdge(f.first.Text); f.mayCount(v, w) {
		return "", fmt.Errorf("line %d, %w: it may be an edge, or may count %d vertices and %d edges; "+
			"if it counts them, delete it, and otherwise swap its two numbers", f.first.Number, ErrEdges, v, w)
	}
	return f.edges.on(f.edges.ends())
}
