package packed

import (
	"iter"
	"slices"

	"negative/retro"
)

// A ring has no first square, but its notation must cut it somewhere. Only the number of a board,
// and so whether it is lowest, may depend on where.

// rings returns the first square of each whole ring in a board, and the one after its last.
func rings(b retro.Board) (runs [][2]int) {
	places := b.Places()
	for _, join := range b.Joins() {
		runs = append(runs, [2]int{slices.Index(places, join[0]), slices.Index(places, join[1]) + 1})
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
	case b.OnGrid():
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
// depend on how they are cut now.
func (b Board) Notations() iter.Seq[string] {
	return func(yield func(string) bool) {
		if whole := b.Recut().Unpack(); b.OnGrid() {
			yield(whole.String())
		} else {
			notations(whole.Shape(), whole.Colours(), rings(whole), yield)
		}
	}
}

func notations(s retro.Shape, colours []retro.Colour, rings [][2]int, yield func(string) bool) bool {
	if len(rings) == 0 {
		return yield(s.Paint(colours).String())
	}
	from, to := rings[0][0], rings[0][1]
	for cut := range cuts(colours[from:to]) {
		if !notations(s, slices.Concat(colours[:from], cut, colours[to:]), rings[1:], yield) {
			return false
		}
	}
	return true
}

// A cell says, of a square in a ring, how far along a ring of what length it is.
type cell struct{ along, ring int }

func (b Board) cellList() ([]retro.Place, []cell) {
	whole := b.Recut().Unpack()
	places, cells := whole.Places(), make([]cell, b.Squares())
	if !b.OnGrid() {
		for _, run := range rings(whole) {
			for square := run[0]; square < run[1]; square++ {
				cells[square].along, cells[square].ring = square-run[0], run[1]-run[0]
			}
		}
	}
	return places, cells
}

// Places yields the squares on which those of a pattern fall, in each place where its shape fits. The
// squares of both are those of [Board.Recut], and the slice does not outlast the visit.
func (b Board) Places(pattern Board) iter.Seq[[]int] {
	places, cells := b.cellList()
	squares := make(map[retro.Place]int, len(places))
	for square, place := range places {
		squares[place] = square
	}
	offsets, wanted := pattern.cellList()
	height, width := pattern.Size()
	isRow, isRing := pattern.IsRow(), height == 1 && wanted[0].ring == width
	return func(yield func([]int) bool) {
		under := make([]int, len(wanted))
		for first, start := range cells {
			round := start.ring > 0 && (isRow && width <= start.ring || isRing && width == start.ring)
			fits := true
			for i := 0; fits && i < len(wanted); i++ {
				down, across := offsets[i].Row-offsets[0].Row, offsets[i].Column-offsets[0].Column
				if round {
					under[i] = first - start.along + (start.along+across)%start.ring
				} else {
					under[i], fits = squares[retro.Place{Row: places[first].Row + down, Column: places[first].Column + across}]
					fits = fits && cells[under[i]] == wanted[i]
				}
			}
			if fits && !yield(under) {
				return
			}
		}
	}
}

// occurrences is [Board.Count] for any two boards.
func occurrences(b, pattern Board) (count int) {
	colours, wanted := b.Recut().Unpack().Colours(), pattern.Recut().Unpack().Colours()
	for under := range b.Places(pattern) {
		if slices.EqualFunc(under, wanted, func(square int, c retro.Colour) bool { return colours[square] == c }) {
			count++
		}
	}
	return count
}
