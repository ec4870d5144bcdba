package search

import (
	"cmp"
	"slices"

	"negative/retro"
)

// A partMove is a move in one of a list of parts.
type partMove struct {
	in   int32
	rank float32
	left []part
}

// orderedMoves returns a player's moves in a sorted list of parts, likeliest win first.
func (s *searcher) orderedMoves(list []part, mover retro.Player) []partMove {
	turns := make([]partMove, 0, 16)
	for i, p := range list {
		if i > 0 && p == list[i-1] {
			continue
		}
		moves, before := s.moves(p, mover), s.rank(p, mover)
		for left := range moves.all {
			t := partMove{in: int32(i), rank: -before, left: left}
			for _, q := range left {
				t.rank += s.rank(q, mover)
			}
			turns = append(turns, t)
		}
	}
	s.step(len(turns))
	slices.SortStableFunc(turns, func(a, b partMove) int { return cmp.Compare(b.rank, a.rank) })
	return turns
}

// rank scores a part for the player who leaves it, to order moves. A part that is to be searched
// scores by being small and giving the opponent few moves, and one that is settled by its mean value.
func (s *searcher) rank(p part, player retro.Player) float32 {
	if s.settled(p) {
		s.value(p)
		if p.swapped() != (player == retro.Bob) {
			return -s.entry(p).mean
		}
		return s.entry(p).mean
	}
	squares := float32(s.catalogue.squares(p))
	return squares/2 - float32(s.catalogue.count(p, s.rules.Takes(player.Opponent()))) - squares*squares/200
}

// after returns the sorted list that the move leaves, in the buffer if it fits.
func (t partMove) after(buffer, list []part) []part {
	buffer = append(append(append(buffer[:0], list[:t.in]...), list[t.in+1:]...), t.left...)
	slices.Sort(buffer)
	return buffer
}
