package packed

import (
	"iter"
	"strings"

	"negative/retro"
)

// A ring has no first square, but its notation must cut it somewhere. Only the number of a board,
// and so whether it is lowest, may depend on where.

const ringPrefix = "ring:"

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
	terms := strings.Split(b.String(), "+")
	for i, term := range terms {
		if ring, ok := strings.CutPrefix(term, ringPrefix); ok {
			for cut := range cuts(ring) {
				ring = min(ring, cut)
			}
			terms[i] = ringPrefix + ring
		}
	}
	return Pack(retro.MustParseBoard(strings.Join(terms, "+")))
}

// cuts yields a ring's squares, read from each in turn.
func cuts(ring string) iter.Seq[string] {
	return func(yield func(string) bool) {
		twice := ring + ring
		for i := range len(ring) {
			if !yield(twice[i : i+len(ring)]) {
				return
			}
		}
	}
}

// Notations yields the board's notation with its rings cut in every way, in an order that does not
// depend on how they are cut now.
func (b Board) Notations() iter.Seq[string] {
	return func(yield func(string) bool) { notations("", b.Recut().String(), yield) }
}

func notations(done, rest string, yield func(string) bool) bool {
	before, after, ringed := strings.Cut(rest, ringPrefix)
	if !ringed {
		return yield(done + rest)
	}
	ring, _, _ := strings.Cut(after, "+")
	for cut := range cuts(ring) {
		if !notations(done+before+ringPrefix+cut, after[len(ring):], yield) {
			return false
		}
	}
	return true
}

// A cell is a square's colour and, if it is in a ring, how far along a ring of what length.
type cell struct {
	colour      retro.Colour
	along, ring int
}

func (b Board) cellList() ([]retro.Place, []cell) {
	whole := b.Recut().Unpack()
	places, cells := whole.Places(), make([]cell, b.Squares())
	for square, colour := range whole.Colours() {
		cells[square].colour = colour
	}
	if b.shape == nil || !b.shape.ringed {
		return places, cells
	}
	for first, neighbours := range whole.Neighbours() {
		for _, last := range neighbours {
			for square := first; square <= last && last > first+1 && places[last].Row == places[first].Row; square++ {
				cells[square].along, cells[square].ring = square-first, last-first+1
			}
		}
	}
	return places, cells
}

// occurrences is [Board.Count] for any two boards.
func occurrences(b, pattern Board) (count int) {
	places, cells := b.cellList()
	squares := make(map[retro.Place]int, len(places))
	for square, place := range places {
		squares[place] = square
	}
	offsets, wanted := pattern.cellList()
	height, width := pattern.Size()
	isRow, isRing := pattern.IsRow(), height == 1 && wanted[0].ring == width
	for first, start := range cells {
		round := start.ring > 0 && (isRow && width <= start.ring || isRing && width == start.ring)
		fits := true
		for i := 0; fits && i < len(wanted); i++ {
			down, across := offsets[i].Row-offsets[0].Row, offsets[i].Column-offsets[0].Column
			if round {
				fits = cells[first-start.along+(start.along+across)%start.ring].colour == wanted[i].colour
			} else {
				square, there := squares[retro.Place{Row: places[first].Row + down, Column: places[first].Column + across}]
				fits = there && cells[square] == wanted[i]
			}
		}
		if fits {
			count++
		}
	}
	return count
}
