package search

import (
	"slices"

	"negative/retro"
)

// An involution is a symmetry of a board's graph that is its own inverse. Suppose that whenever one player takes a
// square that it moves, the other may take that square's image. Then the board is worth what the squares that stay
// are worth: the second player can answer in that way for ever, and the two moves flip no square that stays. This
// needs values, so it says nothing under misère rules or with a pass. Twins are the case in which only two squares move.

// A Strike is the pairs of squares that an involution exchanges, which are struck out.
type Strike [][2]retro.Place

// involutionSteps is the most pairs that are tried on one board, beyond the first of each involution.
const involutionSteps = 100_000

// Strikes strikes out squares for as long as it finds an involution, and returns a board of the same value.
func Strikes(rules retro.Rules, b retro.Board) (strikes []Strike, left retro.Board) {
	if !rules.HasValues() {
		return nil, b
	}
	m := newMirror(rules, b)
	places := b.Places()
	for found := true; found; {
		found = false
		for square := range places {
			if m.findMoving(square) {
				var strike Strike
				for pair := range slices.Chunk(m.moved, 2) {
					strike = append(strike, [2]retro.Place{places[pair[0]], places[pair[1]]})
				}
				strikes = append(strikes, strike)
				m.strikeOut()
				found = true
			}
		}
	}
	// Taking both squares of each pair flips what stays an even number of times.
	for square, image := range slices.Backward(m.image) {
		if image == struck {
			b = b.Take(square)
		}
	}
	return strikes, b
}

// A mirror builds an involution from one pair of squares, and moves a further square only when it must.
type mirror struct {
	neighbours [][]int // in order, and without those that are struck out
	colours    []retro.Colour
	impartial  bool
	image      []int // of each square, or one of the two constants
	moved      []int // pair by pair
	steps      int
}

const stays, struck = -1, -2

func newMirror(rules retro.Rules, b retro.Board) *mirror {
	m := &mirror{colours: b.Colours(), impartial: rules.Impartial(), image: slices.Repeat([]int{stays}, b.Squares())}
	for _, around := range b.Neighbours() {
		m.neighbours = append(m.neighbours, slices.Sorted(slices.Values(around)))
	}
	return m
}

func (m *mirror) joined(a, b int) bool {
	_, found := slices.BinarySearch(m.neighbours[a], b)
	return found
}

// findMoving reports whether it finds an involution that exchanges a square with a later one.
func (m *mirror) findMoving(square int) bool {
	if m.image[square] != stays {
		return false
	}
	for other := square + 1; other < len(m.image); other++ {
		if m.tryPair(square, other, 0) {
			return true
		}
	}
	return false
}

// tryPair exchanges two squares and completes the involution, or else leaves it as it was. The neighbours of the
// first few moved squares are known to be in order.
func (m *mirror) tryPair(a, b, settled int) bool {
	if a == b || m.image[b] != stays || len(m.neighbours[a]) != len(m.neighbours[b]) {
		return false
	}
	// A move flips the image of its square just if the two are neighbours.
	alikeAfterMove := (m.colours[a] == m.colours[b]) != m.joined(a, b)
	if alikeAfterMove != m.impartial {
		return false
	}
	m.image[a], m.image[b] = b, a
	m.moved = append(m.moved, a, b)
	if m.keepsEdges(a) && m.keepsEdges(b) && m.complete(settled) {
		return true
	}
	m.image[a], m.image[b] = stays, stays
	m.moved = m.moved[:len(m.moved)-2]
	return false
}

// keepsEdges reports whether the edges from a moved square to others that are moved have edges as their images.
func (m *mirror) keepsEdges(square int) bool {
	return !slices.ContainsFunc(m.neighbours[square], func(next int) bool {
		return m.image[next] != stays && !m.joined(m.image[square], m.image[next])
	})
}

// complete finds an image for each square that is a neighbour of only one square of a pair, and so cannot stay.
func (m *mirror) complete(settled int) bool {
	for ; settled < len(m.moved); settled++ {
		square := m.moved[settled]
		image := m.image[square]
		for _, next := range m.neighbours[square] {
			if m.image[next] == stays && !m.joined(image, next) {
				return slices.ContainsFunc(m.neighbours[image], func(other int) bool {
					m.steps++
					return m.steps <= involutionSteps && m.tryPair(next, other, settled)
				})
			}
		}
	}
	return true
}

func (m *mirror) strikeOut() {
	for _, square := range m.moved {
		m.image[square] = struck
	}
	m.moved = m.moved[:0]
	for square, around := range m.neighbours {
		m.neighbours[square] = slices.DeleteFunc(around, func(next int) bool { return m.image[next] == struck })
	}
}
