// Package kernel makes one move in every colouring of a shape at once.
//
// A table has a bit for each colouring, and its index has a bit for each square. Taking a square
// sends half of the parent's table onto the whole of a child's, with the bits of the index
// reordered and some of them inverted. So a move is a permutation of index bits, and the kernel
// does it 256 colourings at a time.
//
// The low 8 bits of an index, its levels, pick a bit of a vector; the others are the vector's
// address. Reordering address bits costs nothing but arithmetic. To change the levels, a block of
// vectors is gathered into a buffer, address bits are exchanged with levels one at a time, and the
// block is scattered. Those three steps each have an AVX2 form and a portable twin.
package kernel

import (
	"math/bits"
	"unsafe"
)

//go:generate go run ./asmgen -out steps_amd64.s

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

	vectorWords = 1 << (levels - wordBits)
	lineWords   = 1 << (lineBits - wordBits)
	blockWords  = 1 << (blockBits - wordBits)
)

// A Kernel applies moves. It is not safe for concurrent use.
type Kernel struct {
	vector bool
	buffer *[blockWords]uint64 // aligned to a line
	tiles  *[2]tile            // made when a Mirror first needs them
	route
}

// New returns a kernel, which uses AVX2 unless the processor lacks it or portable is set.
func New(portable bool) *Kernel {
	room := make([]uint64, blockWords+lineWords)
	skip := -uintptr(unsafe.Pointer(&room[0])) / 8 % lineWords
	return &Kernel{vector: Vectorised && !portable, buffer: (*[blockWords]uint64)(room[skip:])}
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
	r := &k.route
	if !r.plan(m, split, part) {
		return
	}
	var negate uint64
	if m.Taken != None {
		negate = ^negate
	}
	if r.direct {
		k.scatter(&dst[0], &m.From[0], offsets{r.start.dst, r.start.src ^ r.lineFlip}, &r.out, negate)
		return
	}
	at := r.start
	for block := uint64(1); block <= 1<<r.blocks.bits; block++ {
		words := lineWords << r.in.bits
		next := r.blocks.next(at, block)
		k.gather(&k.buffer[0], &m.From[0], offsets{0, at.src}, &r.in, at.src^next.src)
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
		k.scatter(&dst[0], &k.buffer[0], offsets{at.dst, r.lineFlip}, &r.out, negate)
		at = next
	}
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
