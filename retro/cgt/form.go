package cgt

import (
	"cmp"
	"slices"
)

// Translating a game by a number, or negating it, does not change the structure of its canonical
// form. So a store keeps one form for all of these, and a value says which of them is meant.
//
// A form of G is a header and two lists: Left's options in G, less the right stop of G, and Left's
// options in −G, less the right stop of −G. Negation swaps the lists, and whatever is written for
// Left serves for Right. The form of a number is empty.

// A value is a form with its stops, which decide most comparisons without a look at the form.
type value struct {
	form        form
	left, right num
}

// A form is the place of a header in the arena, above four flags. Numbers have the zero form.
type form uint32

const (
	swapped    form = 1 << iota // the game's own list is the second
	asymmetric                  // the two lists differ
	overLeft                    // the game is not ≤ its left stop
	underRight                  // the game is not ≥ its right stop
	flagBits   = iota
)

func formAt(at uint32) form { return form(at << (flagBits - 1)) }
func (f form) at() uint32   { return uint32(f>>flagBits) << 1 }

// identity is the form without the flags that follow from the rest.
func (f form) identity() uint64 { return uint64(f>>flagBits<<1 | f&swapped) }

const identityBits = 32 - flagBits + 1

func (f form) neg() form {
	const changes = 0x1100DDCCDDCC1100 // by the flags: swapped if asymmetric; overLeft with underRight
	return f ^ form(uint64(changes)>>(f%16*4)%16)
}

func number(x num) value       { return value{0, x, x} }
func (v value) isNumber() bool { return v.form == 0 }
func (v value) neg() value     { return value{v.form.neg(), v.right.neg(), v.left.neg()} }

// numberish reports whether the value is a number plus an infinitesimal.
func (v value) numberish() bool { return v.left == v.right }

func (s *Store) shift(v value, by num) value {
	return value{v.form, s.plus(v.left, by), s.plus(v.right, by)}
}

// bits tells values apart, and orders them in a way that is fixed within one store and means nothing.
func (v value) bits() uint64 { return pair(v.form, v.left) }

func (v value) compareBits(w value) int { return cmp.Compare(v.bits(), w.bits()) }

func (v value) hash(seed uint64) uint64 {
	return mix(seed^uint64(uint32(v.right)), v.bits())
}

// A header describes the lists that follow it.
type header struct {
	first, second int // their lengths
	named         bool
	ups, nim      int // of a named form: see named.go
	depth, finest int // of any other: the longest play, and the largest exponent of a denominator
}

const maxOptions = chunkCells/2 - 1

func (h header) cell() value {
	if h.named {
		return value{form(h.first | h.second<<16), num(h.ups), num(h.nim)}
	}
	return value{form(h.first | h.second<<16), num(-h.depth), num(h.finest)}
}

func (s *Store) header(f form) header {
	cell := s.forms.cell(f.at())
	h := header{first: int(cell.form & 0xFFFF), second: int(cell.form >> 16), named: cell.left >= 0}
	if h.named {
		h.ups, h.nim = int(cell.left), int(cell.right)
	} else {
		h.depth, h.finest = int(-cell.left), int(cell.right)
	}
	return h
}

// list returns Left's options in a form, less its right stop. It must not be changed.
func (s *Store) list(f form) []value {
	cells := s.forms.from(f.at())
	first, second := cells[0].form&0xFFFF, cells[0].form>>16
	if first == 0 {
		return s.namedList(s.name(f))
	}
	ifSwapped := -(f & swapped) // all ones or none, which is faster than a branch
	return cells[1+first&ifSwapped : 1+first+second&ifSwapped]
}

// lefts returns Left's options in a value's canonical form, a number's included.
func (s *Store) lefts(v value) []value {
	if v.isNumber() {
		x := s.dyadic(v.left)
		if x.isInteger() && x.Sign() <= 0 {
			return nil
		}
		return []value{number(s.num(x.Sub(x.unit())))}
	}
	return mapped(s.list(v.form), func(option value) value { return s.shift(option, v.right) })
}

func (s *Store) rights(v value) []value { return mapped(s.lefts(v.neg()), value.neg) }

func mapped[A, B any](list []A, f func(A) B) []B {
	results := make([]B, len(list))
	for i, a := range list {
		results[i] = f(a)
	}
	return results
}

// intern returns the form, without flags for its stops, that has two lists in canonical form. It
// sorts the lists.
func (s *Store) intern(first, second []value) form {
	slices.SortFunc(first, value.compareBits)
	slices.SortFunc(second, value.compareBits)
	var flags form
	if order := slices.CompareFunc(first, second, value.compareBits); order > 0 {
		first, second, flags = second, first, asymmetric|swapped
	} else if order < 0 {
		flags = asymmetric
	}
	hash := uint64(len(first))
	for _, list := range [...][]value{first, second} {
		for _, option := range list {
			hash = option.hash(hash)
		}
	}
	shard := s.formIndex.shard(hash)
	matches := func(at uint32) bool {
		cells := s.forms.from(at)
		return cells[0].form == form(len(first)|len(second)<<16) &&
			slices.Equal(cells[1:][:len(first)], first) && slices.Equal(cells[1+len(first):][:len(second)], second)
	}
	at := shard.find(hash, matches)
	if at == 0 {
		h := s.describe(first, second)
		at = shard.insert(hash, &s.budget, matches, func() uint32 { return s.write(h, first, second) })
	}
	return formAt(at) | flags
}

func (s *Store) describe(first, second []value) header {
	h := header{first: len(first), second: len(second)}
	for _, list := range [...][]value{first, second} {
		for _, option := range list {
			below := s.header(option.form)
			h.depth = max(h.depth, below.depth+1)
			h.finest = max(h.finest, below.finest, s.exponent(option.left), s.exponent(option.right))
		}
	}
	if h.depth > maxDepth || max(h.first, h.second) > maxOptions {
		panic(exceeded(ErrOverflow, "a canonical form is over %d moves deep or has over %d options for a player", maxDepth, maxOptions))
	}
	return h
}

func (s *Store) write(h header, first, second []value) uint32 {
	at := s.forms.reserve(1+len(first)+len(second), &s.budget)
	cells := s.forms.from(at)
	cells[0] = h.cell()
	copy(cells[1:], first)
	copy(cells[1+len(first):], second)
	return at
}
