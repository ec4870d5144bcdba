package cgt

// An Order is how two games compare.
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

// The outcomes.
const (
	P Outcome = iota // the second player wins
	L                // Left wins, whoever starts
	R                // Right wins, whoever starts
	N                // the first player wins
)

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

// leByStops reports whether a ≤ b, if their stops decide that. They do if either is a number.
func (s *Store) leByStops(a, b value) (le, decided bool) {
	switch {
	case s.less(b.left, a.left) || s.less(b.right, a.right):
		return false, true
	case s.less(a.left, b.right):
		return true, true
	case a.left == b.left && a.form&^b.form&overLeft != 0, a.right == b.right && b.form&^a.form&underRight != 0:
		return false, true
	}
	le = a.left == b.right && a.form&overLeft|b.form&underRight == 0
	return le, le
}

// le reports whether a ≤ b.
func (s *Store) le(a, b value) bool { return s.leAfter(a, b, 0) }

// deepMoves is how far into a comparison an answer is worth room in the memo. Most comparisons end
// sooner, and run fastest while the memo is small enough to stay in the processor's cache.
const deepMoves = 4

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
	question := record{key: pair(a.form, b.form), wide: pair(form(0), s.plus(a.left, b.left.neg()))}
	hash := mix(question.key, question.wide)
	if r := s.orders.get(hash); r.key == question.key && r.wide == question.wide {
		return r.narrow != 0
	}
	s.poll()
	if !s.reaches(a, b, moves) && !s.reaches(b.neg(), a.neg(), moves) {
		question.narrow = 1
	}
	s.orders.put(hash, question, moves >= deepMoves, &s.budget)
	return question.narrow != 0
}

// reaches reports whether Left has an option in a that is at least b.
func (s *Store) reaches(a, b value, moves int) bool {
	b = s.shift(b, a.right.neg())
	for _, option := range s.list(a.form) {
		if s.leAfter(b, option, moves+1) {
			return true
		}
	}
	return false
}
