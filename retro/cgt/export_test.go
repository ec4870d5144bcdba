package cgt

// The tests reach directly what users reach through [Store.Parse].

const MaxDepth, MaxText = maxDepth, maxText

var ErrLoopy = errLoopy

// Heat returns g with a reward of t for each move, until it is a number.
func (s *Store) Heat(g, t Game) Game { return s.game(s.heated(s.value(g), s.value(t))) }

// Overheat returns g with a reward of t for each move until it is an integer, which counts units.
func (s *Store) Overheat(g, unit, t Game) Game {
	return s.game(s.overheated(s.value(g), s.value(unit), s.value(t)))
}

// NortonProduct returns g copies of a unit, where g need not be an integer.
func (s *Store) NortonProduct(g, unit Game) Game {
	return s.game(s.nortonProduct(s.value(g), s.value(unit)))
}

// OrdinalSum returns g:h, in which a move in the canonical form of g takes h away.
func (s *Store) OrdinalSum(g, h Game) Game { return s.game(s.ordinalSum(s.value(g), s.value(h))) }

// Ups returns n·↑, for n less than 2^31 in size.
func (s *Store) Ups(n int) Game { return s.game(s.named(name{n, 0})) }

// Braced is [Store.String] with braces and one bar for every form but a number plus ups and a
// nimber, such as {2|{1*|0}}.
func (s *Store) Braced(g Game) string { return s.printer(braced).whole(s.value(g)) }
