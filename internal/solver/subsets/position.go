package subsets

import "negative/retro"

// A position is a sum, as the player to move sees it: the squares that are left, and what has been
// taken off the board to be kept more simply.
type position struct {
	all, mine uint64 // the squares, and those that the mover may take
	core      uint64 // the squares that are not in valued parts

	// Under partisan rules, spare is an integer that is added to the board: the mover's free moves or, if it is
	// negative, the opponent's. The valued parts and the game beside them are worth from low to high.
	spare, low, high int16

	// beside is the number of a follower under partisan rules, and a heap of Nim under impartial rules.
	// Under other rules it counts the lone squares, which have left the board: see loneSquare.
	beside uint16

	phase uint8
	mover retro.Player // always Alice where both take the same squares
	last  uint8        // the square that was taken last, or noSquare
	rank  int32        // how likely that move is to win, and cheaply
}

const noSquare = MaxSquares

// loneBits is the width of the count of each colour's lone squares.
const loneBits = besideBits / 2

// loneSquare returns what a lone square of a colour adds to [position.beside].
func loneSquare(c retro.Colour) uint16 { return 1 << (loneBits * c) }

// lone returns how many lone squares of a colour have left the board.
func (p *position) lone(c retro.Colour) int { return int(p.beside>>(loneBits*c)) % (1 << loneBits) }

// start returns the position in which some squares are left, and none is valued yet.
func (s *Search) start(phase uint8, left uint64, mover retro.Player) position {
	rules := &s.phases[phase]
	p := position{all: left, mine: s.whiteOf(left), core: left, phase: phase, last: noSquare}
	if rules.handover != 0 {
		p.mover = mover
	}
	if rules.rules.Takes(mover) == retro.A {
		p.mine ^= left
	}
	return p
}

// root returns a position that was asked about.
func (w *worker) root(asked Position, mover retro.Player) position {
	p := w.start(0, asked.all, mover)
	if w.phases[0].sums == partisan {
		w.followers.setBeside(&p, asked.beside)
	} else {
		p.beside = asked.beside
	}
	w.tidy(&p, p.all)
	return p
}

// handOver gives the turn to the opponent.
func (w *worker) handOver(p *position) {
	handover := w.phases[p.phase].handover
	p.mine ^= handover & p.all
	p.mover ^= retro.Player(handover & 1)
	p.spare, p.low, p.high = -p.spare, -p.high, -p.low
}

// take takes a square, flips its neighbours and gives the turn to the opponent.
func (w *worker) take(p *position, square int) {
	wasValued := p.core>>square&1 == 0
	if wasValued {
		w.unsettle(p, w.partOf(1<<square, p.all))
	}
	p.remove(1 << square)
	touched := w.neighbours[square] & p.all
	p.mine ^= touched
	p.last = uint8(square)
	w.handOver(p)
	// To take a leaf from a large core breaks nothing off.
	if wasValued || size(touched) > 1 || size(p.core) <= w.smallPart || w.neighbours[first(touched)]&p.all == 0 {
		w.tidy(p, touched)
	}
}

// remove takes squares off the board, and flips nothing.
func (p *position) remove(squares uint64) {
	p.all &^= squares
	p.mine &^= squares
	p.core &^= squares
}

// moves returns what each move leaves, in the room of an empty list.
func (w *worker) moves(list []position, p *position) []position {
	for mine := p.mine; mine != 0; mine &= mine - 1 {
		list = append(list, *p)
		move := &list[len(list)-1]
		w.take(move, first(mine))
		w.prefetch(move)
	}
	rules := &w.phases[p.phase]
	if p.beside == 0 && p.spare <= 0 && rules.sums != noSums {
		return list
	}
	next := *p
	next.last = noSquare
	w.handOver(&next)
	switch rules.sums {
	case partisan:
		for _, option := range w.followers.options(p.beside, p.mover) {
			list = append(list, next)
			w.followers.setBeside(&list[len(list)-1], option)
		}
		if p.spare > 0 {
			next.spare++
			list = append(list, next)
		}
	case nimbers:
		for next.beside = range p.beside {
			list = append(list, next)
		}
	case noSums:
		if colour := rules.rules.Takes(p.mover); p.lone(colour) > 0 {
			next.beside -= loneSquare(colour)
			list = append(list, next)
		}
		if rules.rules.MayPass(len(list) > 0) {
			list = append(list, w.afterPass(p))
		}
	}
	return list
}

// afterPass returns what a pass leaves. The rules after one always give values.
func (w *worker) afterPass(p *position) position {
	next := w.start(p.phase+1, p.all, p.mover.Opponent())
	rules := w.phases[next.phase].rules
	w.addLone(&next, p.lone(rules.Takes(next.mover)), p.lone(retro.B-rules.Takes(next.mover)))
	w.tidy(&next, next.all)
	return next
}
