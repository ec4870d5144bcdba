package search

import (
	"math/bits"

	"negative/retro"
)

// A broad board seldom falls apart until late, so naming its parts costs more than it saves. It is
// played out on sets of squares instead: which squares are left decides their colours and, given
// who started, whose move it is.

// The sizes of board that are played out in this way.
const fewestForSubsets, mostForSubsets = 13, 30

// positionsPerStep makes a step here take about as long as a step among parts.
const positionsPerStep = 8

type subsets struct {
	*meter
	board      retro.Board
	rules      retro.Rules
	neighbours [32]uint32
	all, white uint32
	// results hold two bits for each set of squares, by the colour that is taken when an even
	// number are left.
	results   [2][]uint8
	positions int
}

// The results of a position, for the player to move.
const unknown, lost, won = 0, 1, 2

// isBroad reports whether a board suits a search on subsets: it has five edges to four squares.
func isBroad(b retro.Board) bool {
	n := b.Squares()
	if n < fewestForSubsets || n > mostForSubsets {
		return false
	}
	ends := 0
	for _, neighbours := range b.Neighbours() {
		ends += len(neighbours)
	}
	return 2*ends >= 5*n
}

// subsetsBytes returns the memory that a search on subsets takes.
func subsetsBytes(b retro.Board) int64 { return max(int64(1)<<b.Squares()/2, 2) }

func newSubsets(rules retro.Rules, b retro.Board, m *meter) *subsets {
	s := &subsets{meter: m, board: b, rules: rules, all: 1<<b.Squares() - 1}
	for square, neighbours := range b.Neighbours() {
		for _, next := range neighbours {
			s.neighbours[square] |= 1 << next
		}
	}
	for square, colour := range b.Colours() {
		s.white |= uint32(colour) << square
	}
	return s
}

// winsAfter is a [judge].
func (s *subsets) winsAfter(taken int, mover retro.Player) bool {
	left, white := s.all, s.white
	if taken != nothing {
		left, white = left^1<<taken, white^s.neighbours[taken]
	}
	mine, even := white, retro.B
	if s.rules.Takes(mover) == retro.A {
		mine, even = ^white, retro.A
	}
	var handover uint32 // turns the mover's squares into the opponent's
	if !s.rules.Impartial() {
		handover, even = s.all, even^retro.Colour(bits.OnesCount32(left)&1)
	}
	if s.results[even] == nil {
		s.results[even] = make([]uint8, subsetsBytes(s.board)/2)
	}
	g := subsetGame{s, s.results[even], handover}
	if r := g.result(left); r != unknown {
		return r == won
	}
	return g.wins(left, mine)
}

// A subsetGame is the play on subsets from one starter.
type subsetGame struct {
	*subsets
	table    []uint8
	handover uint32
}

func (g *subsetGame) result(left uint32) uint8 { return g.table[left/4] >> (left % 4 * 2) & 3 }

// wins reports whether the player who may take the squares of mine wins, and records it.
func (g *subsetGame) wins(left, mine uint32) bool {
	if g.positions++; g.positions%(64*positionsPerStep) == 0 {
		g.step(64)
	}
	r := uint8(lost)
	if left&mine == 0 && g.rules.Misere() || g.hasWin(left, mine) {
		r = won
	}
	g.table[left/4] |= r << (left % 4 * 2)
	return r == won
}

// hasWin looks up every move before it searches any. Of the lone squares it tries only one, last.
func (g *subsetGame) hasWin(left, mine uint32) bool {
	var open, lone uint32
	for moves := left & mine; moves != 0; moves &= moves - 1 {
		move := moves & -moves
		if g.neighbours[bits.TrailingZeros32(move)&31]&left == 0 {
			lone = move
			continue
		}
		switch g.result(left ^ move) {
		case lost:
			return true
		case unknown:
			open |= move
		}
	}
	if lone != 0 && g.result(left^lone) == lost {
		return true
	}
	for open != 0 {
		square := g.choose(left, mine, open)
		if open ^= 1 << square; !g.wins(left^1<<square, mine^g.neighbours[square&31]^g.handover) {
			return true
		}
	}
	return lone != 0 && g.result(left^lone) == unknown && !g.wins(left^lone, mine^g.handover)
}

// choose returns the move that leaves the opponent fewest moves, and so least to refute.
func (g *subsetGame) choose(left, mine, moves uint32) (best int) {
	theirs, fewest := mine^g.handover, len(g.neighbours)
	for ; moves != 0; moves &= moves - 1 {
		square := bits.TrailingZeros32(moves) & 31
		if replies := bits.OnesCount32(left & (theirs ^ g.neighbours[square])); replies < fewest {
			best, fewest = square, replies
		}
	}
	return best
}
