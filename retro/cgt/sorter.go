package cgt

import (
	"cmp"
	"slices"
)

// A sorter puts options in an order that depends only on their values: numbers, nimbers, other
// uptimals, then the rest by their own options.
type sorter struct {
	*Store
	sorted   map[value][2][]value
	uptimals map[form]*uptimal // nil for a form that is not one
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
			slices.Compare(ua.ups, ub.ups), cmp.Compare(ua.nim, ub.nim))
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
