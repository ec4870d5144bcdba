package cgt

import (
	"fmt"
	"sync"
	"sync/atomic"
	"unsafe"

	"negative/internal/usertext"
)

// A budget counts the bytes that a store holds.
type budget struct {
	limit int64
	used  atomic.Int64
}

func (b *budget) tryTake(bytes int64) bool {
	if b.used.Add(bytes) > b.limit {
		b.used.Add(-bytes)
		return false
	}
	return true
}

func (b *budget) take(bytes int64) {
	if !b.tryTake(bytes) {
		panic(&LimitError{fmt.Errorf("%w of %s", ErrMemory, usertext.Bytes(float64(b.limit)))})
	}
}

// touched returns zeros for a hash table. New memory that is read before it is written faults twice,
// and the second fault interrupts every core.
func touched[T any](n int) []T {
	slots := make([]T, n)
	clear(slots)
	return slots
}

const (
	chunkCells = 1 << 15
	arenaCells = 1 << 29
	cellBytes  = int64(unsafe.Sizeof(value{}))
)

// An arena is a list of cells that only grows and never moves, so it is read without locks. Runs
// start on even cells. The first two cells stay zero.
type arena struct {
	chunks [arenaCells / chunkCells]*[chunkCells]value
	mu     sync.Mutex
	end    uint32
}

func (a *arena) cell(at uint32) *value {
	return &a.chunks[at/chunkCells%(arenaCells/chunkCells)][at%chunkCells]
}

// from returns the cells from one place to the end of its chunk.
func (a *arena) from(at uint32) []value {
	return a.chunks[at/chunkCells%(arenaCells/chunkCells)][at%chunkCells:]
}

// reserve returns the place of n new cells in one chunk.
func (a *arena) reserve(n int, b *budget) uint32 {
	a.mu.Lock()
	defer a.mu.Unlock()
	at, size := a.end, uint32(n+n&1)
	if rest := -at % chunkCells; size > rest {
		if at += rest; at == arenaCells {
			panic(exceeded(ErrMemory, "a store holds at most 2^29 options"))
		}
		b.take(chunkCells * cellBytes)
		a.chunks[at/chunkCells] = new([chunkCells]value)
	}
	a.end = at + size
	return at
}

// An index finds runs of an arena by their hashes. Finding takes no lock.
type index [64]shard

// A shard is a table with linear probing. A slot holds half a hash above a place, or zero.
type shard struct {
	slots atomic.Pointer[[]atomic.Uint64]
	mu    sync.Mutex
	used  int
	_     [40]byte // a cache line each
}

func (x *index) shard(hash uint64) *shard { return &x[hash%uint64(len(x))] }

// find returns the place with this hash that matches, or 0.
func (h *shard) find(hash uint64, matches func(at uint32) bool) uint32 {
	table := h.slots.Load()
	if table == nil {
		return 0
	}
	slots := *table
	for i := hash >> 32; ; i++ {
		slot := slots[i&uint64(len(slots)-1)].Load()
		if slot == 0 || slot>>32 == hash>>32 && matches(uint32(slot)) {
			return uint32(slot)
		}
	}
}

// insert is find, but calls create if nothing matches. A panic leaves the shard as it was.
func (h *shard) insert(hash uint64, b *budget, matches func(at uint32) bool, create func() uint32) uint32 {
	h.mu.Lock()
	defer h.mu.Unlock()
	if at := h.find(hash, matches); at != 0 {
		return at
	}
	slots := h.withRoom(b)
	at := create()
	place(slots, hash>>32<<32|uint64(at))
	h.used++
	return at
}

func (h *shard) withRoom(b *budget) []atomic.Uint64 {
	var old []atomic.Uint64
	if table := h.slots.Load(); table != nil {
		old = *table
	}
	if 4*h.used < 3*len(old) {
		return old
	}
	size := max(2*len(old), 16)
	b.take(8 * int64(size-len(old)))
	slots := touched[atomic.Uint64](size)
	for i := range old {
		if slot := old[i].Load(); slot != 0 {
			place(slots, slot)
		}
	}
	h.slots.Store(&slots)
	return slots
}

func place(slots []atomic.Uint64, slot uint64) {
	i, mask := slot>>32, uint64(len(slots)-1)
	for slots[i&mask].Load() != 0 {
		i++
	}
	slots[i&mask].Store(slot)
}
