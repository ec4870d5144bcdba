package cgt

import (
	"math/bits"
	"sync"
)

// A num is a dyadic number in 32 bits. A small one is in fixed point. Any other is a code in the
// store's list of large numbers, far enough out that no sum with it looks small. Each number has
// one num, so == compares values.
type num int32

const (
	fractionBits     = 16
	smallLimit   num = 1 << 28 // small nums lie strictly between this and its negative
	firstLarge   num = 1 << 29
	largeBytes       = 128 // what a large number and its negative cost, with their map entries
)

// largeNumbers lists the numbers that are not small, each next to its negative.
type largeNumbers struct {
	sync.RWMutex
	list  []Dyadic
	codes map[Dyadic]num
}

func (a num) neg() num {
	if a < smallLimit {
		return -a
	}
	return a ^ 1
}

func (s *Store) plus(a, b num) num {
	if uint32(a+b+smallLimit-1) < uint32(2*smallLimit-1) {
		return a + b
	}
	return s.plusLarge(a, b)
}

func (s *Store) less(a, b num) bool {
	if max(a, b) < smallLimit {
		return a < b
	}
	return s.lessLarge(a, b)
}

func (s *Store) plusLarge(a, b num) num  { return s.num(s.dyadic(a).Add(s.dyadic(b))) }
func (s *Store) lessLarge(a, b num) bool { return s.dyadic(a).Cmp(s.dyadic(b)) < 0 }

// exponent returns the logarithm of a number's denominator.
func (s *Store) exponent(a num) int {
	if a < smallLimit {
		return max(fractionBits-bits.TrailingZeros32(uint32(a)), 0)
	}
	return int(s.dyadic(a).exponent)
}

func (s *Store) dyadic(a num) Dyadic {
	if a < smallLimit {
		return NewDyadic(int64(a), fractionBits)
	}
	s.large.RLock()
	defer s.large.RUnlock()
	return s.large.list[a-firstLarge]
}

func (s *Store) num(d Dyadic) num {
	if size := max(d.numerator, -d.numerator); d.exponent <= fractionBits && size < int64(smallLimit>>fractionBits)<<d.exponent {
		return num(d.numerator << (fractionBits - d.exponent))
	}
	s.large.Lock()
	defer s.large.Unlock()
	code, ok := s.large.codes[d]
	if !ok {
		if len(s.large.list) >= int(firstLarge) {
			panic(exceeded(ErrMemory, "a store holds at most 2^29 large numbers"))
		}
		s.budget.take(largeBytes)
		code = firstLarge + num(len(s.large.list))
		s.large.list = append(s.large.list, d, d.Neg())
		s.large.codes[d], s.large.codes[d.Neg()] = code, code^1
	}
	return code
}

// A bound is one end of an interval of numbers. The zero bound is missing: the interval goes on.
type bound struct {
	at        num
	set, open bool
}

// simplest returns the simplest number x with x above low and −x above high. There must be one.
func (s *Store) simplest(low, high bound) num {
	switch {
	case low.set && (s.less(0, low.at) || low.at == 0 && low.open):
		return s.simplestPositive(low, high)
	case high.set && (s.less(0, high.at) || high.at == 0 && high.open):
		return s.simplestPositive(high, low).neg()
	}
	return 0
}

// simplestPositive tries the least multiple of 1, 1/2, 1/4 and so on that is above low.
func (s *Store) simplestPositive(low, high bound) num {
	from, to := s.dyadic(low.at), s.dyadic(high.at).Neg()
	for exponent := uint(0); ; exponent++ {
		x := from
		if excess := int(from.exponent) - int(exponent); excess > 0 {
			x = NewDyadic(from.numerator>>excess+1, exponent)
		} else if low.open {
			x = from.Add(NewDyadic(1, exponent))
		}
		if order := x.Cmp(to); !high.set || order < 0 || order == 0 && !high.open {
			return s.num(x)
		}
	}
}
