package cgt

// An Order is how two games compare. It has the bits of the [Outcome] of their difference.
type Order uint8

// The orders. Two games are confused if neither is at most the other.
const (
	Equal Order = iota
	Greater
	Less
	Confused
)

// String returns =, >, < or <>.
func (o Order) String() string { return [...]string{"=", ">", "<", "<>"}[o] }

// An Outcome says who wins a game with best play. Its bit 0 is set if Left wins moving first, and
// its bit 1 if Right does.
type Outcome uint8

// String returns L or R if Left or Right wins whoever starts, N if the first player wins, and P if the
// second does.
func (o Outcome) String() string { return "PLRN"[o : o+1] }

// LessEq reports whether g ≤ h.
func (s *Store) LessEq(g, h Game) bool { return s.le(s.value(g), s.value(h)) }

// Compare returns how g stands to h.
func (s *Store) Compare(g, h Game) Order { return s.compare(s.value(g), s.value(h)) }

// Outcome returns who wins g.
func (s *Store) Outcome(g Game) Outcome { return Outcome(s.compare(s.value(g), value{})) }

func (s *Store) compare(a, b value) (order Order) {
	if !s.le(a, b) {
		order |= Greater
	}
	if !s.le(b, a) {
		order |= Less
	}
	return order
}

// The ceiling of a value with small stops is twice its left stop, and one more if it is not at most
// that number. Its floor is twice its right stop, and one less if it is not at least that.
func (v value) ceiling() int64 { return 2*int64(v.left) + int64(v.form/overLeft&1) }
func (v value) floor() int64   { return 2*int64(v.right) - int64(v.form/underRight&1) }

// leastToMatch returns the least ceiling and floor of any value that is at least v. Those of large
// stops are never less.
func (v value) leastToMatch() (ceiling, floor int64) {
	if max(v.left, v.right) >= smallLimit {
		return 2 * int64(noStop), 2 * int64(noStop)
	}
	return v.ceiling(), v.floor()
}

// clears reports whether v has at least the given ceiling and floor.
func (v value) clears(ceiling, floor int64) bool {
	return min(v.ceiling()-ceiling, v.floor()-floor) >= 0
}

// leByStops reports whether a ≤ b, if their stops decide that. They do if either is a number.
func (s *Store) leByStops(a, b value) (le, decided bool) {
	if max(a.left, a.right, b.left, b.right) >= smallLimit {
		a, b = s.ranked(a, b)
	}
	refuted := min(b.ceiling()-a.ceiling(), b.floor()-a.floor())
	proved := a.ceiling() - b.floor() - 1
	return proved < 0, refuted|proved < 0
}

// ranked gives two values small stops that stand in the same order as their own.
func (s *Store) ranked(a, b value) (value, value) {
	rank := func(stop num) (below num) {
		for _, other := range [...]num{a.left, a.right, b.left, b.right} {
			if s.less(other, stop) {
				below++
			}
		}
		return below
	}
	return value{a.form, rank(a.left), rank(a.right)}, value{b.form, rank(b.left), rank(b.right)}
}

// le reports whether a ≤ b.
func (s *Store) le(a, b value) bool { return s.leAfter(a, b, 0) }

// Most comparisons end within a few moves. Only from deepMoves on is an answer worth sharing, and
// only from costlyMoves on is it worth a memo too large for the processor's cache.
const deepMoves, costlyMoves = 6, 8

// leAfter is le within a larger comparison, some moves in.
func (s *Store) leAfter(a, b value, moves int) bool {
	if le, decided := s.leByStops(a, b); decided {
		return le
	}
	if a.form == b.form {
		return true // b is a translate of a, and its stops are no less
	}
	if s.isNamed(a) && s.isNamed(b) {
		return s.name(b.form).plus(s.name(a.form).neg()).positive()
	}
	if a.form > b.form {
		a, b = b.neg(), a.neg()
	}
	gap := s.plus(a.left, b.left.neg())
	slot, question := s.recent.slot(a.form, b.form, gap)
	if slot == nil {
		return s.leByMemo(a, b, gap, moves)
	}
	if answer := slot.Load() ^ question; answer <= 1 {
		return answer == 1
	}
	var le bool
	if moves < deepMoves {
		le = s.leByOptions(a, b, moves)
	} else {
		le = s.leByMemo(a, b, gap, moves)
	}
	if le {
		question |= 1
	}
	slot.Store(question)
	return le
}

// leByMemo is leByOptions with the shared memo.
func (s *Store) leByMemo(a, b value, gap num, moves int) bool {
	question := record{key: pair(a.form, b.form), wide: pair(form(0), gap)}
	hash := mix(question.key, question.wide)
	if r := s.orders.get(hash); r.key == question.key && r.wide == question.wide {
		return r.narrow != 0
	}
	s.poll()
	if s.leByOptions(a, b, moves) {
		question.narrow = 1
	}
	s.orders.put(hash, question, moves >= costlyMoves, &s.budget)
	return question.narrow != 0
}

// leByOptions is the definition: Left has no option in a that is at least b, and Right has none in
// b that is at most a.
func (s *Store) leByOptions(a, b value, moves int) bool {
	for range 2 {
		target := value{b.form, s.plus(b.left, a.right.neg()), s.plus(b.right, a.right.neg())}
		ceiling, floor := target.leastToMatch()
		options := s.list(a.form)
		s.charge(len(options))
		for _, option := range options {
			if option.clears(ceiling, floor) && s.leAfter(target, option, moves+1) {
				return false
			}
		}
		a, b = b.neg(), a.neg()
	}
	return true
}
