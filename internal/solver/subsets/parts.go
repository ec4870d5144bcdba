package subsets

import "negative/retro"

// Where boards have values, a part that has broken off is valued once, by this same search. Under
// impartial rules it then leaves the board as a heap of Nim. Under partisan rules it has an integer
// on each side of it. If the two are equal it leaves as spare moves, and otherwise it stays, outside the core.

// tidy takes the lone squares among some squares of the core off the board, and values their small parts.
func (w *worker) tidy(p *position, touched uint64) {
	if lone := touched &^ w.around.of(p.all); lone != 0 && w.addLone(p, size(lone&p.mine), size(lone&^p.mine)) {
		p.remove(lone)
		touched ^= lone
	}
	if w.phases[p.phase].sums == noSums {
		return
	}
	var met uint64 // a part that reaches these squares is one that has been found too large
	for touched != 0 {
		part := touched&-touched | w.neighbours[first(touched)]&p.all
		for size(part) <= w.smallPart && part&met == 0 {
			grown := part | w.around.of(part)&p.all
			if grown == part {
				w.settle(p, part)
				break
			}
			part = grown
		}
		touched &^= part
		met |= part
	}
}

// addLone adds some lone squares that the mover may take, and some that he may not, to what is beside the board.
// It fails if there is no room to count them.
func (w *worker) addLone(p *position, mine, others int) bool {
	rules := &w.phases[p.phase]
	switch rules.sums {
	case partisan:
		p.spare += int16(mine - others)
	case nimbers:
		p.beside ^= uint16(mine % 2)
	case noSums:
		if rules.handover == 0 {
			others = 0 // nobody can ever take them
		}
		if rules.rules == retro.ImpartialMisere { // two lone moves cancel, as two heaps of one do in misère Nim
			p.beside ^= uint16(mine%2) * loneSquare(retro.B)
			return true
		}
		colour := rules.rules.Takes(p.mover)
		if max(p.lone(colour)+mine, p.lone(retro.B-colour)+others) >= 1<<loneBits {
			return false
		}
		p.beside += uint16(mine)*loneSquare(colour) + uint16(others)*loneSquare(retro.B-colour)
	}
	return true
}

// partOf returns the squares of a set that are connected to some of them.
func (s *Search) partOf(part, set uint64) uint64 {
	for {
		grown := part | s.around.of(part)&set
		if grown == part {
			return part
		}
		part = grown
	}
}

// settle takes a part out of the core.
func (w *worker) settle(p *position, part uint64) {
	low, high := w.value(p, part)
	switch {
	case w.phases[p.phase].sums == nimbers:
		p.beside ^= uint16(low)
		p.remove(part)
	case low == high:
		p.spare += low
		p.remove(part)
	default:
		p.low += low
		p.high += high
		p.core &^= part
	}
}

// unsettle puts a valued part back in the core.
func (w *worker) unsettle(p *position, part uint64) {
	low, high := w.value(p, part)
	p.low -= low
	p.high -= high
	p.core |= part
}

// value returns the closest integers between which a part's value lies for the mover, or its Grundy value twice.
func (w *worker) value(p *position, part uint64) (low, high int16) {
	k := key{set: part}
	recent := &w.recent[k.hash()>>(64-recentBits)]
	if recent.part != part {
		low, high = w.parts.find(k)
		if low == noLow {
			before := w.searched
			low, high = w.findValue(p.phase, part)
			w.parts.narrow(k, low, high, w.searched-before)
		}
		*recent = valuedPart{part: part, low: low, high: high}
	}
	if p.mover == retro.Bob {
		return -recent.high, -recent.low
	}
	return recent.low, recent.high
}

// A worker keeps the parts that it has met lately where they stay in the processor's cache.
type valuedPart struct {
	part      uint64
	low, high int16
}

const recentBits = 12

// findValue is value for Alice. A part G is at least n just if Bob, moving first, loses G - n.
func (w *worker) findValue(phase uint8, part uint64) (low, high int16) {
	alice := w.start(phase, part, retro.Alice)
	if w.phases[phase].sums == nimbers {
		for w.wins(&alice) {
			alice.beside++
		}
		return int16(alice.beside), int16(alice.beside)
	}
	high = -w.mostThatLose(alice, 0)
	return w.mostThatLose(w.start(phase, part, retro.Bob), high), high
}

// mostThatLose returns the most spare moves with which the mover still loses, starting from a guess.
func (w *worker) mostThatLose(p position, guess int16) int16 {
	p.spare = guess
	for !w.wins(&p) {
		p.spare++
	}
	for w.wins(&p) {
		p.spare--
	}
	return p.spare
}

// simplify strikes out the twins that the last move has made, and values all but the largest part of the core.
// It reports whether any square has left the board.
func (w *worker) simplify(p *position) bool {
	before := p.all
	for touched := w.neighbours[p.last] & p.core; touched != 0; touched &= p.core {
		square := first(touched)
		touched &= touched - 1
		if twins := w.twins(p, square); twins != 0 {
			p.remove(twins)
			around := w.neighbours[square] & p.all
			w.tidy(p, around)
			touched |= around
		}
	}
	for size(p.core) > 2*w.smallPart+1 {
		part := w.partOf(p.core&-p.core, p.core)
		rest := p.core ^ part
		if rest == 0 {
			break
		}
		if size(part) > size(rest) {
			part = w.partOf(rest&-rest, rest)
		}
		w.settle(p, part)
	}
	return p.all != before
}

// twins returns a square of the core with its twin, or nothing. Twins have the same other neighbours, and the
// board is worth the same without them if a move in either can be answered in the other.
func (w *worker) twins(p *position, square int) uint64 {
	self, around := uint64(1)<<square, w.neighbours[square]&p.all
	alike := p.mine ^ (p.mine>>square&1 - 1)
	answers := alike ^ around ^ w.phases[p.phase].handover
	near := around&-around | w.neighbours[first(around)] // a twin is this neighbour, or is next to it
	for others := near & answers & p.core &^ self; others != 0; others &= others - 1 {
		pair := self | others&-others
		if (w.neighbours[first(others)]^around)&p.all&^pair == 0 {
			return pair
		}
	}
	return 0
}
