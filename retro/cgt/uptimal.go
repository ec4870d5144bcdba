package cgt

import (
	"cmp"
	"slices"
)

// An uptimal is a number, plus an infinitesimal that has a short name, plus a nimber. The
// infinitesimal is one of these, or a negative:
//
//	n·↑                     a multiple of up, with order 1
//	↑[n] = {↑[n−1] | ∗}     the sum of the first n powers of up
//	↑<n> = ↑[n] − ↑[n−1]    a power of up
type uptimal struct {
	number num
	name        // ups is 1 or −1 where the order is more than 1
	order  int  // n, or 0 if there are no ups
	power  bool // ↑<n>, not ↑[n]
}

// asUptimal reads the short name off a canonical form.
func (s *Store) asUptimal(v value) (u uptimal, ok bool) {
	if !v.numberish() {
		return u, false
	}
	if s.isNamed(v) {
		n := s.name(v.form)
		return uptimal{number: v.left, name: n, order: min(n.ups*n.ups, 1)}, true
	}
	for _, sign := range [...]int{1, -1} {
		if order, nim := s.asPowerSum(v.form); order > 0 {
			return uptimal{v.left, name{sign, nim}, order, false}, true
		}
		if order, nim := s.asPower(v.form); order > 0 {
			return uptimal{v.left, name{sign, nim}, order, true}, true
		}
		v.form = v.form.neg()
	}
	return u, false
}

// asPowerSum returns n and m if a form is ↑[n] + ∗m, and otherwise a zero order. That form is
// {↑[n−1]∗m | ∗m∗}, in which Left also has 0 if m is 1.
func (s *Store) asPowerSum(f form) (order, nim int) {
	if s.header(f).named {
		if n := s.name(f); n.ups == 1 {
			return 1, n.nim
		}
		return 0, 0
	}
	mine, theirs := s.list(f), s.list(f.neg())
	if len(theirs) != 1 || !s.isNimber(theirs[0]) {
		return 0, 0
	}
	nim = s.name(theirs[0].form).nim ^ 1
	if nim == 1 {
		if mine[0] != (value{}) { // 0 would sort first
			return 0, 0
		}
		mine = mine[1:]
	}
	return s.nextOrder(mine, nim), nim
}

// asPower is asPowerSum for ↑<n> + ∗m, which is {0, ∗, …, ∗m | ↓[n−1]∗m∗}.
func (s *Store) asPower(f form) (order, nim int) {
	mine := s.list(f)
	if !s.areFirstNimbers(mine) {
		return 0, 0
	}
	nim = len(mine) - 1
	return s.nextOrder(s.list(f.neg()), nim^1), nim
}

// nextOrder returns n + 1 if a list holds just ↑[n] + ∗nim, and otherwise 0.
func (s *Store) nextOrder(list []value, nim int) int {
	if len(list) == 1 && list[0].left == 0 && list[0].right == 0 {
		if order, has := s.asPowerSum(list[0].form); order > 0 && has == nim {
			return order + 1
		}
	}
	return 0
}

// coefficients returns how many of each power of up there are.
func (u uptimal) coefficients() []int {
	c := make([]int, u.order)
	for i := range c {
		if !u.power || i == u.order-1 {
			c[i] = u.ups
		}
	}
	return c
}

// A sorter puts options in an order that depends only on their values: numbers, nimbers, other
// uptimals, then the rest by their own options.
type sorter struct {
	*Store
	sorted map[value][2][]value
}

func (o *sorter) options(v value) (left, right []value) {
	if both, ok := o.sorted[v]; ok {
		return both[0], both[1]
	}
	left, right = o.lefts(v), o.rights(v)
	if len(left) > 1 || len(right) > 1 {
		slices.SortFunc(left, o.order)
		slices.SortFunc(right, o.order)
		if o.sorted == nil {
			o.sorted = map[value][2][]value{}
		}
		o.sorted[v] = [2][]value{left, right}
	}
	return left, right
}

func (o *sorter) order(a, b value) int {
	if a == b {
		return 0
	}
	ua, rankA := o.rank(a)
	ub, rankB := o.rank(b)
	switch {
	case rankA != rankB:
		return cmp.Compare(rankA, rankB)
	case rankA != unnamedRank:
		return cmp.Or(o.dyadic(ua.number).Cmp(o.dyadic(ub.number)),
			slices.Compare(ua.coefficients(), ub.coefficients()), cmp.Compare(ua.nim, ub.nim))
	}
	leftA, rightA := o.options(a)
	leftB, rightB := o.options(b)
	if order := slices.CompareFunc(leftA, leftB, o.order); order != 0 {
		return order
	}
	return slices.CompareFunc(rightA, rightB, o.order)
}

const (
	numberRank = iota
	nimberRank
	uptimalRank
	unnamedRank
)

func (o *sorter) rank(v value) (uptimal, int) {
	u, ok := o.asUptimal(v)
	switch {
	case !ok:
		return u, unnamedRank
	case v.isNumber():
		return u, numberRank
	case o.isNimber(v):
		return u, nimberRank
	}
	return u, uptimalRank
}
