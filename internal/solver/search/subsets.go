package search

import (
	"math/bits"

	"negative/internal/solver"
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
	passed     *subsets // under the rules that a pass leads to, if there is one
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

// resultsBytes returns the size of one table of results.
func resultsBytes(b retro.Board) int64 { return max(int64(1)<<b.Squares()/4, 1) }

// subsetsBytes returns the memory that a search on subsets takes.
func (s *searcher) subsetsBytes(b retro.Board) int64 {
	return 2 * resultsBytes(b) * int64(len(solver.Phases(s.rules)))
}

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
	if pass, ok := rules.Pass(); ok {
		s.passed = newSubsets(pass.To, b, m)
	}
	return s
}

// winsAfter is a [judge].
func (s *subsets) winsAfter(taken int, mover retro.Player) bool {
	switch taken {
	case nothing:
		return s.moverWins(s.all, s.white, mover)
	case retro.Pass:
		return s.passed.moverWins(s.all, s.white, mover)
	}
	return s.moverWins(s.all^1<<taken, s.white^s.neighbours[taken], mover)
}

func (s *subsets) moverWins(left, white uint32, mover retro.Player) bool {
	mine, even := white, retro.B
	if s.rules.Takes(mover) == retro.A {
		mine, even = ^white, retro.A
	}
	var handover uint32 // turns the mover's squares into the opponent's
	if !s.rules.Impartial() {
		handover, even = s.all, even^retro.Colour(bits.OnesCount32(left)&1)
	}
	if s.results[even] == nil {
		s.results[even] = make([]uint8, resultsBytes(s.board))
	}
	g := subsetGame{s, s.results[even], handover, mover ^ retro.Player(bits.OnesCount32(left)&1)}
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
	even     retro.Player // who moves when an even number of squares are left
}

func (g *subsetGame) result(left uint32) uint8 { return g.table[left/4] >> (left % 4 * 2) & 3 }

// wins reports whether the player who may take the squares of mine wins, and records it.
func (g *subsetGame) wins(left, mine uint32) bool {
	if g.positions++; g.positions%(64*positionsPerStep) == 0 {
		g.step(64)
	}
	r := uint8(lost)
	if g.passed != nil && g.rules.MayPass(left&mine != 0) {
		if g.passWins(left, mine) || g.hasWin(left, mine) {
			r = won
		}
	} else if left&mine == 0 && g.rules.Misere() || g.hasWin(left, mine) {
		r = won
	}
	g.table[left/4] |= r << (left % 4 * 2)
	return r == won
}

func (g *subsetGame) passWins(left, mine uint32) bool {
	mover, white := g.even^retro.Player(bits.OnesCount32(left)&1), mine
	if g.rules.Takes(mover) == retro.A {
		white = ^mine
	}
	return !g.passed.moverWins(left, white, mover.Opponent())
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
		open ^= 1 << square
		if !g.wins(left^1<<square, mine^g.neighbours[square&31]^g.handover) {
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
