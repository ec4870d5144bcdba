package plot

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"negative/retro"
)

// A layout says where the cells of a board stand in its picture.
type layout struct {
	width, height vg.Length
	rows          int
	top           vg.Length   // of the first row
	lefts         []vg.Length // of each column that is in no graph
	regions       []retro.Region
	vertices      map[retro.Place]Vertex
}

// layOut places the columns from left to right. A graph's drawing takes the place of its columns. An empty
// board is drawn as one gap.
func layOut(b retro.Board) layout {
	l := layout{
		rows:     max(1, b.Height()),
		lefts:    make([]vg.Length, max(1, b.Width())),
		regions:  b.Regions(),
		vertices: map[retro.Place]Vertex{},
	}
	var side, below vg.Length // room for stubs and loops
	for _, r := range l.regions {
		switch r.Family {
		case retro.Torus:
			side, below, l.top = loop, loop, loop
		case retro.Cylinder:
			side = loop
		case retro.Ring:
			below = loop
		}
	}
	l.width, l.height = side, l.top+vg.Length(l.rows)*cell+below
	for column := range l.lefts {
		switch r := l.regionOf(retro.Place{Column: column + 1}); {
		case !r.IsGraph:
			l.lefts[column] = l.width
			l.width += cell
		case column == r.Left:
			l.addGraph(b, r)
		}
	}
	l.width += side
	return l
}

// suits reports whether a board is the one that the layout was made for, perhaps with some squares taken.
func (l layout) suits(b retro.Board) bool {
	return b.Height() == l.rows && b.Width() == len(l.lefts) && slices.Equal(b.Regions(), l.regions) &&
		!slices.ContainsFunc(b.Places(), func(p retro.Place) bool {
			_, placed := l.vertices[p]
			return !placed && l.regionOf(p).IsGraph
		})
}

// regionOf returns the region of a place's column, which is empty if that is squared paper.
func (l layout) regionOf(p retro.Place) retro.Region {
	if i := slices.IndexFunc(l.regions, func(r retro.Region) bool { return r.Holds(p) }); i >= 0 {
		return l.regions[i]
	}
	return retro.Region{}
}

func (l layout) centre(p retro.Place) vg.Point {
	if v, ok := l.vertices[p]; ok {
		return v.Centre
	}
	return pt(l.lefts[p.Column-1]+cell/2, l.top+vg.Length(p.Row)*cell-cell/2)
}

// gaps returns the cells that have a place in the picture, but no square.
func (l layout) gaps(squares []retro.Place) (gaps []retro.Place) {
	for row := 1; row <= l.rows; row++ {
		for column := 1; column <= len(l.lefts); column++ {
			p := retro.Place{Row: row, Column: column}
			if _, isVertex := l.vertices[p]; len(squares) > 0 && squares[0] == p {
				squares = squares[1:]
			} else if isVertex || !l.regionOf(p).IsGraph {
				gaps = append(gaps, p)
			}
		}
	}
	return gaps
}

// addGraph puts a graph at the right.
func (l *layout) addGraph(b retro.Board, r retro.Region) {
	all := b.Places()
	first := slices.IndexFunc(all, r.Holds)
	if first < 0 {
		return
	}
	var graph [][]int // a region is one row, so its squares follow one another
	for _, neighbours := range b.Neighbours()[first:] {
		if !r.Holds(all[first+len(graph)]) {
			break
		}
		for i := range neighbours {
			neighbours[i] -= first
		}
		graph = append(graph, neighbours)
	}
	drawn, shift := LayOutGraph(graph), pt(l.width, 0)
	for i, v := range drawn.Vertices {
		l.vertices[all[first+i]] = Vertex{Centre: v.Centre.Add(shift), Number: v.Number.Add(shift)}
	}
	l.width += drawn.Width
	l.height = max(l.height, drawn.Height)
}
