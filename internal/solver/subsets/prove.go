package subsets

// More spare moves never hurt. So the table keeps, for a position, the most with which the mover is known to
// lose, and the fewest with which he is known to win.

// wins reports whether the mover wins.
func (w *worker) wins(p *position) bool {
	if won, known := w.recall(p); known {
		return won
	}
	before := w.searched
	w.enter(p)
	won := w.decide(*p)
	w.leave()
	loses, wins := p.spare, int16(noHigh)
	if won {
		loses, wins = noLow, p.spare
	}
	w.positions.narrow(w.key(p, p.all, p.beside), loses, wins, w.searched-before)
	return won
}

// recall returns the result of a position, if it takes no search.
func (w *worker) recall(p *position) (won, known bool) {
	if w.phases[p.phase].sums == partisan {
		// The core lasts for no more moves than it has squares.
		squares := int16(size(p.core))
		loses, wins := -squares, squares+1
		if p.low != p.high && p.core != 0 {
			foundLoses, foundWins := w.positions.find(w.key(p, p.core, 0))
			loses, wins = max(loses, foundLoses), min(wins, foundWins)
		}
		if p.spare+p.low >= wins || p.spare+p.high <= loses {
			return p.spare+p.low >= wins, true
		}
	}
	loses, wins := w.positions.find(w.key(p, p.all, p.beside))
	return p.spare >= wins, p.spare >= wins || p.spare <= loses
}

// prefetch starts to read what recall will need.
func (w *worker) prefetch(p *position) {
	w.positions.prefetch(w.key(p, p.all, p.beside))
	if p.low != p.high {
		w.positions.prefetch(w.key(p, p.core, 0))
	}
}

// decide searches a position that the table does not hold.
func (w *worker) decide(p position) bool {
	if w.phases[p.phase].sums != noSums && w.simplify(&p) {
		return w.wins(&p)
	}
	if p.low != p.high && p.core != 0 {
		if won, known := w.decideByCore(&p); known {
			return won
		}
	}
	return w.hasWinningMove(&p)
}

// clearLead is how far ahead a player must seem to be for the valued parts to be worth giving away.
const clearLead = unit

// decideByCore replaces the valued parts by the bound that is worse for the player who leads. If he wins even so,
// he wins the position, and the proof has no moves in those parts and serves for any others.
func (w *worker) decideByCore(p *position) (won, known bool) {
	core := position{all: p.core, mine: p.mine & p.core, core: p.core, phase: p.phase, mover: p.mover, last: p.last}
	lead := w.estimate(&core) + unit*int32(p.spare)
	switch {
	case lead+unit*int32(p.low) > clearLead:
		core.spare = p.spare + p.low
		return true, w.wins(&core)
	case lead+unit*int32(p.high) < -clearLead:
		core.spare = p.spare + p.high
		return false, !w.wins(&core)
	}
	return w.recall(p)
}

// hasWinningMove looks up every move before it searches any, and then searches the likeliest first.
func (w *worker) hasWinningMove(p *position) bool {
	frame := w.frame()
	frame.moves = w.moves(frame.moves[:0], p)
	moves := frame.moves
	if len(moves) == 0 {
		return w.phases[p.phase].rules.Misere()
	}
	open := moves[:0]
	for i := range moves {
		beaten, known := w.recall(&moves[i])
		if !known {
			open = append(open, moves[i])
		} else if !beaten {
			w.history.reward(p, &moves[i])
			return true
		}
	}
	if len(open) > 1 {
		w.rank(p, open)
	}
	for tried := 0; len(open) > 0; tried++ {
		best := bestOf(open)
		if tried > 0 && w.leavesToOthers(best) {
			continue
		}
		if !w.wins(best) {
			w.history.reward(p, best)
			return true
		}
		*best = open[len(open)-1]
		open = open[:len(open)-1]
	}
	return false
}
