package subsets

import (
	"math"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"negative/internal/solver/kernel"
)

// A key is the whole of a position, but for its spare moves.
type key struct {
	set uint64
	tag uint32 // what is beside the board, the phase, and in the lowest bit the mover
}

const (
	besideBits = 10
	tagBits    = besideBits + 2
)

// A table keeps two bounds for each of some keys, and forgets those that took least work to find. It is safe for
// concurrent use.
type table []bucket

// A bucket fills one line of the cache. Its version is odd while it is being written, and a reader that sees the
// version change takes the key for absent.
type bucket struct {
	version atomic.Uint32
	facts   [slots]atomic.Uint32
	sets    [slots]atomic.Uint64
}

const (
	slots       = 5
	bucketBytes = int64(unsafe.Sizeof(bucket{}))
)

// The bounds of a key that is absent.
const noLow, noHigh = math.MinInt8, math.MaxInt8

// A fact packs, from its lowest bit: a tag, the two bounds in a byte each, and the logarithm of the work that
// they took. The zero fact says nothing.
type fact uint32

const lowShift, highShift, workShift = tagBits, tagBits + 8, tagBits + 16

func newFact(tag uint32, low, high int16, work uint32) fact {
	return fact(tag | uint32(low-noLow)<<lowShift | uint32(noHigh-high)<<highShift | work<<workShift)
}

func (f fact) tag() uint32  { return uint32(f) % (1 << tagBits) }
func (f fact) low() int16   { return noLow + int16(uint8(f>>lowShift)) }
func (f fact) high() int16  { return noHigh - int16(uint8(f>>highShift)) }
func (f fact) work() uint32 { return uint32(f >> workShift) }

func newTable(buckets int64) table {
	t := make(table, buckets)
	kernel.AskForHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&t[0])), buckets*bucketBytes))
	return t
}

func (k key) hash() uint64 {
	h := (k.set + uint64(k.tag>>1)*0x94d049bb133111eb) * 0x9e3779b97f4a7c15
	return (h ^ h>>32) * 0xbf58476d1ce4e5b9
}

func (t table) bucket(k key) *bucket {
	i, _ := bits.Mul64(k.hash(), uint64(len(t)))
	return &t[i]
}

func (t table) prefetch(k key) { kernel.Prefetch(unsafe.Pointer(t.bucket(k))) }

func (t table) find(k key) (low, high int16) {
	b := t.bucket(k)
	version := b.version.Load()
	for i := range slots {
		if b.sets[i].Load() != k.set {
			continue
		}
		if f := fact(b.facts[i].Load()); f.tag() == k.tag && b.version.Load() == version&^1 {
			return f.low(), f.high()
		}
	}
	return noLow, noHigh
}

// narrow tightens the bounds of a key, which took some positions to find.
func (t table) narrow(k key, low, high int16, positions int64) {
	const mostWork = 1<<(32-workShift) - 1
	work := min(bits.Len64(uint64(positions))*2/3+1, mostWork)
	b := t.bucket(k)
	version := b.version.Load() &^ 1
	for !b.version.CompareAndSwap(version, version+1) {
		version = b.version.Load() &^ 1
	}
	b.put(k.set, newFact(k.tag, low, high, uint32(work)))
	b.version.Add(1)
}

// put merges a fact with the one for its key or, if there is none, replaces the one that took least work.
func (b *bucket) put(set uint64, f fact) {
	weakest, least := 0, uint32(math.MaxUint32)
	for i := range slots {
		old := fact(b.facts[i].Load())
		if b.sets[i].Load() == set && old.tag() == f.tag() {
			merged := newFact(f.tag(), max(f.low(), old.low()), min(f.high(), old.high()), max(f.work(), old.work()))
			b.facts[i].Store(uint32(merged))
			return
		}
		if old.work() < least {
			weakest, least = i, old.work()
		}
	}
	b.sets[weakest].Store(set)
	b.facts[weakest].Store(uint32(f))
}

// grown returns a table of at least as many buckets, with what this one holds. Nothing else may be using it.
func (t table) grown(buckets int64) table {
	if buckets <= int64(len(t)) {
		return t
	}
	larger := newTable(buckets)
	for i := range t {
		for slot := range slots {
			if f := fact(t[i].facts[slot].Load()); f != 0 {
				set := t[i].sets[slot].Load()
				larger.bucket(key{set: set, tag: f.tag()}).put(set, f)
			}
		}
	}
	return larger
}
