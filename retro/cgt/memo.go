package cgt

import (
	"math/bits"
	"sync"
	"sync/atomic"
)

// A memo remembers recent results, each in one slot that a later result may take. It needs no
// locks, and grows with use up to a bound. What it returns is always a record that was put whole.
type memo struct {
	slots    atomic.Pointer[[]memoSlot]
	maxSlots int
	_        [48]byte // keeps the counter off the cache line that every reader needs
	demand   atomic.Int64
	growing  sync.Mutex
}

// A record is 160 bits of question and answer. No question has a zero key.
type record struct {
	key, wide uint64
	narrow    uint32
}

// A memoSlot is a record under a sequence lock: the upper half of head is odd during a write.
type memoSlot struct{ head, key, wide atomic.Uint64 }

const (
	memoSlotBytes = 24
	firstSlots    = 1 << 10
	cachedSlots   = 1 << 14 // up to here, any record is worth more room
	putSample     = 64      // one put in this many is counted
)

func (m *memo) init(maxBytes int64, b *budget) {
	m.maxSlots = int(maxBytes / memoSlotBytes)
	b.take(firstSlots * memoSlotBytes)
	slots := make([]memoSlot, firstSlots)
	m.slots.Store(&slots)
}

// get returns the record in a hash's slot. The caller checks that it is the one asked for.
func (m *memo) get(hash uint64) record {
	slots := *m.slots.Load()
	slot := &slots[hash&uint64(len(slots)-1)]
	head := slot.head.Load()
	r := record{slot.key.Load(), slot.wide.Load(), uint32(head)}
	if head>>32&1 != 0 || slot.head.Load() != head {
		return record{}
	}
	return r
}

// put keeps a record. The memo grows once costly records outnumber the others by its size.
func (m *memo) put(hash uint64, r record, costly bool, b *budget) {
	slots := *m.slots.Load()
	slot := &slots[hash&uint64(len(slots)-1)]
	version := slot.head.Load()
	if version>>32&1 != 0 || !slot.head.CompareAndSwap(version, version+1<<32) {
		return
	}
	slot.key.Store(r.key)
	slot.wide.Store(r.wide)
	slot.head.Store((version>>32+2)<<32 | uint64(r.narrow))
	switch {
	case 4*len(slots) > m.maxSlots || (hash>>32+version>>33)%putSample != 0:
	case costly || len(slots) < cachedSlots:
		if m.demand.Add(putSample) > int64(len(slots)) {
			m.grow(b)
		}
	case m.demand.Load() > 0:
		m.demand.Add(-putSample)
	}
}

// grow makes the memo four times as large and empty, if the budget allows.
func (m *memo) grow(b *budget) {
	if !m.growing.TryLock() {
		return
	}
	defer m.growing.Unlock()
	size := len(*m.slots.Load())
	if m.demand.Swap(0) > int64(size) && 4*size <= m.maxSlots && b.tryTake(3*int64(size)*memoSlotBytes) {
		slots := touched[memoSlot](4 * size)
		m.slots.Store(&slots)
	}
}

// mix hashes two words.
func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9E3779B97F4A7C15, b^0xD6E8FEB86659FD93)
	return high ^ low
}

func pair[A, B ~uint32 | ~int32](a A, b B) uint64 { return uint64(uint32(a))<<32 | uint64(uint32(b)) }

// followerBytes is about the most that a walk keeps for each follower.
const followerBytes = 256

// recursive returns f with its results remembered, for one walk over the followers of a game.
func recursive[T any](s *Store, f func(self func(value) T, v value) T) func(value) T {
	known := map[value]T{}
	var self func(value) T
	self = func(v value) T {
		result, ok := known[v]
		if !ok {
			if int64(len(known))*followerBytes > s.budget.limit {
				panic(exceeded(ErrMemory, "the game has too many followers"))
			}
			s.poll()
			result = f(self, v)
			known[v] = result
		}
		return result
	}
	return self
}
