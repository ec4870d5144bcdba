// Package kernel makes one move in every colouring of a shape at once.
//
// A table has a bit for each colouring, and its index has a bit for each square. Taking a square
// sends half of the parent's table onto the whole of a child's, with the bits of the index
// reordered and some of them inverted. So a move is a permutation of index bits, and the kernel
// does it a vector of colourings at a time.
//
// The low 8 bits of an index, its levels, pick a bit of a vector; the others are the vector's
// address. Reordering address bits costs nothing but arithmetic. To change the levels, a block of
// vectors is gathered into a buffer, address bits are exchanged with levels one at a time, and the
// block is scattered. Those three steps each have an AVX2 form, a NEON form and a portable twin.
// AVX-512 needs fewer steps, and has a route of its own.
package kernel

import (
	"math/bits"
	"unsafe"
)

//go:generate go run -tags asmgen ./asmgen -out steps_amd64.s

// MaxBits is the most bits that the index of a table can have.
const MaxBits = 62

// None is the Taken of a [Move] that only reorders a table.
const None = -1

// A Move maps a table into another. Let p(i) be i with each bit j moved to bit To[j]. Then
//
//	dst[p(i) ^ Flip] |= !From[i]   for every index i of From.
//
// The index of dst has one more bit, Taken, which is therefore as Flip has it. If Taken is [None],
// there is no such bit and From is not negated. From may be dst itself only in such a move, and only
// if making it twice gives each index back.
type Move struct {
	From  []uint64
	Bits  int // in the index of From
	To    [MaxBits]uint8
	Taken int
	Flip  uint64
	Next  []uint64 // optional: a table as large as From, to bring into the cache for the next move
}

// HugePageWords is the size of a huge page of memory.
const HugePageWords = 2 << 20 / 8

// Words returns the length of a table whose index has the given number of bits.
func Words(bits int) int { return 1 << max(bits-wordBits, 0) }

const (
	wordBits  = 6
	levels    = 8  // index bits within a vector
	lineBits  = 9  // and within a cache line
	blockBits = 18 // and within the largest block: a line's bits in each of the two tables

	inLine = 1<<lineBits - 1

	vectorWords = 1 << (levels - wordBits)
	lineWords   = 1 << (lineBits - wordBits)
	blockWords  = 1 << (blockBits - wordBits)
)

// A Kernel applies moves. It is not safe for concurrent use.
type Kernel struct {
	vector bool                // whether to use vector instructions
	wide   bool                // and those of AVX-512
	buffer *[blockWords]uint64 // aligned to a line
	tiles  *[2]tile            // made when a Mirror first needs them
	route
	lines lineRoute
}

// New returns a kernel, which uses the widest vectors that the processor has unless portable is set.
func New(portable bool) *Kernel {
	room := make([]uint64, blockWords+lineWords)
	skip := -uintptr(unsafe.Pointer(&room[0])) / 8 % lineWords
	return &Kernel{vector: Vectorised && !portable, wide: hasLines && !portable, buffer: (*[blockWords]uint64)(room[skip:])}
}

// Apply makes a move.
func (k *Kernel) Apply(dst []uint64, m *Move) { k.ApplyPart(dst, m, 0, 0) }

// ApplyPart does one of the 2^split parts of a move. The parts of one move write to different
// words. If there are several, each must span at least 18 bits of dst's index.
func (k *Kernel) ApplyPart(dst []uint64, m *Move, split, part int) {
	m.check(dst, split)
	if m.Bits < lineBits {
		m.applyBitByBit(dst)
		return
	}
	fixed := m.splitBits(split)
	switch at, ok := m.start(fixed, part); {
	case ok && k.wide:
		k.lines.apply(dst, m, at, fixed, k.buffer)
	case ok:
		k.applyByVectors(dst, m, at, fixed)
	}
}

// start returns the offsets at which a part begins, unless it has nothing to do. The part's number
// gives the fixed bits of dst's index, and so some of From's.
func (m *Move) start(fixed uint64, part int) (at offsets, ok bool) {
	var values uint64
	for rest := fixed; rest != 0; rest, part = rest&(rest-1), part>>1 {
		values |= rest & -rest * uint64(part&1)
	}
	changed := (values ^ m.Flip) & fixed
	for from := uint8(lineBits); changed != 0 && int(from) < m.Bits; from++ {
		at.src |= changed >> m.To[from] & 1 * stride(from)
	}
	at.dst = (m.Flip ^ changed) &^ inLine >> wordBits
	return at, m.Taken == None || changed>>m.Taken&1 == 0
}

