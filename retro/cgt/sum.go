package cgt

// A Sum is two games whose sum is not yet worked out.
type Sum [2]Game

// FromSums is [Store.FromOptions] for options that are sums, as when a move splits a board. It
// works out only the sums that can matter, which is much faster than [Store.Add] on each.
func (s *Store) FromSums(left, right []Sum) Game {
	var buffers [2][3 * few]move
	mine, theirs := buffers[0][:0], buffers[1][:0]
	for _, sum := range left {
		mine = append(mine, s.move(s.value(sum[0]), s.value(sum[1])))
	}
	for _, sum := range right {
		theirs = append(theirs, s.move(s.value(sum[0]^1), s.value(sum[1]^1))) // the negatives
	}
	return s.game(s.fromMoves(mine, theirs))
}

// A move is an option a + b, with upper bounds on its stops. Once b is 0 they are exact.
type move struct {
	a, b        value
	left, right num
}

func exact(v value) move   { return move{a: v, left: v.left, right: v.right} }
func (m *move) done() bool { return m.b.isNumber() }

func (s *Store) move(a, b value) move {
	switch {
	case b.isNumber():
		return exact(s.shift(a, b.left))
	case a.isNumber():
		return exact(s.shift(b, a.left))
	}
	// Right can start in one part, and then answer in whichever part Left plays.
	right := s.plus(a.right, b.left)
	if other := s.plus(a.left, b.right); s.less(other, right) {
		right = other
	}
	return move{a, b, s.plus(a.left, b.left), right}
}

func (s *Store) add(a, b value) value {
	switch {
	case b.isNumber():
		return s.shift(a, b.left)
	case a.isNumber():
		return s.shift(b, a.left)
	case a.form == b.form.neg():
		return number(s.plus(a.left, b.right))
	case s.isNamed(a) && s.isNamed(b):
		return s.shift(s.named(s.name(a.form).plus(s.name(b.form))), s.plus(a.left, b.left))
	}
	// One memo entry serves both orders, both signs and every translate.
	if a.form > b.form {
		a, b = b, a
	}
	if a.form&swapped != 0 || a.form&asymmetric == 0 && b.form&swapped != 0 {
		return s.addForms(a.neg(), b.neg()).neg()
	}
	return s.addForms(a, b)
}

func (s *Store) addForms(a, b value) value {
	key, base := pair(a.form, b.form), s.plus(a.left, b.left)
	hash := mix(key, 0)
	if r := s.sums.get(hash); r.key == key {
		return s.shift(value{form(r.narrow), num(r.wide >> 32), num(r.wide)}, base)
	}
	sum := s.addOptions(s.shift(a, a.left.neg()), s.shift(b, b.left.neg()))
	s.sums.put(hash, record{key, pair(sum.left, sum.right), uint32(sum.form)}, true, &s.budget)
	return s.shift(sum, base)
}

// addOptions is the definition: a move in a sum is a move in one part.
func (s *Store) addOptions(a, b value) value {
	s.poll()
	var buffers [2][few]move
	return s.fromMoves(s.appendMoves(buffers[0][:0], a, b), s.appendMoves(buffers[1][:0], a.neg(), b.neg()))
}

func (s *Store) appendMoves(moves []move, a, b value) []move {
	for _, option := range s.list(a.form) {
		moves = append(moves, s.move(s.shift(option, a.right), b))
	}
	for _, option := range s.list(b.form) {
		moves = append(moves, s.move(a, s.shift(option, b.right)))
	}
	return moves
}

// fromMoves is canonical for options that are sums. It finds the stops first, since most options
// then show by their bounds alone that they do not matter.
func (s *Store) fromMoves(mine, theirs []move) value {
	low, high := s.bestStop(mine), s.bestStop(theirs)
	ours := value{left: low.at, right: high.at.neg()}
	others := ours.neg()
	if !low.set || !high.set || s.less(ours.left, ours.right) { // a number, which only the best options bound
		ours, others = number(low.at), number(high.at)
	}
	var buffers [2][few]value
	left, right := buffers[0][:0], buffers[1][:0]
	for i := range mine {
		if s.resolve(&mine[i], ours) {
			left = append(left, mine[i].a)
		}
	}
	for i := range theirs {
		if s.resolve(&theirs[i], others) {
			right = append(right, theirs[i].a)
		}
	}
	return s.canonical(left, right)
}

// bestStop returns the greatest right stop of the moves, trying the most promising first.
func (s *Store) bestStop(moves []move) bound {
	if len(moves) == 0 {
		return bound{}
	}
	for {
		best := &moves[0]
		for i := 1; i < len(moves); i++ {
			if m := &moves[i]; s.less(best.right, m.right) || best.right == m.right && m.done() {
				best = m
			}
		}
		if best.done() {
			return bound{at: best.right, set: true}
		}
		*best = exact(s.add(best.a, best.b))
	}
}

// resolve reports whether a move matters to a game with the given stops, and if so works it out.
func (s *Store) resolve(m *move, stops value) bool {
	if !m.done() && s.matters(m.left, m.right, stops) {
		*m = exact(s.add(m.a, m.b))
	}
	return s.matters(m.left, m.right, stops)
}
