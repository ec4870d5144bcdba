package plot

import (
	"math"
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
	vertices      map[retro.Place]vertex
}

// A vertex of a graph is a disc, with its number nearby.
type vertex struct{ centre, number vg.Point }

const (
	disc    = 9  // the radius of a vertex
	spacing = 34 // between the centres of vertices
)

// layOut places the columns from left to right. A graph's drawing takes the place of its columns. An empty
// board is drawn as one gap.
func layOut(b retro.Board) layout {
	l := layout{
		rows:     max(1, b.Height()),
		lefts:    make([]vg.Length, max(1, b.Width())),
		regions:  b.Regions(),
		vertices: map[retro.Place]vertex{},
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
		return v.centre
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

// addGraph puts a graph at the right: in levels if it is a forest, and else round a circle.
func (l *layout) addGraph(b retro.Board, r retro.Region) {
	const margin = disc + 2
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
	vertices := inLevels(graph)
	if vertices == nil {
		vertices = inCircle(graph)
	}
	least := vertices[0].centre
	for _, v := range vertices {
		least = pt(min(least.X, v.centre.X, v.number.X), min(least.Y, v.centre.Y, v.number.Y))
	}
	shift := pt(l.width+margin, margin).Sub(least)
	for i, v := range vertices {
		v = vertex{centre: v.centre.Add(shift), number: v.number.Add(shift)}
		l.vertices[all[first+i]] = v
		l.width = max(l.width, v.centre.X+margin, v.number.X+margin)
		l.height = max(l.height, v.centre.Y+margin, v.number.Y+margin)
	}
}

// inLevels hangs each tree of a forest from its first vertex, with each vertex midway over its
// children. It returns nil if the graph has a cycle.
func inLevels(graph [][]int) []vertex {
	vertices, seen := make([]vertex, len(graph)), make([]bool, len(graph))
	leaves, forest := 0, true
	var hang func(v, parent, level int)
	hang = func(v, parent, level int) {
		seen[v] = true
		var xs []vg.Length
		for _, child := range graph[v] {
			if !seen[child] {
				hang(child, v, level+1)
				xs = append(xs, vertices[child].centre.X)
			} else if child != parent {
				forest = false
			}
		}
		if xs == nil {
			xs = []vg.Length{vg.Length(leaves * (spacing + disc))}
			leaves++
		}
		centre := pt((xs[0]+xs[len(xs)-1])/2, vg.Length(level*spacing))
		vertices[v] = vertex{centre: centre, number: centre.Add(pt(disc+8, -3))}
	}
	for v := range graph {
		if !seen[v] {
			hang(v, -1, 0)
		}
	}
	if !forest {
		return nil
	}
	return vertices
}

// inCircle puts the vertices clockwise from the top of a circle so large that no edge touches a third.
func inCircle(graph [][]int) []vertex {
	n := len(graph)
	half := math.Pi / float64(n) // of the angle between one vertex and the next
	radius := spacing / 2 / math.Sin(half)
	for v, neighbours := range graph {
		for _, other := range neighbours {
			if apart := float64(min(other-v, n+v-other)); apart > 1 {
				radius = max(radius, (disc+5)/(math.Cos((apart-2)*half)-math.Cos(apart*half)))
			}
		}
	}
	vertices := make([]vertex, n)
	for v := range vertices {
		sin, cos := math.Sincos(2 * half * float64(v))
		at := func(r float64) vg.Point {
			return pt(vg.Length(math.Round(r*sin)), vg.Length(math.Round(-r*cos)))
		}
		vertices[v] = vertex{centre: at(math.Round(radius)), number: at(math.Round(radius) + disc + 9)}
	}
	return vertices
}
