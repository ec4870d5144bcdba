package cgt

func (s *Store) add(a, b value) value {
	switch {
	case min(a.form, b.form) == 0: // one is a number, and translates the other
		return value{a.form | b.form, s.plus(a.left, b.left), s.plus(a.right, b.right)}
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

// sumSteps is about how many options can be compared in the time of one sum.
const sumSteps = 64

// addOptions is the definition: a move in a sum is a move in one part.
func (s *Store) addOptions(a, b value) value {
	s.poll()
	s.charge(sumSteps)
	var buffers [2][2 * few]stopBounds
	mine, theirs := s.movesInSum(a, b), s.movesInSum(a.neg(), b.neg())
	return s.fromMoves(moves{mine.appendBounds(buffers[0][:0]), mine.sum}, moves{theirs.appendBounds(buffers[1][:0]), theirs.sum})
}

// sumMoves are Left's moves in a sum: to each of one part's options, and then of the other's.
type sumMoves struct {
	*Store
	a, b     value
	inA, inB []value
}

func (s *Store) movesInSum(a, b value) sumMoves {
	return sumMoves{s, a, b, s.list(a.form), s.list(b.form)}
}

func (m *sumMoves) parts(i int) (value, value) {
	if i < len(m.inA) {
		return m.shift(m.inA[i], m.a.right), m.b
	}
	return m.a, m.shift(m.inB[i-len(m.inA)], m.b.right)
}

func (m *sumMoves) sum(i int) value { return m.add(m.parts(i)) }

func (m *sumMoves) appendBounds(bounds []stopBounds) []stopBounds {
	for i := range len(m.inA) + len(m.inB) {
		a, b := m.parts(i)
		bounds = append(bounds, boundsOfSum(&a, &b))
	}
	return bounds
}
