package subsets

import (
	"cmp"
	"math"
	"slices"

	"negative/retro"
)

// Rank returns the squares that a player may take, as the position's board numbers them, the best first. Under
// partisan rules it looks further and further ahead until its budget ends, and estimates what it finds there.
// Under other rules, which have no estimate, it gives the order in which the search would try them.
func (s *Search) Rank(budget Budget, asked Position, mover retro.Player) []int {
	// The moves are made on the board as it is, so that none is lost in a part that has been valued.
	root := s.start(0, asked.all, mover)
	var ranked []int
	for i, square := range asked.squares {
		if root.mine>>square&1 != 0 {
			ranked = append(ranked, i)
		}
	}
	depth := 0
	budget.Workers = 1
	_ = s.run(budget, func(w *worker) { // an error only says that the budget has ended
		w.enter(&root)
		moves := make([]position, len(ranked))
		for i, square := range ranked {
			moves[i] = root
			w.take(&moves[i], asked.squares[square])
			w.tidy(&moves[i], moves[i].core)
		}
		for ; depth < size(root.all); depth++ {
			if depth == 0 {
				w.rank(&root, moves)
			} else if s.phases[0].sums == partisan {
				w.rankByLead(moves, depth-1)
			}
			slices.SortStableFunc(moves, byRank)
			for i, move := range moves {
				ranked[i] = slices.Index(asked.squares, int(move.last))
			}
		}
	})
	return ranked
}

func byRank(a, b position) int { return cmp.Compare(b.rank, a.rank) }

// rankByLead ranks moves by the lead that they give. One that is well behind an earlier one gets only a bound.
func (w *worker) rankByLead(moves []position, depth int) {
	floor := int32(-math.MaxInt32)
	for i := range moves {
		moves[i].rank = -w.lead(&moves[i], depth, -math.MaxInt32, -floor)
		floor = max(floor, moves[i].rank-unit/4)
	}
}

// lead returns the mover's estimated lead after some more moves, by alpha-beta search between two bounds.
func (w *worker) lead(p *position, depth int, floor, ceiling int32) int32 {
	if depth == 0 || p.mine == 0 {
		return w.estimate(p)
	}
	w.enter(p)
	defer w.leave()
	frame := w.frame()
	frame.moves = w.moves(frame.moves[:0], p)
	moves := frame.moves
	w.rank(p, moves)
	slices.SortFunc(moves, byRank)
	best := int32(-math.MaxInt32)
	for i := range moves {
		best = max(best, -w.lead(&moves[i], depth-1, -ceiling, -max(floor, best)))
		if best >= ceiling {
			w.history.reward(p, &moves[i])
			break
		}
	}
	return best
}
