package play

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"negative/internal/lists"
	"negative/internal/plot"
	"negative/retro"
)

// joins say how a board's squares are joined, where that is not as on squared paper.
type joins struct {
	Regions []region `json:"regions"`
	Graph   *graph   `json:"graph"` // nil unless the board is drawn as a graph
}

// A graph is a picture of a board, in which a vertex is one unit wide.
type graph struct {
	Size    point    `json:"size"`
	Centres []point  `json:"centres"`
	Numbers []point  `json:"numbers"`
	Edges   [][2]int `json:"edges"` // between squares, by index
}

type point struct {
	X vg.Length `json:"x"`
	Y vg.Length `json:"y"`
}

// A region counts its rows and columns from 1.
type region struct {
	Family retro.Family `json:"family"`
	Top    int          `json:"top"`
	Left   int          `json:"left"`
	Bottom int          `json:"bottom"`
	Right  int          `json:"right"`
}

func joinsOf(b retro.Board) joins {
	j := joins{Regions: lists.Map(b.Regions(), func(r retro.Region) region {
		return region{Family: r.Family, Top: r.Top + 1, Left: r.Left + 1, Bottom: r.Top + r.Height, Right: r.Left + r.Width}
	})}
	if hasGraph(b) {
		j.Graph = graphOf(b.Neighbours())
	}
	return j
}

func graphOf(neighbours [][]int) *graph {
	scaled := func(p vg.Point) point { return point(p.Scale(1.0 / plot.VertexWidth)) }
	layout := plot.LayOutGraph(neighbours)
	g := &graph{Size: scaled(vg.Point{X: layout.Width, Y: layout.Height}), Edges: [][2]int{}}
	for square, vertex := range layout.Vertices {
		g.Centres = append(g.Centres, scaled(vertex.Centre))
		g.Numbers = append(g.Numbers, scaled(vertex.Number))
		for _, other := range neighbours[square] {
			if square < other {
				g.Edges = append(g.Edges, [2]int{square, other})
			}
		}
	}
	return g
}

func hasGraph(b retro.Board) bool {
	return slices.ContainsFunc(b.Regions(), func(r retro.Region) bool { return r.IsGraph })
}

// inWords names a place on a board: "row 1, column 3" or, in a drawing of one row as a graph, "vertex 3".
func inWords(b retro.Board, p retro.Place) string {
	if b.Height() == 1 && hasGraph(b) {
		return fmt.Sprintf("vertex %d", p.Column)
	}
	return fmt.Sprintf("row %d, column %d", p.Row, p.Column)
}

// flipsInWords says what a move does to the squares that are left.
func flipsInWords(b retro.Board) string {
	has := func(families ...retro.Family) bool {
		return slices.ContainsFunc(b.Regions(), func(r retro.Region) bool { return slices.Contains(families, r.Family) })
	}
	const flip = " flip: A becomes B, and B becomes A."
	words := "The squares that shared a side with it" + flip
	switch {
	case hasGraph(b):
		return "The vertices that a line joined to it" + flip
	case has(retro.King):
		words = "The squares that shared a side with it, or a corner marked with a cross," + flip
	}
	if has(retro.Ring) {
		words += " The two ends of a ring are joined, so each flips the other."
	}
	if has(retro.Torus, retro.Cylinder) {
		words += " A line that leaves a side joins it to the opposite one."
	}
	return words
}
