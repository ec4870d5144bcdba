package cgt

import (
	"math"
	"slices"
)

// A name is an infinitesimal of the form ups·↑ + ∗nim. Such a form is found by its name, and a
// large one has no lists until they are asked for.
type name struct{ ups, nim int }

// maxListed bounds the parts of a name whose lists are kept.
const maxListed = 64

func (n name) neg() name      { return name{-n.ups, n.nim} }
func (n name) size() int      { return max(n.ups, -n.ups, n.nim) }
func (n name) positive() bool { return n.ups > 1 || n.ups == 1 && n.nim != 1 }

func (n name) plus(m name) name {
	if ups := int64(n.ups) + int64(m.ups); ups != int64(int(ups)) { // where an int has 32 bits
		panic(exceeded(ErrOverflow, "a count of ups is out of range"))
	}
	return name{n.ups + m.ups, n.nim ^ m.nim}
}

// name returns the name of a form that has one.
func (s *Store) name(f form) name {
	h := s.header(f)
	if f&swapped != 0 {
		return name{-h.ups, h.nim}
	}
	return name{h.ups, h.nim}
}

// isNamed reports whether a value is a number plus a named form.
func (s *Store) isNamed(v value) bool { return v.numberish() && s.forms.cell(v.form.at()).left >= 0 }

// named returns the infinitesimal with a name.
func (s *Store) named(n name) value {
	switch {
	case n == name{}:
		return value{}
	case n.ups < -math.MaxInt32 || n.size() > math.MaxInt32 || n.nim < 0:
		panic(exceeded(ErrOverflow, "a nimber or a count of ups is out of range"))
	case n.ups < 0:
		return s.named(n.neg()).neg()
	}
	hash := mix(uint64(n.ups), uint64(n.nim))
	shard := s.formIndex.shard(hash)
	matches := func(at uint32) bool { return s.header(formAt(at)).named && s.name(formAt(at)) == n }
	at := shard.find(hash, matches)
	if at == 0 {
		var first, second []value
		if n.size() <= maxListed {
			first, second = s.namedList(n), s.namedList(n.neg())
		}
		h := header{first: len(first), second: len(second), named: true, ups: n.ups, nim: n.nim}
		at = shard.insert(hash, &s.budget, matches, func() uint32 { return s.write(h, first, second) })
	}
	f := formAt(at) | overLeft
	if n.ups > 0 {
		f |= asymmetric
	}
	if !n.positive() {
		f |= underRight
	}
	return value{form: f}
}

// namedList works out Left's options in a named form.
func (s *Store) namedList(n name) []value {
	switch {
	case n.size() > maxDepth:
		panic(exceeded(ErrOverflow, "this needs the options of a nimber or a multiple of up past %d", maxDepth))
	case n == name{1, 1}:
		return s.nimbersBelow(2)
	case n.ups > 0:
		return s.nimbersBelow(1)
	case n.ups < 0:
		return []value{s.named(name{n.ups + 1, n.nim ^ 1})}
	}
	return s.nimbersBelow(n.nim)
}

func (s *Store) nimbersBelow(n int) []value {
	s.charge(n)
	list := make([]value, n)
	for nim := range list {
		list[nim] = s.named(name{0, nim})
	}
	return list
}

// areFirstNimbers reports whether distinct values are 0, ∗, ∗2 and so on, in any order.
func (s *Store) areFirstNimbers(list []value) bool {
	for _, v := range list {
		if !s.isNimber(v) || s.name(v.form).nim >= len(list) {
			return false
		}
	}
	return true
}

// mex returns the least nimber that is missing from options which are all the number at both stops
// plus a nimber. For other options it returns 0.
func (s *Store) mex(options []value, stops value) int {
	for _, v := range options {
		if v.left != stops.right || v.form&asymmetric != 0 || !s.isNamed(v) {
			return 0
		}
	}
	present := make([]bool, len(options)+1)
	for _, v := range options {
		if nim := s.name(v.form).nim; nim < len(options) {
			present[nim] = true
		}
	}
	return slices.Index(present, false)
}

// recognise returns the name of the canonical infinitesimal with these lists, if it has one in
// which the ups are not negative.
func (s *Store) recognise(mine, theirs []value) (name, bool) {
	switch {
	case !s.areFirstNimbers(mine):
	case len(mine) == len(theirs) && s.areFirstNimbers(theirs):
		return name{0, len(mine)}, true
	case len(theirs) != 1 || theirs[0].left != 0 || !s.isNamed(theirs[0]):
	case len(mine) == 2 && theirs[0].isNumber():
		return name{1, 1}, true
	case len(mine) == 1:
		n := s.name(theirs[0].form)
		return name{1 - n.ups, n.nim ^ 1}, n.ups <= 0
	}
	return name{}, false
}
