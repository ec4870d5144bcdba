package layers

import (
	"bytes"
	"hash/maphash"
	"unsafe"
)

// A catalogue numbers distinct keys in the order in which they are added. Unlike a map of strings,
// it has a size that is known, and no pointers for the collector to follow. It is safe for
// concurrent use while nothing is added.
type catalogue[T byte | classID] struct {
	keys  []T      // end to end
	ends  []uint32 // of each key
	slots []uint32 // a hash table of numbers plus one, at most half full
}

func (c *catalogue[T]) len() int { return len(c.ends) }

func (c *catalogue[T]) key(number int) []T {
	if number == 0 {
		return c.keys[:c.ends[0]]
	}
	return c.keys[c.ends[number-1]:c.ends[number]]
}

// seed is for hashes that find things again, and that decide no number or order.
var seed = maphash.MakeSeed()

func bytesOf[T byte | classID](key []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(key))), len(key)*int(unsafe.Sizeof(key[0])))
}

// slot returns the slot that holds a key, or the empty one in which it belongs.
func (c *catalogue[T]) slot(key []T) *uint32 {
	raw := bytesOf(key)
	for at := maphash.Bytes(seed, raw); ; at++ {
		slot := &c.slots[at&uint64(len(c.slots)-1)]
		if *slot == 0 || bytes.Equal(bytesOf(c.key(int(*slot-1))), raw) {
			return slot
		}
	}
}

// find returns the number of a key.
func (c *catalogue[T]) find(key []T) (number int, ok bool) {
	if c.slots == nil {
		return 0, false
	}
	number = int(*c.slot(key)) - 1
	return number, number >= 0
}

// add returns the number of a key, which it adds if it is new.
func (c *catalogue[T]) add(key []T) int {
	if 2*c.len() >= len(c.slots) {
		c.slots = make([]uint32, max(16, 2*len(c.slots)))
		for number := range c.len() {
			*c.slot(c.key(number)) = uint32(number + 1)
		}
	}
	slot := c.slot(key)
	if *slot == 0 {
		c.keys = append(c.keys, key...)
		c.ends = append(c.ends, uint32(len(c.keys)))
		*slot = uint32(c.len())
	}
	return int(*slot - 1)
}

// full reports whether the catalogue is so near the range of its numbers that planning must stop.
func (c *catalogue[T]) full() bool { return int64(len(c.keys)) > 3<<30 }

func (c *catalogue[T]) bytes() int { return sizeOf(c.keys) + sizeOf(c.ends) + sizeOf(c.slots) }

func sizeOf[T any](s []T) int { return cap(s) * int(unsafe.Sizeof(s[0])) }
