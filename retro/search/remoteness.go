package search

import (
	"slices"

	"negative/retro"
	"negative/retro/search/internal/parts"
)

// Values say nothing of how long a game lasts, so remoteness is searched on whole lists of parts,
// and values only tell which moves win.

// bounds hold what is known of a position's remoteness: it is from least to most.
type bounds struct {
	least, most int32
	moverWins   bool
}

func (k *book) remoteness(list []parts.Part, mover retro.Player) int {
	b := k.bounds(list, mover)
	moves := int(b.most)
	for k.endsWithin(list, mover, moves-2) {
		moves -= 2
	}
	return moves
}

func (k *book) bounds(list []parts.Part, mover retro.Player) bounds {
	if b, known := k.lengths[string(k.key(list, mover))]; known {
		return b
	}
	b := bounds{moverWins: k.wins(list, 0, mover)}
	for _, p := range list {
		b.most += int32(k.catalogue.Squares(p))
	}
	if b.moverWins != k.rules.Misere() { // the mover also moves last, so the length is odd
		b.least = 1
	}
	b.most -= (b.most - b.least) % 2
	key := string(k.key(list, mover))
	k.lengths[key] = b
	k.bytes += keyBytes + factBytes + int64(len(key))
	return b
}

// endsWithin reports whether the winner of a position can end it within a number of moves.
func (k *book) endsWithin(list []parts.Part, mover retro.Player, moves int) bool {
	b := k.bounds(list, mover)
	if moves < int(b.least) || moves >= int(b.most) {
		return moves >= int(b.most)
	}
	moves -= (moves - int(b.least)) % 2
	turns := k.turns(list, mover)
	var next []parts.Part
	decisive := slices.ContainsFunc(turns, func(t turn) bool {
		next = t.after(next, list)
		return k.serves(next, mover, b.moverWins, moves)
	})
	ends := len(turns) == 0 || decisive == b.moverWins
	if ends {
		b.most = int32(moves)
	} else {
		b.least = int32(moves + 2)
	}
	k.lengths[string(k.key(list, mover))] = b
	return ends
}

// serves reports whether a move that leaves a list of parts does what its player wants: for the
// winner, to win within a number of moves, this one included; for the loser, to last longer.
func (k *book) serves(left []parts.Part, player retro.Player, winner bool, moves int) bool {
	if winner {
		return !k.bounds(left, player.Opponent()).moverWins && k.endsWithin(left, player.Opponent(), moves-1)
	}
	return !k.endsWithin(left, player.Opponent(), moves-1)
}

func (k *book) bestLine(b retro.Board, mover retro.Player) []int {
	list := k.split(b)
	winner := k.bounds(list, mover).moverWins
	line := []int{}
	for left := k.remoteness(list, mover); left > 0; left-- {
		target := left
		if !winner {
			target--
		}
		squares := b.Moves(k.rules, mover)
		best := squares[slices.IndexFunc(squares, func(square int) bool { return k.serves(k.split(b.Take(square)), mover, winner, target) })]
		line = append(line, best)
		b, mover, winner = b.Take(best), mover.Opponent(), !winner
	}
	return line
}
