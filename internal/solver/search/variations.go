package search

import (
	"context"

	"negative/retro"
	"negative/retro/cgt"
)

// This file solves the games in which two players do not simply alternate. Neither adds over parts, so
// a position is the whole list of them.

// Place returns a board's place among three players, as [retro.Places] defines it.
func (s *Solver) Place(ctx context.Context, b retro.Board) (place int, err error) {
	err = s.run(ctx, method{retro.Impartial, false}, func(r *searcher) {
		if table, c := lookUp(r, retro.Places, retro.Partisan, b); table != nil {
			place = int(table[c])
		} else {
			place = int(r.place(r.split(b)))
		}
	})
	return place, err
}

// Bidding returns a board's bidding value, as [retro.Bidding] defines it.
func (s *Solver) Bidding(ctx context.Context, b retro.Board) (value cgt.Dyadic, err error) {
	err = s.run(ctx, method{retro.Partisan, false}, func(r *searcher) {
		if table, c := lookUp(r, retro.Bidding, retro.Partisan, b); table != nil {
			value = retro.BiddingValue(table[c], b.Squares())
		} else {
			value = r.bidding(r.split(b))
		}
	})
	return value, err
}

func (s *searcher) place(list []part) uint8 {
	return remembered(s, s.places, list, retro.Alice, func() uint8 {
		var next []part
		best := uint8(3)
		for _, t := range s.orderedMoves(list, retro.Alice) {
			next = t.after(next, list)
			if best = min(best, s.place(next)%3+1); best == 1 {
				break
			}
		}
		return best
	})
}

func (s *searcher) bidding(list []part) cgt.Dyadic {
	return remembered(s, s.bids, list, retro.Alice, func() cgt.Dyadic {
		var next []part
		best := [...]cgt.Dyadic{retro.Alice: cgt.Int(0), retro.Bob: cgt.Int(1)}
		for player, better := range [...]int{retro.Alice: 1, retro.Bob: -1} {
			for _, t := range s.orderedMoves(list, retro.Player(player)) {
				next = t.after(next, list)
				if option := s.bidding(next); option.Cmp(best[player]) == better {
					best[player] = option
				}
			}
		}
		return best[retro.Alice].Add(best[retro.Bob]).Half()
	})
}