// applyByVectors makes the part of a move that starts at the given offsets.
func (k *Kernel) applyByVectors(dst []uint64, m *Move, at offsets, fixed uint64) {
	r := &k.route
	r.plan(m, fixed)
	if r.direct {
		k.scatter(&dst[0], &m.From[0], offsets{at.dst, at.src ^ r.lineFlip}, &r.out, m.ahead(streamAhead), m.negate())
		return
	}
	at.dst ^= (r.flip ^ m.Flip) &^ inLine >> wordBits // what the exchanges invert on the way
	for block := uint64(1); block <= 1<<r.blocks.bits; block++ {
		words := lineWords << r.in.bits
		next := r.blocks.next(at, block)
		k.gather(&k.buffer[0], &m.From[0], offsets{0, at.src}, &r.in, m.ahead(next.src-at.src))
		for _, e := range r.exchanges[:r.steps] {
			k.exchange(words, e)
		}
		if r.widens {
			// The half of the block in which the square has the other colour gains nothing.
			k.fill(k.buffer[words : 2*words])
			if m.Taken < levels {
				k.exchange(2*words, r.exchanges[r.steps])
			}
		}
		k.scatter(&dst[0], &k.buffer[0], offsets{at.dst, r.lineFlip}, &r.out, 0, m.negate())
		at = next
	}
}

// widens reports whether the taken bit lies within a line, so that each line of From fills half of two.
func (m *Move) widens() bool { return m.Taken != None && m.Taken < lineBits }

// negate returns what each word of From is xored with.
func (m *Move) negate() uint64 { return uint64(m.Bits - m.dstBits()) }

// streamAhead is how many words ahead a table is prefetched, when it is read nearly in order.
const streamAhead = 32 * lineWords

// ahead returns the distance in bytes from each line that is read to one worth prefetching: the same
// line of Next, or else the one that is the given words further on. That need not be in any table.
func (m *Move) ahead(words uint64) uintptr {
	if len(m.Next) == 0 {
		return uintptr(8 * words)
	}
	return uintptr(unsafe.Pointer(&m.Next[0])) - uintptr(unsafe.Pointer(&m.From[0]))
}

// Local reports whether part i of the move's 2^split writes only to the i-th 2^split-th of dst.
func (m *Move) Local(split int) bool { return m.splitBits(split)>>(m.dstBits()-split) == 1<<split-1 }

// splitBits returns the bits of dst's index that tell parts apart: the highest that are outside a
// line in both tables.
func (m *Move) splitBits(split int) (chosen uint64) {
	if split == 0 {
		return 0
	}
	free := uint64(1)<<m.dstBits() - 1<<lineBits
	for _, to := range m.To[:lineBits] {
		free &^= 1 << to
	}
	for range split {
		chosen |= 1 << (bits.Len64(free&^chosen) - 1)
	}
	return chosen
}

func (m *Move) dstBits() int {
	if m.Taken == None {
		return m.Bits
	}
	return m.Bits + 1
}

// check keeps the steps, which test no bounds, inside both tables.
func (m *Move) check(dst []uint64, split int) {
	var hit uint64
	for _, to := range m.To[:m.Bits] {
		hit |= 1 << to
	}
	if m.Taken != None {
		hit |= 1 << m.Taken
	}
	n := m.dstBits()
	if hit != 1<<n-1 || m.Flip&^hit != 0 || len(dst) != Words(n) || len(m.From) != Words(m.Bits) ||
		split > 0 && n-split < blockBits {
		panic("kernel: the move does not fit its tables")
	}
}

// applyBitByBit serves tables that are smaller than a line.
func (m *Move) applyBitByBit(dst []uint64) {
	var carry [lineBits]uint64 // what changes in p(i) when adding 1 to i carries into bit j
	var changed uint64
	for j, to := range m.To[:m.Bits] {
		changed |= 1 << to
		carry[j] = changed
	}
	at, negate := m.Flip, uint64(m.dstBits()-m.Bits)
	for i := range uint64(1) << m.Bits {
		dst[at/64] |= (m.From[i/64]>>(i%64)&1 ^ negate) << (at % 64)
		at ^= carry[bits.TrailingZeros64(i+1)]
	}
}
