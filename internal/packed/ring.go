package packed

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"negative/retro"
)

// A ring has no first square, but its notation must cut it somewhere. Only the number of a board,
// and so whether it is lowest, may depend on where.

// rings returns the first square of each whole ring in a board, and the one after its last.
func rings(b retro.Board) (runs [][2]int) {
	for _, r := range b.Regions() {
		if r.Family == retro.Ring {
			first := slices.Index(b.Places(), retro.Place{Row: r.Top + 1, Column: r.Left + 1})
			runs = append(runs, [2]int{first, first + r.Width})
		}
	}
	return runs
}

// cuts yields a ring's squares, read from each in turn.
func cuts(ring []retro.Colour) iter.Seq[[]retro.Colour] {
	return func(yield func([]retro.Colour) bool) {
		twice := slices.Concat(ring, ring)
		for i := range ring {
			if !yield(twice[i : i+len(ring)]) {
				return
			}
		}
	}
}

// Recut returns the board with each ring cut where that gives the least number.
func (b Board) Recut() Board {
	switch {
	case b.shape == nil || !b.shape.ringed:
		return b
	case b.shape.Index >= 0:
		n, white := b.shape.size, b.white
		for range n {
			white = white>>1 | white&1<<(n-1)
			b.white = min(b.white, white)
		}
		return b
	}
	colours := b.shape.board.Colours()
	for _, run := range rings(b.shape.board) {
		ring := colours[run[0]:run[1]]
		copy(ring, slices.MinFunc(slices.Collect(cuts(ring)), slices.Compare))
	}
	return Pack(b.shape.board.Shape().Paint(colours))
}

// Notations yields the board's notation with its rings cut in every way, in an order that does not
// depend on how they are cut now. It leaves out the graph6 of a graph, whose letters are no colours.
func (b Board) Notations() iter.Seq[string] {
	return func(yield func(string) bool) {
		if whole := b.Recut().Unpack(); b.OnGrid() {
			yield(whole.String())
		} else {
			notations(whole.Shape(), whole.Colours(), rings(whole), yield)
		}
	}
}

var graph6 = regexp.MustCompile(`graph:[^:]*:`)

func notations(s retro.Shape, colours []retro.Colour, rings [][2]int, yield func(string) bool) bool {
	if len(rings) == 0 {
		text := s.Paint(colours).String()
		if strings.Contains(text, "graph:") {
			text = graph6.ReplaceAllLiteralString(text, "graph:")
		}
		return yield(text)
	}
	from, to := rings[0][0], rings[0][1]
	for cut := range cuts(colours[from:to]) {
		if !notations(s, slices.Concat(colours[:from], cut, colours[to:]), rings[1:], yield) {
			return false
		}
	}
	return true
}
