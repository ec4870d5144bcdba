package cgt

import (
	"cmp"
	"slices"
)

// A sorter puts options in an order that depends only on their values: numbers, nimbers, other
// uptimals, then the rest by their own options.
type sorter struct {
	*Store
	nodes    map[uint64]*node
	links    int               // the options in all nodes
	uptimals map[form]*uptimal // nil for a form that is not one
}

// A node is a value, with what has been worked out about it so far.
type node struct {
	value
	rank     uint8
	lefts    uint16  // how many of the options are Left's
	options  []*node // Left's in order, then Right's; nil until they are needed
	birthday int64   // 0 until it is needed
	printed  [styles]printed
}

const (
	numberRank = iota
	nimberRank
	uptimalRank
	unnamedRank
)

// node returns the one node that a sorter has for a value.
func (o *sorter) node(v value) *node {
	key := pair(v.form, v.left)
	n := o.nodes[key]
	if n == nil {
		if o.nodes == nil {
			o.nodes = map[uint64]*node{}
		}
		n = &node{value: v, rank: o.rank(v)}
		o.nodes[key] = n
	}
	return n
}

func (o *sorter) rank(v value) uint8 {
	if v.isNumber() {
		return numberRank
	}
	if _, ok := o.asUptimal(v); !ok {
		return unnamedRank
	}
	if o.isNimber(v) {
		return nimberRank
	}
	return uptimalRank
}

// options returns each player's options in order.
func (o *sorter) options(n *node) (left, right []*node) {
	if n.options == nil {
		o.link(n)
	}
	return n.options[:n.lefts], n.options[n.lefts:]
}

func (o *sorter) link(n *node) {
	if n.isNumber() {
		left := o.lefts(n.value)
		n.options, n.lefts = mapped(append(left, o.rights(n.value)...), o.node), uint16(len(left))
		return
	}
	mine, theirs := o.list(n.form), o.list(n.form.neg())
	options := make([]*node, 0, len(mine)+len(theirs))
	for _, option := range mine {
		options = append(options, o.node(o.shift(option, n.right)))
	}
	for _, option := range theirs {
		options = append(options, o.node(o.shift(option.neg(), n.left)))
	}
	slices.SortFunc(options[:len(mine)], o.compare)
	slices.SortFunc(options[len(mine):], o.compare)
	n.options, n.lefts = options, uint16(len(mine))
	o.links += len(options)
}

func (o *sorter) order(a, b value) int { return o.compare(o.node(a), o.node(b)) }

func (o *sorter) compare(a, b *node) int {
	switch {
	case a == b:
		return 0
	case a.rank != b.rank:
		return cmp.Compare(a.rank, b.rank)
	case a.rank != unnamedRank && a.left != b.left:
		return o.dyadic(a.left).Cmp(o.dyadic(b.left))
	case a.rank != unnamedRank:
		ua, _ := o.asUptimal(a.value)
		ub, _ := o.asUptimal(b.value)
		return cmp.Or(slices.Compare(ua.ups, ub.ups), cmp.Compare(ua.nim, ub.nim))
	}
	leftA, rightA := o.options(a)
	leftB, rightB := o.options(b)
	if order := slices.CompareFunc(leftA, leftB, o.compare); order != 0 {
		return order
	}
	return slices.CompareFunc(rightA, rightB, o.compare)
}
