package small

import (
	"math/bits"

	"negative/internal/graph"
	"negative/retro"
)

// A Single searches one colouring of a small graph from the top down. The squares that are left fix a position, so it
// remembers each by their set. It has no setting up to pay for, which suits a long list of graphs. It is not safe for concurrent use.
type Single struct {
	flips     [MaxSquares]uint64 // by square taken: those whose being the mover's to take changes
	stuckWins bool
	won, lost [1 << MaxSquares / 64]uint64 // the sets of squares that the player to move is known to win, and to lose
}

// SolvesSingly reports whether a [Single] can solve boards of some squares under some rules.
func SolvesSingly(rules retro.Rules, squares int) bool {
	_, hasPass := rules.Pass()
	return squares <= MaxSquares && !hasPass
}

// WinsFirst reports whether a player wins moving first. The graph's vertices are numbered as the bits of the colouring are.
func (s *Single) WinsFirst(g graph.Graph, colouring uint64, rules retro.Rules, mover retro.Player) bool {
	turn := -uint64(rules.Takes(retro.Alice) ^ rules.Takes(retro.Bob))
	for v, around := range g {
		s.flips[v] = around ^ turn
	}
	s.stuckWins = rules.Misere()
	words := (1<<len(g) + 63) / 64
	clear(s.won[:words])
	clear(s.lost[:words])
	if rules.Takes(mover) == retro.A {
		colouring = ^colouring
	}
	return s.wins(g.All(), colouring)
}

// wins is given the squares that are left, and those that have the colour that the mover takes.
func (s *Single) wins(left, own uint64) bool {
	moves := left & own
	if moves == 0 {
		return s.stuckWins
	}
	for ; moves != 0; moves &= moves - 1 {
		v := bits.TrailingZeros64(moves)
		after := left &^ (1 << v)
		word, bit := after/64, uint64(1)<<(after%64)
		if s.won[word]&bit != 0 {
			continue
		}
		if s.lost[word]&bit != 0 || !s.wins(after, own^s.flips[v]) {
			s.lost[word] |= bit
			return true
		}
		s.won[word] |= bit
	}
	return false
}
