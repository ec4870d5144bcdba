package cgt

import "unsafe"

// A table is a map that only grows, for one goroutine. A look-up in a large one waits for memory
// once, where Go's map waits two or three times. It cannot hold a zero V.
type table[V comparable] struct {
	entries []entry[V]
	used    int
}

type entry[V comparable] struct {
	key   uint64
	value V
}

// get returns the zero V for a key that was never put.
func (t *table[V]) get(key uint64) (value V) {
	if t.used == 0 {
		return value
	}
	return t.place(key).value
}

// put adds a key that is not there.
func (t *table[V]) put(key uint64, value V) {
	if t.used++; 4*t.used > 3*len(t.entries) {
		old := t.entries
		t.entries = touched[entry[V]](max(2*len(old), 16))
		for _, e := range old {
			if e.value != *new(V) {
				*t.place(e.key) = e
			}
		}
	}
	*t.place(key) = entry[V]{key, value}
}

// place returns the entry of a key, or the empty one where it would go.
func (t *table[V]) place(key uint64) *entry[V] {
	for i := mix(key, 0); ; i++ {
		if e := &t.entries[i&uint64(len(t.entries)-1)]; e.key == key || e.value == *new(V) {
			return e
		}
	}
}

func (t *table[V]) bytes() int64 { return int64(len(t.entries)) * int64(unsafe.Sizeof(entry[V]{})) }
