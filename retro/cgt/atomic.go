package cgt

import (
	"math/bits"
	"slices"
)

// IsAllSmall reports whether, in every follower of g, both players can move or neither can.
func (s *Store) IsAllSmall(g Game) bool { return s.allSmall(s.value(g)) }

func (s *Store) allSmall(v value) bool {
	return recursive(s, func(allSmall func(value) bool, v value) bool {
		if v.left != 0 || v.right != 0 {
			return false
		}
		return s.isNamed(v) || !slices.Contains(mapped(append(s.lefts(v), s.rights(v)...), allSmall), false)
	})(v)
}

// AtomicWeight returns how many ups g is worth beside a remote star. Every all-small game has an
// atomic weight. Some other infinitesimals have one too, such as Tiny(1), and no other game does.
func (s *Store) AtomicWeight(g Game) (Game, bool) {
	if !s.IsInfinitesimal(g) {
		return 0, false
	}
	v := s.value(g)
	if s.isNamed(v) {
		return s.Integer(int64(s.name(v.form).ups)), true
	}
	remote := s.remoteNim(v)
	weight := s.weigh(v, s.named(name{0, remote}))
	if !s.allSmall(v) {
		// Wolfe's test: g is within ↑∗ plus a remote red kite of that many ups.
		kite := s.fromOptions(s.nimbersBelow(remote), s.nimbersBelow(remote+1))
		margin := s.add(s.named(name{1, 1}), kite)
		if rest := s.add(v, s.nortonProduct(weight, s.named(name{1, 0})).neg()); !s.le(rest, margin) || !s.le(margin.neg(), rest) {
			return 0, false
		}
	}
	return s.game(weight), true
}

// remoteNim returns a power of two above every nimber among the followers of v.
func (s *Store) remoteNim(v value) int {
	largest := recursive(s, func(largest func(value) int, v value) int {
		if s.isNamed(v) {
			return s.name(v.form).nim | 1
		}
		return slices.Max(mapped(append(s.lefts(v), s.rights(v)...), largest))
	})(v)
	if largest >= maxDepth {
		panic(exceeded(ErrOverflow, "an atomic weight needs the options of a nimber past %d", maxDepth))
	}
	return 1 << bits.Len(uint(largest))
}

// weigh is the atomic weight calculus of Winning Ways.
func (s *Store) weigh(v, remoteStar value) value {
	two := s.num(Int(2))
	return recursive(s, func(weigh func(value) value, v value) value {
		if s.isNamed(v) {
			return number(s.num(Int(int64(s.name(v.form).ups))))
		}
		mine := mapped(s.lefts(v), func(option value) value { return s.shift(weigh(option), two.neg()) })
		right := mapped(s.rights(v), func(option value) value { return s.shift(weigh(option), two) })
		weight := s.fromOptions(mine, right)
		if _, eccentric := s.asInteger(weight); !eccentric {
			return weight
		}
		switch s.compare(v, remoteStar) {
		case Less:
			return s.leastIntegerBeyond(mine)
		case Greater:
			return s.leastIntegerBeyond(mapped(right, value.neg)).neg()
		}
		return value{}
	})(v)
}

// leastIntegerBeyond returns the least integer that no option is at least.
func (s *Store) leastIntegerBeyond(options []value) value {
	low := s.leftStop(options)
	x := s.dyadic(low.at)
	if low.open || !x.isInteger() {
		x = Int(x.Floor()).Add(Int(1))
	}
	return number(s.num(x))
}
