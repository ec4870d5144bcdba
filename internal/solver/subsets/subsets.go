// Package subsets finds who wins one board of up to 64 squares, of any shape and under any rules.
//
// A square has been flipped once for each neighbour that is gone, so the set of squares that are left
// decides their colours. That set, in one word, is the whole key of a position, and no two positions
// can be confused. The search is a minimax on those sets with a table of what it has found. Where
// boards have values it takes small parts off the board, and strikes out twins.
//
// position.go makes the moves, parts.go values the parts, prove.go is the recursion, and order.go says
// which move to try first. docs/method.md explains them.
package subsets

import (
	"math/bits"

	"negative/internal/graph"
	"negative/retro"
	"negative/retro/cgt"
)

// MaxSquares is the most squares that a board can have.
const MaxSquares = graph.MaxVertices

// A Search solves a board and the positions that play on it leads to, and remembers what it finds.
// It is not safe for concurrent use.
type Search struct {
	neighbours [MaxSquares + 1]uint64 // of each square, and of noSquare, which is next to all
	around     setMap                 // from a set to its neighbours
	all, white uint64
	squareAt   map[retro.Place]int
	phases     []phase // the rules, and those that a pass leads to
	smallPart  int     // the most squares of a part that is valued as soon as it appears
	symmetries []symmetry
	followers  followers

	positions, parts table
	stored           int64 // how many positions have been searched
	workers          []*worker
}

// A phase is a set of rules, as the search reads them.
type phase struct {
	rules    retro.Rules
	handover uint64 // turns the squares that one player may take into the other's
	sums     sums
	weights  *weights
}

// sums says how the parts of a board add up.
type sums uint8

const (
	noSums   sums = iota // they do not
	partisan             // as games
	nimbers              // as heaps of Nim
)

func newPhase(rules retro.Rules) phase {
	p := phase{rules: rules, weights: fitted()[rules]}
	if rules.Takes(retro.Alice) != rules.Takes(retro.Bob) {
		p.handover = ^uint64(0)
	}
	switch {
	case !rules.HasValues():
		p.sums = noSums
	case rules.Impartial():
		p.sums = nimbers
	default:
		p.sums = partisan
	}
	return p
}

// New returns a search for a board of at most [MaxSquares].
func New(rules retro.Rules, b retro.Board) *Search {
	g := graph.Of(b.Neighbours())
	s := &Search{
		all:       g.All(),
		squareAt:  map[retro.Place]int{},
		smallPart: min(max(len(g)/4, 6), 11),
		positions: newTable(firstBuckets),
		parts:     newTable(firstBuckets),
	}
	copy(s.neighbours[:], g)
	s.neighbours[noSquare] = s.all
	s.around.set(g)
	for square, place := range b.Places() {
		s.squareAt[place] = square
	}
	for square, colour := range b.Colours() {
		s.white |= uint64(colour) << square
	}
	s.phases = append(s.phases, newPhase(rules))
	if pass, ok := rules.Pass(); ok {
		s.phases = append(s.phases, newPhase(pass.To))
	}
	return s
}

// A Position is a board that a search can solve, with a game beside it.
type Position struct {
	squares []int // the search's number for each of the board's squares
	all     uint64
	beside  uint16 // a heap of Nim, or the number of a follower
}

// Find returns the sum of a board and a game as a position of the search. It fails if the board does not
// come from the search's own by taking squares, or if the game has too many followers.
func (s *Search) Find(b retro.Board, store *cgt.Store, beside cgt.Game) (p Position, ok bool) {
	for _, place := range b.Places() {
		square, ok := s.squareAt[place]
		if !ok {
			return p, false
		}
		p.squares = append(p.squares, square)
		p.all |= 1 << square
	}
	white, colours := s.whiteOf(p.all), b.Colours()
	for i, neighbours := range b.Neighbours() {
		var joined uint64
		for _, next := range neighbours {
			joined |= 1 << p.squares[next]
		}
		square := p.squares[i]
		if joined != s.neighbours[square]&p.all || white>>square&1 != uint64(colours[i]) {
			return p, false
		}
	}
	if s.phases[0].sums == nimbers {
		heap, isNimber := store.AsNimber(beside)
		p.beside = uint16(heap)
		return p, isNimber && heap < MaxSquares
	}
	p.beside, ok = s.followers.number(store, beside)
	return p, ok
}

// whiteOf returns the squares of a set that are B, once all the others have been taken.
func (s *Search) whiteOf(left uint64) uint64 {
	white := s.white
	for gone := s.all &^ left; gone != 0; gone &= gone - 1 {
		white ^= s.neighbours[first(gone)]
	}
	return white & left
}

// A setMap takes a set of squares to the union of what it gives for each of them, a byte at a time.
type setMap [8][256]uint64

func (m *setMap) set(images []uint64) {
	for square, image := range images {
		row, bit := &m[square/8], 1<<(square%8)
		for below := range bit {
			row[bit|below] = row[below] | image
		}
	}
}

func (m *setMap) of(s uint64) uint64 {
	low := m[0][uint8(s)] | m[1][uint8(s>>8)] | m[2][uint8(s>>16)] | m[3][uint8(s>>24)]
	high := m[4][uint8(s>>32)] | m[5][uint8(s>>40)] | m[6][uint8(s>>48)] | m[7][uint8(s>>56)]
	return low | high
}

func size(set uint64) int { return bits.OnesCount64(set) }

// first returns the lowest square of a set that is not empty.
func first(set uint64) int { return bits.TrailingZeros64(set) & (MaxSquares - 1) }
