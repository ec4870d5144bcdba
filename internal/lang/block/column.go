package block

import (
	"math/bits"
	"slices"
)

// A column holds an integer for each case of a block, a mask for each binary digit: it is base plus
// 2^i for each of the planes that holds the case. In the cases that were wanted, that is at most
// base + span; in the others it means nothing.
type column struct {
	base, span int64
	planes     []Mask
}

// widest bounds the integers in a column, so that adding two cannot overflow.
const widest = 1 << 60

func (c column) fits() bool { return -widest < c.base && c.base < widest && c.span < widest }

func (c column) plane(i int) Mask {
	if i < len(c.planes) {
		return c.planes[i]
	}
	return nil
}

// A calculator does arithmetic on columns. They last until it is reset.
type calculator struct {
	arena
	planes []Mask
}

func (c *calculator) reset() { c.used, c.planes = 0, c.planes[:0] }

// list lends an empty mask for each of some things.
func (c *calculator) list(length int) []Mask {
	from := len(c.planes)
	c.planes = slices.Grow(c.planes, length)[:from+length]
	clear(c.planes[from:])
	return c.planes[from : from+length : from+length]
}

func (c *calculator) column(base, span int64) column {
	return column{base, span, c.list(bits.Len64(uint64(span)))}
}

// indicator returns 1 in the cases of a mask, and 0 in the rest.
func (c *calculator) indicator(m Mask) column {
	if m == nil {
		return column{}
	}
	one := c.column(0, 1)
	one.planes[0] = m
	return one
}

func (c *calculator) add(a, b column) column {
	if b.span == 0 || a.span == 0 {
		if a.span == 0 {
			a, b = b, a
		}
		a.base += b.base
		return a
	}
	sum := c.column(a.base+b.base, a.span+b.span)
	var carry Mask
	for i := range sum.planes {
		odd := c.xor(a.plane(i), b.plane(i))
		sum.planes[i] = c.xor(odd, carry)
		if i+1 < len(sum.planes) {
			carry = c.choose(odd, carry, a.plane(i))
		}
	}
	return sum
}

func (c *calculator) negate(a column) column {
	span := int64(1)<<len(a.planes) - 1
	negative := c.column(-a.base-span, span)
	for i, plane := range a.planes {
		negative.planes[i] = c.not(plane)
	}
	return negative
}

// rebase returns the same integers, counted from a base that is no greater.
func (c *calculator) rebase(a column, base int64) column {
	extra := a.base - base
	if extra == 0 {
		return a
	}
	sum := c.column(base, a.span+extra)
	var carry Mask
	for i := range sum.planes {
		sum.planes[i] = c.xor(a.plane(i), carry)
		if extra>>i&1 == 1 {
			sum.planes[i], carry = c.not(sum.planes[i]), c.or(a.plane(i), carry)
		} else {
			carry = c.and(a.plane(i), carry)
		}
	}
	return sum
}

// less returns those of the wanted cases in which a < b.
func (c *calculator) less(wanted Mask, a, b column) (less Mask) {
	switch {
	case a.base+a.span < b.base:
		return wanted
	case a.base >= b.base+b.span:
		return nil
	}
	a, b = c.rebase(a, min(a.base, b.base)), c.rebase(b, min(a.base, b.base))
	for i := range max(len(a.planes), len(b.planes)) {
		less = c.choose(c.xor(a.plane(i), b.plane(i)), b.plane(i), less)
	}
	return c.and(wanted, less)
}

// equal returns those of the wanted cases in which a = b.
func (c *calculator) equal(wanted Mask, a, b column) Mask {
	if a.base+a.span < b.base || b.base+b.span < a.base {
		return nil
	}
	a, b = c.rebase(a, min(a.base, b.base)), c.rebase(b, min(a.base, b.base))
	for i := range max(len(a.planes), len(b.planes)) {
		if b.plane(i) == full {
			wanted = c.and(wanted, a.plane(i))
		} else {
			wanted = c.andNot(wanted, c.xor(a.plane(i), b.plane(i)))
		}
	}
	return wanted
}

