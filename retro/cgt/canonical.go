package cgt

import (
	"math"
	"slices"
)

// few is how many options fit the buffers that keep the usual case off the heap.
const few = 8

// A draft is a game G, not a number, on its way to canonical form.
type draft struct {
	stops        value   // with the flags for its stops, but no form
	mine, theirs []value // Left's options in G and in −G
}

func (d *draft) neg() draft { return draft{d.stops.neg(), d.theirs, d.mine} }

// canonical returns the value of the game G in which Left has the options mine, and has the options
// theirs in −G. It reorders both.
func (s *Store) canonical(mine, theirs []value) value {
	low, high := s.leftStop(mine), s.leftStop(theirs)
	stops := value{left: low.at, right: high.at.neg()}
	if !low.set || !high.set || s.less(stops.left, stops.right) || stops.numberish() && !low.open && !high.open {
		return number(s.simplest(low, high))
	}
	if nim := s.mex(mine, stops); nim > 0 && nim == s.mex(theirs, stops.neg()) {
		return s.shift(s.named(name{0, nim}), stops.left)
	}
	if low.open {
		stops.form |= overLeft
	}
	if high.open {
		stops.form |= underRight
	}
	d := draft{stops, s.undominated(s.contenders(mine, stops)), s.undominated(s.contenders(theirs, stops.neg()))}
	negative := d.neg()
	var buffers [2][few]value
	mine, theirs = s.settle(&d, buffers[0][:0]), s.settle(&negative, buffers[1][:0])

	if stops.numberish() {
		if n, ok := s.recognise(mine, theirs); ok {
			return s.shift(s.named(n), stops.left)
		}
		if n, ok := s.recognise(theirs, mine); ok {
			return s.shift(s.named(n.neg()), stops.left)
		}
	}
	stops.form |= s.intern(mine, theirs)
	return stops
}

// leftStop returns the lower end of the numbers that no option is at least. Unless the game is a
// number, that is its left stop.
func (s *Store) leftStop(options []value) (b bound) {
	if len(options) == 0 {
		return b
	}
	highest, largest := int64(math.MinInt64), noStop
	for _, option := range options {
		highest, largest = max(highest, option.floor()), max(largest, option.right)
	}
	if largest < smallLimit { // the usual case, found with no branch to guess
		return bound{largest, true, highest%2 == 0}
	}
	for _, option := range options {
		if !b.set || s.less(b.at, option.right) {
			b = bound{at: option.right, set: true}
		}
		b.open = b.open || option.right == b.at && option.form&underRight == 0
	}
	return b
}

// contenders drops, in place, the options that repeat, and the gift horses: those that neither set
// the game's left stop nor have stops to match the game. It puts the highest stops first, so that
// the options that stay tend to come before those that they dominate.
func (s *Store) contenders(options []value, stops value) []value {
	ceiling, floor := stops.leastToMatch()
	count := 0
	for _, option := range options {
		if !option.clears(ceiling, floor) && option.right != stops.left || slices.Contains(options[:count], option) {
			continue
		}
		at := count
		for ; at > 0 && option.hasHigherStops(options[at-1]); at-- {
			options[at] = options[at-1]
		}
		options[at] = option
		count++
	}
	return options[:count]
}

// hasHigherStops orders values by their stops, if those are small.
func (v value) hasHigherStops(w value) bool {
	return int64(v.right)<<32+int64(v.left) > int64(w.right)<<32+int64(w.left)
}

// undominated drops, in place, the options that another is at least as good as.
func (s *Store) undominated(options []value) []value {
	kept := options[:0]
	for _, option := range options {
		if !s.dominated(option, kept) {
			kept = append(s.dropBelow(option, kept), option)
		}
	}
	return kept
}

func (s *Store) dominated(option value, by []value) bool {
	s.charge(len(by))
	for _, other := range by {
		if s.le(option, other) {
			return true
		}
	}
	return false
}

func (s *Store) dropBelow(option value, others []value) []value {
	kept := others[:0]
	for _, other := range others {
		if !s.le(other, option) {
			kept = append(kept, other)
		}
	}
	return kept
}

// settle appends to kept Left's options in the canonical form of a draft, less its right stop.
func (s *Store) settle(d *draft, kept []value) []value {
	var buffer [few]value
	pending := append(buffer[:0], d.mine...)
	for i := 0; i < len(pending); i++ {
		option, original := pending[i], i < len(d.mine)
		if !original && (slices.Contains(pending[:i], option) || s.dominated(option, kept)) {
			continue
		}
		reply, reversible := s.reversal(option, d)
		switch {
		case !reversible && original:
			kept = append(kept, option)
		case !reversible:
			kept = append(s.dropBelow(option, kept), option)
		case !reply.isNumber(): // a number's options lie below the draft, so they are dominated
			for _, next := range s.list(reply.form) {
				if next = s.shift(next, reply.right); s.matters(next, d.stops) {
					pending = append(pending, next)
				}
			}
		}
	}
	for i := range kept {
		kept[i] = s.shift(kept[i], d.stops.right.neg())
	}
	return kept
}

// matters reports whether a Left option could be at least a game with the given stops. One that
// cannot is a gift horse: the game is the same without it.
func (s *Store) matters(option, stops value) bool {
	return !s.less(option.left, stops.left) && !s.less(option.right, stops.right)
}

// reversal returns Right's reply to an option that leaves at most the draft, if there is one.
func (s *Store) reversal(option value, d *draft) (reply value, ok bool) {
	if option.isNumber() {
		return reply, false // a number that matters is the left stop, and its replies lie above that
	}
	var t draftMemo
	for _, negative := range s.list(option.form.neg()) {
		if reply = s.shift(negative.neg(), option.left); s.leDraft(reply, d, false, &t) {
			return reply, true
		}
	}
	return reply, false
}

// A draftMemo remembers comparisons with a draft, once there have been enough to be worth it.
type draftMemo struct {
	steps int
	known map[draftKey]bool
}

type draftKey struct {
	value
	negated bool
}

// leDraft reports whether a is at most a draft, or at most its negative.
func (s *Store) leDraft(a value, d *draft, negated bool, t *draftMemo) bool {
	stops, theirs := d.stops, d.theirs
	if negated {
		stops, theirs = stops.neg(), d.mine
	}
	if le, decided := s.leByStops(a, stops); decided {
		return le
	}
	key := draftKey{a, negated}
	if t.steps++; t.steps == 64 {
		t.known = map[draftKey]bool{}
	}
	if le, ok := t.known[key]; ok {
		return le
	}
	le := !s.dominated(a.neg(), theirs)
	if le {
		for _, option := range s.list(a.form) {
			if s.leDraft(s.shift(option, a.right).neg(), d, !negated, t) {
				le = false
				break
			}
		}
	}
	if t.known != nil {
		t.known[key] = le
	}
	return le
}
