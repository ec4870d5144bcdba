package cgt

import (
	"cmp"
	"slices"
	"unsafe"
)

// A sorter puts options in an order that depends only on their values: numbers, nimbers, other
// uptimals, then the rest by their own options.
type sorter struct {
	*Store
	refs     table[ref]
	nodes    []*[chunkNodes]node
	links    []ref             // the options of all nodes
	uptimals map[form]*uptimal // nil for a form that is not one
}

// A node is a value, with what has been worked out about it so far. It holds no pointer, so that
// the garbage collector can pass over millions of them.
type node struct {
	value
	rank          uint8
	linked        bool   // whether the next three are set
	lefts, rights uint16 // how many options each player has
	links         uint32 // where they stand in order, Left's first
	birthday      int64  // 0 until it is needed
	printed       [2]printed
}

// A ref is the number of a node, from 1.
type ref uint32

const chunkNodes = 32

const (
	numberRank = iota
	nimberRank
	uptimalRank
	unnamedRank
)

func (o *sorter) at(r ref) *node { return &o.nodes[r/chunkNodes][r%chunkNodes] }

// node returns the one node that a sorter has for a value.
func (o *sorter) node(v value) *node { return o.at(o.ref(v)) }

func (o *sorter) ref(v value) ref {
	key := v.bits()
	r := o.refs.get(key)
	if r == 0 {
		n := node{value: v, rank: o.rank(v)}
		if r = ref(o.refs.used + 1); int(r/chunkNodes) == len(o.nodes) {
			o.nodes = append(o.nodes, new([chunkNodes]node))
		}
		*o.at(r) = n
		o.refs.put(key, r)
	}
	return r
}

func (o *sorter) bytes() int64 {
	return o.refs.bytes() + int64(len(o.nodes))*chunkNodes*int64(unsafe.Sizeof(node{})) + int64(cap(o.links))*int64(unsafe.Sizeof(ref(0)))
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
func (o *sorter) options(n *node) (left, right []ref) {
	if !n.linked {
		o.link(n)
	}
	options := o.links[n.links:]
	return options[:n.lefts], options[n.lefts:][:n.rights]
}

func (o *sorter) link(n *node) {
	var buffers [2][few]ref
	left, right := buffers[0][:0], buffers[1][:0]
	if n.isNumber() {
		left, right = mapped(o.lefts(n.value), o.ref), mapped(o.rights(n.value), o.ref)
	} else {
		for _, option := range o.list(n.form) {
			left = append(left, o.ref(o.shift(option, n.right)))
		}
		for _, option := range o.list(n.form.neg()) {
			right = append(right, o.ref(o.shift(option.neg(), n.left)))
		}
	}
	slices.SortFunc(left, o.compare)
	slices.SortFunc(right, o.compare)
	n.linked, n.lefts, n.rights, n.links = true, uint16(len(left)), uint16(len(right)), uint32(len(o.links))
	o.links = append(append(o.links, left...), right...)
}

func (o *sorter) order(a, b value) int { return o.compare(o.ref(a), o.ref(b)) }

func (o *sorter) compare(first, second ref) int {
	if first == second {
		return 0
	}
	a, b := o.at(first), o.at(second)
	switch {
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