// either returns a where a mask holds, and b elsewhere.
func (c *calculator) either(where Mask, a, b column) column {
	a, b = c.rebase(a, min(a.base, b.base)), c.rebase(b, min(a.base, b.base))
	mixed := c.column(a.base, max(a.span, b.span))
	for i := range mixed.planes {
		mixed.planes[i] = c.choose(where, a.plane(i), b.plane(i))
	}
	return mixed
}

// extreme returns the greatest of some columns, or the least, each of which counts only in the cases
// of its mask. It narrows each mask to the cases in which its column is the extreme.
func (c *calculator) extreme(greatest bool, keys []column, among []Mask) column {
	base, most := int64(widest), int64(-widest)
	for i, key := range keys {
		if among[i] != nil {
			base, most = min(base, key.base), max(most, key.base+key.span)
		}
	}
	if base > most {
		return column{}
	}
	for i := range keys {
		if among[i] != nil {
			keys[i] = c.rebase(keys[i], base)
		}
	}
	best, leading := c.column(base, most-base), c.list(len(keys))
	for digit := len(best.planes) - 1; digit >= 0; digit-- {
		var some Mask // the cases in which some column that is left has the better digit
		for i, key := range keys {
			if greatest {
				leading[i] = c.and(among[i], key.plane(digit))
			} else {
				leading[i] = c.andNot(among[i], key.plane(digit))
			}
			some = c.or(some, leading[i])
		}
		for i := range among {
			among[i] = c.choose(some, leading[i], among[i])
		}
		best.planes[digit] = some
		if !greatest {
			best.planes[digit] = c.not(some)
		}
	}
	return best
}

// split visits each tuple of integers that some columns hold in the wanted cases, with its cases.
// The mask does not outlast the visit.
func (c *calculator) split(wanted Mask, columns []column, tuple []int64, visit func(Mask)) {
	var descend func(m Mask, at, digit int, sum int64)
	descend = func(m Mask, at, digit int, sum int64) {
		switch {
		case m == nil:
		case at == len(columns):
			visit(m)
		case digit == len(columns[at].planes):
			tuple[at] = columns[at].base + sum
			descend(m, at+1, 0, 0)
		default:
			used, plane := c.used, columns[at].planes[digit]
			descend(c.andNot(m, plane), at, digit+1, sum)
			descend(c.and(m, plane), at, digit+1, sum+1<<digit)
			c.used = used
		}
	}
	descend(wanted, 0, 0, 0)
}

// pack returns the column that has the given integers in the cases of a mask, if one can hold them.
func (c *calculator) pack(m Mask, integers *[Size]int64) (packed column, ok bool) {
	least, most := int64(widest), int64(-widest)
	for at := range Each(m) {
		least, most = min(least, integers[at]), max(most, integers[at])
	}
	if m == nil || least <= -widest/2 || most >= widest/2 {
		return column{}, m == nil
	}
	packed = c.column(least, most-least)
	for i := range packed.planes {
		packed.planes[i] = c.zero()
	}
	for at := range Each(m) {
		for digits := uint64(integers[at] - least); digits != 0; digits &= digits - 1 {
			packed.planes[bits.TrailingZeros64(digits)][at/64] |= 1 << (at % 64)
		}
	}
	return packed, true
}

// fromTwosComplement returns the column whose digits are given, of integers from least ≤ 0 to most ≥ 0.
func (c *calculator) fromTwosComplement(digits *[64][words]uint64, least, most int64) column {
	a := c.column(0, most)
	if least < 0 {
		sign := int64(1) << bits.Len64(uint64(max(most, ^least)))
		a = c.column(-sign, sign+most)
	}
	for i := range a.planes {
		a.planes[i] = c.take()
		*a.planes[i] = digits[i]
	}
	if top := len(a.planes) - 1; least < 0 {
		a.planes[top] = c.not(a.planes[top])
	}
	return a
}

// keep returns a copy of a column that outlasts the calculator's masks.
func (c column) keep() column {
	c.planes = slices.Clone(c.planes)
	for i, plane := range c.planes {
		c.planes[i] = keep(plane)
	}
	return c
}

func keep(m Mask) Mask {
	if m == nil || m == full {
		return m
	}
	return new(*m)
}
