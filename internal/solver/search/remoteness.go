package search

import (
	"slices"

	"negative/retro"
)

// Values say nothing of how long a game lasts, so remoteness is searched on whole lists of parts,
// and values only tell which moves win.

// bounds hold what is known of a position's remoteness: it is from least to most.
type bounds struct {
	least, most int32
	moverWins   bool
}

func (s *searcher) remoteness(list []part, mover retro.Player) int {
	b := s.bounds(list, mover)
	moves := int(b.most)
	for s.endsWithin(list, mover, moves-2) {
		moves -= 2
	}
	return moves
}

func (s *searcher) bounds(list []part, mover retro.Player) bounds {
	return remembered(s, s.lengths, list, mover, func() bounds {
		b := bounds{moverWins: s.wins(list, 0, mover)}
		for next := s.passed; next != nil; next = next.passed {
			b.most++
		}
		for _, p := range list {
			b.most += int32(s.catalogue.squares(p))
		}
		if b.moverWins != s.rules.Misere() { // the mover also moves last, so the length is odd
			b.least = 1
		}
		b.most -= (b.most - b.least) % 2
		return b
	})
}

// endsWithin reports whether the winner of a position can end it within a number of moves.
func (s *searcher) endsWithin(list []part, mover retro.Player, moves int) bool {
	b := s.bounds(list, mover)
	if moves < int(b.least) || moves >= int(b.most) {
		return moves >= int(b.most)
	}
	moves -= (moves - int(b.least)) % 2
	turns := s.orderedMoves(list, mover)
	var next []part
	mayPass := s.rules.MayPass(len(turns) > 0)
	decisive := mayPass && s.passed.serves(s.afterPass(list), mover, b.moverWins, moves) || slices.ContainsFunc(turns, func(t partMove) bool {
		next = t.after(next, list)
		return s.serves(next, mover, b.moverWins, moves)
	})
	ends := len(turns) == 0 && !mayPass || decisive == b.moverWins
	if ends {
		b.most = int32(moves)
	} else {
		b.least = int32(moves + 2)
	}
	s.lengths[string(s.key(list, mover))] = b
	return ends
}

// serves reports whether a move that leaves a list of parts does what its player wants: for the
// winner, to win within a number of moves, this one included; for the loser, to last longer.
func (s *searcher) serves(left []part, player retro.Player, winner bool, moves int) bool {
	if winner {
		return !s.bounds(left, player.Opponent()).moverWins && s.endsWithin(left, player.Opponent(), moves-1)
	}
	return !s.endsWithin(left, player.Opponent(), moves-1)
}

func (s *searcher) bestLine(b retro.Board, mover retro.Player) []int {
	list := s.split(b)
	winner := s.bounds(list, mover).moverWins
	line := []int{}
	for left := s.remoteness(list, mover); left > 0; left-- {
		target := left
		if !winner {
			target--
		}
		moves := b.Moves(s.rules, mover)
		best := moves[slices.IndexFunc(moves, func(move int) bool {
			next := s.after(move)
			return next.serves(next.split(b.Take(move)), mover, winner, target)
		})]
		line = append(line, best)
		s, b, mover, winner = s.after(best), b.Take(best), mover.Opponent(), !winner
	}
	return line
}
