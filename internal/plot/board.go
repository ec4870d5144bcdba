package plot

import (
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"negative/retro"
)

const (
	cell       = 20 // the side of a square, in pixels
	letterDrop = 4  // from the centre of a square to the baseline of its letter
	border     = 2  // around a picture
	loop       = 6  // beside a board, for the lines that join neighbours which stand apart
	caption    = 20 // above a position in a line of play
)

// DrawBoard draws a board: black squares lettered A, and white ones lettered B. A line joins the ends
// of a ring, and a king's diagonal neighbours. Where a row or a column wraps round, a stub stands at
// each end. A graph has a numbered disc for each vertex.
func DrawBoard(b retro.Board) Picture {
	l := layOut(b)
	p := Picture{title: b.String(), width: l.width + 2*border, height: l.height + 2*border}
	p.board(Frame{Board: b}, l, pt(border, border))
	return p
}

// A Frame is one position in a line of play.
type Frame struct {
	Board   retro.Board
	Caption string // a few words
	Marked  []int  // squares to circle, such as the one about to be taken
}

// DrawPlay draws positions one after another, in as many rows as they need to fit a page.
func DrawPlay(title string, frames []Frame) Picture {
	const page, gap = 760, 22
	var width, height vg.Length
	layouts := make([]layout, len(frames))
	for i, f := range frames {
		if i > 0 && layouts[i-1].suits(f.Board) {
			layouts[i] = layouts[i-1] // so that a graph's vertices stay where they were
		} else {
			layouts[i] = layOut(f.Board)
		}
		width = max(width, layouts[i].width, vg.Length(int(lettering(fontSize).Width(f.Caption))))
		height = max(height, layouts[i].height)
	}
	width, height = width+gap, caption+height+gap/2
	across := max(1, min(len(frames), int(page/width)))

	p := Picture{title: title, width: vg.Length(across) * width, height: border + vg.Length((len(frames)+across-1)/across)*height}
	for i, f := range frames {
		corner := pt(2*border+vg.Length(i%across)*width, border+vg.Length(i/across)*height)
		p.write(pen, label{text: f.Caption, at: corner.Add(vg.Point{Y: fontSize}), size: fontSize})
		p.board(f, layouts[i], corner.Add(vg.Point{Y: caption}))
	}
	return p
}

// board draws a position with its top left corner at a point.
func (p *Picture) board(f Frame, l layout, corner vg.Point) {
	places, colours := f.Board.Places(), f.Board.Colours()
	centre := func(place retro.Place) vg.Point { return corner.Add(l.centre(place)) }
	behind, above := l.joins(f.Board, centre)
	p.paint(style{ink: grey, line: 1.5}, behind...)

	var bodies [2][]outline // by colour
	for square, place := range places {
		body := box(centre(place))
		if l.regionOf(place).IsGraph {
			body = circle(centre(place), disc)
		}
		bodies[colours[square]] = append(bodies[colours[square]], body)
	}
	fills := [2]ink{retro.A: black, retro.B: white}
	for colour, fill := range fills {
		p.paint(style{ink: fill}, bodies[colour]...)
	}
	p.paint(style{ink: rim, line: 1}, slices.Concat(bodies[:]...)...)
	p.paint(style{ink: rim, line: 2}, above...)
	for square, place := range places {
		colour, drop := colours[square], vg.Point{Y: letterDrop}
		p.write(fills[1-colour], label{text: colour.String(), at: centre(place).Add(drop), size: 11, centred: true})
		if v, ok := l.vertices[place]; ok {
			p.write(grey, label{text: strconv.Itoa(place.Column), at: corner.Add(v.Number).Add(drop), size: 10, centred: true})
		}
	}

	for _, gap := range l.gaps(places) {
		p.paint(style{ink: grey, line: 2}, through(centre(gap).Sub(vg.Point{X: 1}), centre(gap).Add(vg.Point{X: 1})))
	}
	for square, place := range places {
		if slices.Contains(f.Marked, square) {
			p.paint(style{ink: orange, line: 2.5}, circle(centre(place), cell/2+1))
		}
	}
}

func box(centre vg.Point) outline {
	const half = cell / 2
	left, right, top, bottom := centre.X-half, centre.X+half, centre.Y-half, centre.Y+half
	return outline{points: []vg.Point{pt(left, top), pt(right, top), pt(right, bottom), pt(left, bottom)}, closed: true}
}

// joins returns the lines between neighbours that do not touch along a side: those that go behind the
// squares, and those that go above.
func (l layout) joins(b retro.Board, centre func(retro.Place) vg.Point) (behind, above []outline) {
	places := b.Places()
	for square, neighbours := range b.Neighbours() {
		for _, other := range neighbours {
			a, b := places[square], places[other]
			from, to, region := centre(a), centre(b), l.regionOf(a)
			rows, columns := b.Row-a.Row, max(b.Column-a.Column, a.Column-b.Column)
			switch {
			case other < square:
			case region.IsGraph:
				behind = append(behind, through(from, to))
			case rows+columns == 1:
			case rows == 1 && columns == 1:
				middle, reach := from.Add(to).Scale(0.5), to.Sub(from).Scale(0.17)
				above = append(above, through(middle.Sub(reach), middle.Add(reach)))
			case region.Height == 1:
				down := vg.Point{Y: cell/2 + loop}
				behind = append(behind, through(from, from.Add(down), to.Add(down), to))
			default:
				out := pt(vg.Length(min(columns, 1)), vg.Length(min(rows, 1))).Scale(cell/2 + loop)
				behind = append(behind, through(from, from.Sub(out)), through(to, to.Add(out)))
			}
		}
	}
	return behind, above
}
