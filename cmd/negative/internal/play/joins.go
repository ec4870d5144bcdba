package play

import (
	"fmt"
	"slices"

	"negative/internal/lists"
	"negative/retro"
)

// joins say how a board's squares are joined, where that is not as on squared paper.
type joins struct {
	Regions []region `json:"regions"`
	Edges   [][2]int `json:"edges"` // between squares, by index; nil unless the board is drawn as a graph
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
	if !hasGraph(b) {
		return j
	}
	j.Edges = [][2]int{}
	for square, neighbours := range b.Neighbours() {
		for _, other := range neighbours {
			if square < other {
				j.Edges = append(j.Edges, [2]int{square, other})
			}
		}
	}
	return j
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
	if has(retro.Torus, retro.Cylinder) {
		words += " A line that leaves a side joins it to the opposite one."
	}
	return words
}
