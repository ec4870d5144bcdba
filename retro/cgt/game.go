package cgt

import "slices"

// Integer returns the game n.
func (s *Store) Integer(n int64) Game { return s.Number(Int(n)) }

// Number returns the game x.
func (s *Store) Number(x Dyadic) Game { return s.game(number(s.num(x))) }

// Nimber returns ∗n, for n from 0 to 2^31 − 1.
func (s *Store) Nimber(n int) Game { return s.game(s.named(name{0, n})) }

// FromOptions returns the value of {left | right}.
func (s *Store) FromOptions(left, right []Game) Game {
	return s.game(s.fromOptions(mapped(left, s.value), mapped(right, s.value)))
}

func (s *Store) fromOptions(left, right []value) value {
	return s.canonical(slices.Clone(left), mapped(right, value.neg))
}

// Options returns the options of g's canonical form, in the order in which they are printed.
func (s *Store) Options(g Game) (left, right []Game) {
	sorter := sorter{Store: s}
	l, r := sorter.options(sorter.node(s.value(g)))
	game := func(option ref) Game { return s.game(sorter.at(option).value) }
	return mapped(l, game), mapped(r, game)
}

// Add returns g + h.
func (s *Store) Add(g, h Game) Game {
	if g == 0 { // as at the start of each total
		return h
	}
	return s.game(s.add(s.value(g), s.value(h)))
}

// Sub returns g − h.
func (s *Store) Sub(g, h Game) Game { return s.Add(g, s.Neg(h)) }

// Neg returns −g. It never fails.
func (s *Store) Neg(g Game) Game {
	if s.value(g) == s.value(g^1) {
		return g
	}
	return g ^ 1
}

// Stops returns the number that play reaches when Left starts, and when Right does.
func (s *Store) Stops(g Game) (left, right Dyadic) {
	v := s.value(g)
	return s.dyadic(v.left), s.dyadic(v.right)
}

// AsNumber returns the number that g is, if it is one.
func (s *Store) AsNumber(g Game) (Dyadic, bool) {
	if v := s.value(g); v.isNumber() {
		return s.dyadic(v.left), true
	}
	return Dyadic{}, false
}

// AsInteger returns the integer that g is, if it is one.
func (s *Store) AsInteger(g Game) (int64, bool) { return s.asInteger(s.value(g)) }

func (s *Store) asInteger(v value) (int64, bool) {
	if v.isNumber() && s.exponent(v.left) == 0 {
		return s.dyadic(v.left).numerator, true
	}
	return 0, false
}

// AsNimber returns n if g is ∗n. Zero is ∗0.
func (s *Store) AsNimber(g Game) (int, bool) {
	if v := s.value(g); s.isNimber(v) {
		return s.name(v.form).nim, true
	}
	return 0, false
}

func (s *Store) isNimber(v value) bool { return v.left == 0 && v.form&asymmetric == 0 && s.isNamed(v) }

// IsInfinitesimal reports whether both stops of g are 0.
func (s *Store) IsInfinitesimal(g Game) bool {
	v := s.value(g)
	return v.left == 0 && v.right == 0
}

// Birthday returns the day on which g is born: the depth of its canonical form.
func (s *Store) Birthday(g Game) int64 {
	return recursive(s, func(birthday func(value) Dyadic, v value) (day Dyadic) {
		if s.isNamed(v) {
			return s.namedBirthday(v)
		}
		for _, option := range append(s.lefts(v), s.rights(v)...) {
			if earlier := birthday(option); earlier.Cmp(day) > 0 {
				day = earlier
			}
		}
		return day.Add(Int(1))
	})(s.value(g)).numerator
}

func (s *Store) namedBirthday(v value) Dyadic {
	return numberBirthday(s.dyadic(v.left)).Add(Int(s.name(v.form).birthday()))
}

func numberBirthday(x Dyadic) Dyadic {
	if x.Sign() < 0 {
		x = x.Neg()
	}
	if x.isInteger() {
		return x
	}
	return Int(x.Floor() + 1 + int64(x.exponent))
}

// birthday counts a day for each up, down to a nimber. The way to 0 leads through ↑∗, of day 2.
func (n name) birthday() int64 {
	ups := int64(max(n.ups, -n.ups))
	if ups == 0 {
		return int64(n.nim)
	}
	return ups + max(int64(n.nim)^ups&1, 1)
}
