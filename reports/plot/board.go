package plot

import (
	"fmt"
	"slices"
	"strings"

	"negative/retro"
)

const (
	cell    = 20 // the side of a square, in pixels
	border  = 2  // around a picture
	loop    = 6  // below a board, for the lines that join neighbours which stand apart
	caption = 20 // above a position in a line of play
)

// Board draws a board: black squares lettered A, and white ones lettered B. A line joins
// neighbours that do not stand side by side.
func Board(b retro.Board) []byte {
	var s svg
	s.board(b, border, border)
	width, height := extent(b)
	return s.finish(b.String(), float64(width+2*border), float64(height+2*border))
}

// A Frame is one position in a line of play.
type Frame struct {
	Board   retro.Board
	Caption string // a few words
	Marked  []int  // squares to circle, such as the one about to be taken
}

// Play draws positions one after another, in as many rows as they need to fit a page.
func Play(title string, frames []Frame) []byte {
	const page, gap = 760, 22
	style := lettering(fontSize)
	var width, height int
	for _, f := range frames {
		w, h := extent(f.Board)
		width, height = max(width, w, int(style.Width(f.Caption))), max(height, h)
	}
	width, height = width+gap, caption+height+gap/2
	across := max(1, min(len(frames), page/width))

	var s svg
	for i, f := range frames {
		x, y := 2*border+i%across*width, border+i/across*height
		s.printf(`<text x="%d" y="%d" %s>%s</text>`, x, y+fontSize, s.paint("fill", pen), escape(f.Caption))
		s.board(f.Board, x, y+caption)
		for square, place := range f.Board.Places() {
			if slices.Contains(f.Marked, square) {
				s.printf(`<circle cx="%d" cy="%d" r="%d" %s stroke-width="2.5"/>`,
					x+place.Column*cell-cell/2, y+caption+place.Row*cell-cell/2, cell/2+1, s.paint("stroke", orange))
			}
		}
	}
	return s.finish(title, float64(across*width), float64(border+(len(frames)+across-1)/across*height))
}

// extent returns the size of a board's picture. An empty board is drawn as one gap.
func extent(b retro.Board) (width, height int) {
	width, height = max(1, b.Width())*cell, max(1, b.Height())*cell
	if len(b.Joins()) > 0 {
		height += loop
	}
	return width, height
}

// board draws a board with its top left corner at x, y. Squares look the same in both themes.
func (s *svg) board(b retro.Board, x, y int) {
	var squares, letters [2]strings.Builder // by colour
	taken := map[retro.Place]bool{}
	colours := b.Colours()
	for square, place := range b.Places() {
		taken[place] = true
		colour, left, top := colours[square], x+(place.Column-1)*cell, y+(place.Row-1)*cell
		fmt.Fprintf(&squares[colour], "M%d %dh%[3]dv%[3]dh-%[3]dz", left, top, cell)
		fmt.Fprintf(&letters[colour], `<text x="%d" y="%d">%s</text>`, left+cell/2, top+cell/2+4, colour)
	}
	fills := [2]string{retro.A: "#000", retro.B: "#fff"}
	for colour, fill := range fills {
		if squares[colour].Len() > 0 {
			s.printf(`<path fill="%s" stroke="#818b98" d="%s"/>`, fill, &squares[colour])
			s.printf(`<g fill="%s" font-size="11" text-anchor="middle">%s</g>`, fills[1-colour], &letters[colour])
		}
	}

	var marks strings.Builder // a dot for each gap, and the joins
	for row := 1; row <= max(1, b.Height()); row++ {
		for column := 1; column <= max(1, b.Width()); column++ {
			if !taken[retro.Place{Row: row, Column: column}] {
				fmt.Fprintf(&marks, "M%d %dh2", x+column*cell-cell/2-1, y+row*cell-cell/2)
			}
		}
	}
	for _, ends := range b.Joins() {
		fmt.Fprintf(&marks, "M%d %dv%dh%dv%d",
			x+ends[0].Column*cell-cell/2, y+ends[0].Row*cell, loop, (ends[1].Column-ends[0].Column)*cell, (ends[1].Row-ends[0].Row)*cell-loop)
	}
	if marks.Len() > 0 {
		s.printf(`<path %s stroke-width="2" d="%s"/>`, s.paint("stroke", grey), &marks)
	}
}
