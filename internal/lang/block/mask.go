package block

import (
	"iter"
	"math/bits"
)

// A block is the 2^lowBits consecutive cases whose numbers differ only in their low bits.
const (
	lowBits = 12
	words   = 1 << lowBits / 64

	// Size is the number of cases in a block.
	Size = 1 << lowBits
)

// A Mask is a set of the cases of a block. Nil is the empty set. A mask is not changed once it is made.
type Mask = *[words]uint64

var (
	full = fill(func(uint64) bool { return true })

	// lowMasks[i][v] holds the cases whose bit i is v.
	lowMasks = func() (masks [lowBits][2]Mask) {
		for i := range masks {
			for v := range uint64(2) {
				masks[i][v] = fill(func(at uint64) bool { return at>>i&1 == v })
			}
		}
		return masks
	}()
)

func fill(has func(at uint64) bool) (m Mask) {
	for at := range uint64(Size) {
		if has(at) {
			Add(&m, at)
		}
	}
	return m
}

// Count returns the number of cases in a mask.
func Count(m Mask) (count int64) {
	if m != nil {
		for _, word := range m {
			count += int64(bits.OnesCount64(word))
		}
	}
	return count
}

// Each yields the cases in a mask, in order, by their places in the block.
func Each(m Mask) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for w := 0; m != nil && w < words; w++ {
			for word := m[w]; word != 0; word &= word - 1 {
				if !yield(uint64(w*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// Add puts a case into a mask that is still being made.
func Add(m *Mask, at uint64) {
	if *m == nil {
		*m = new([words]uint64)
	}
	(*m)[at/64] |= 1 << (at % 64)
}

// include adds the cases of a mask to one that is still being made.
func include(m, more Mask) {
	for w := 0; more != nil && w < words; w += 4 {
		m[w], m[w+1], m[w+2], m[w+3] = m[w]|more[w], m[w+1]|more[w+1], m[w+2]|more[w+2], m[w+3]|more[w+3]
	}
}

// Both returns the cases that are in two masks, neither of which is nil.
func Both(p, q Mask) (both [words]uint64) {
	for w := range both {
		both[w] = p[w] & q[w]
	}
	return both
}

// Without returns the cases of one mask that are not in another.
func Without(p, q Mask) Mask { return new(arena).andNot(p, q) }

// Meet reports whether two masks have a case in common.
func Meet(p, q Mask) bool {
	for w := 0; p != nil && q != nil && w < words; w++ {
		if p[w]&q[w] != 0 {
			return true
		}
	}
	return false
}

// Within reports whether each case of one mask is in another.
func Within(p, q Mask) bool {
	if q == nil {
		return Count(p) == 0
	}
	for w := 0; p != nil && q != full && w < words; w++ {
		if p[w]&^q[w] != 0 {
			return false
		}
	}
	return true
}

// An arena lends masks, which last until it is rewound past them. Its operations cost nothing when
// an operand is empty or full, as anything is that depends only on a block's high bits.
type arena struct {
	masks []Mask
	used  int
}

// take returns a mask that holds anything.
func (a *arena) take() Mask {
	if a.used == len(a.masks) {
		a.masks = append(a.masks, new([words]uint64))
	}
	a.used++
	return a.masks[a.used-1]
}

func (a *arena) zero() Mask {
	m := a.take()
	*m = [words]uint64{}
	return m
}

// rewind gives back all that was lent since the arena had lent some number, but for one mask.
func (a *arena) rewind(used int, keep Mask) Mask {
	for i := a.used - 1; i >= used && keep != nil; i-- {
		if a.masks[i] == keep {
			a.masks[i], a.masks[used] = a.masks[used], keep
			used++
			break
		}
	}
	a.used = used
	return keep
}

// unlessEmpty returns the mask that was taken last, given the union of its words.
func (a *arena) unlessEmpty(union uint64) Mask {
	if union == 0 {
		a.used--
		return nil
	}
	return a.masks[a.used-1]
}

// between returns the cases from one place up to another.
func (a *arena) between(from, to uint64) Mask {
	if from == 0 && to == Size {
		return full
	}
	m := a.zero()
	for w := from / 64; w*64 < to; w++ {
		m[w] = (1<<(to-w*64) - 1) &^ (1<<(max(from, w*64)-w*64) - 1)
	}
	return m
}

func (a *arena) and(p, q Mask) Mask {
	switch {
	case p == nil || q == full || p == q:
		return p
	case q == nil || p == full:
		return q
	}
	m, union := a.take(), uint64(0)
	for w := 0; w < words; w += 4 {
		m0, m1, m2, m3 := p[w]&q[w], p[w+1]&q[w+1], p[w+2]&q[w+2], p[w+3]&q[w+3]
		m[w], m[w+1], m[w+2], m[w+3], union = m0, m1, m2, m3, union|m0|m1|m2|m3
	}
	return a.unlessEmpty(union)
}

func (a *arena) andNot(p, q Mask) Mask {
	switch {
	case p == nil || q == nil:
		return p
	case q == full || p == q:
		return nil
	}
	m, union := a.take(), uint64(0)
	for w := 0; w < words; w += 4 {
		m0, m1, m2, m3 := p[w]&^q[w], p[w+1]&^q[w+1], p[w+2]&^q[w+2], p[w+3]&^q[w+3]
		m[w], m[w+1], m[w+2], m[w+3], union = m0, m1, m2, m3, union|m0|m1|m2|m3
	}
	return a.unlessEmpty(union)
}

func (a *arena) or(p, q Mask) Mask {
	switch {
	case p == full || q == nil || p == q:
		return p
	case q == full || p == nil:
		return q
	}
	m := a.take()
	for w := 0; w < words; w += 4 {
		m[w], m[w+1], m[w+2], m[w+3] = p[w]|q[w], p[w+1]|q[w+1], p[w+2]|q[w+2], p[w+3]|q[w+3]
	}
	return m
}

func (a *arena) xor(p, q Mask) Mask {
	switch {
	case p == q:
		return nil
	case q == nil:
		return p
	case p == nil:
		return q
	}
	m := a.take()
	for w := 0; w < words; w += 4 {
		m[w], m[w+1], m[w+2], m[w+3] = p[w]^q[w], p[w+1]^q[w+1], p[w+2]^q[w+2], p[w+3]^q[w+3]
	}
	return m
}

func (a *arena) not(p Mask) Mask { return a.xor(p, full) }

// choose returns p where a mask holds, and q elsewhere.
func (a *arena) choose(where, p, q Mask) Mask {
	switch {
	case where == full || p == q:
		return p
	case where == nil:
		return q
	case q == nil:
		return a.and(where, p)
	case p == nil:
		return a.andNot(q, where)
	}
	m := a.take()
	for w := 0; w < words; w += 2 {
		m[w], m[w+1] = q[w]^(q[w]^p[w])&where[w], q[w+1]^(q[w+1]^p[w+1])&where[w+1]
	}
	return m
}
