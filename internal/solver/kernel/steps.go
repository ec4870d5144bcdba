package kernel

import "unsafe"

// These are the portable steps. Each has a twin in assembly, which asmgen writes. Like those, they
// rely on Move.check for their bounds.

type (
	vector   = [vectorWords]uint64
	line     = [lineWords]uint64
	quarters = [4][lineWords / 4]uint64 // a line, in the sizes that are copied without a call
)

// at returns what lies some words after the given one.
func at[T vector | line | quarters](first *uint64, words uint64) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(first), 8*words))
}

// gatherGo copies the lines of a walk.
func gatherGo(dst, src *uint64, o offsets, w *walk) {
	for visit, last := uint64(1), uint64(1)<<w.bits; visit <= last; visit++ {
		d, s := at[quarters](dst, o.dst), at[quarters](src, o.src)
		d[0] = s[0]
		d[1] = s[1]
		d[2] = s[2]
		d[3] = s[3]
		o = w.next(o, visit)
	}
}

// scatterGo does dst |= src ^ negate on the lines of a walk.
func scatterGo(dst, src *uint64, o offsets, w *walk, negate uint64) {
	for visit, last := uint64(1), uint64(1)<<w.bits; visit <= last; visit++ {
		d, a, b := at[line](dst, o.dst), at[vector](src, o.src), at[vector](src, o.src^w.pair)
		d[0] |= a[0] ^ negate
		d[1] |= a[1] ^ negate
		d[2] |= a[2] ^ negate
		d[3] |= a[3] ^ negate
		d[4] |= b[0] ^ negate
		d[5] |= b[1] ^ negate
		d[6] |= b[2] ^ negate
		d[7] |= b[3] ^ negate
		o = w.next(o, visit)
	}
}

// LowHalves selects, for each level within a word, the bits whose index has that level clear.
var LowHalves = [wordBits]uint64{
	0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
	0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff,
}

// pair returns the offsets of the first two vectors that an exchange mixes.
func (e exchange) pair() (a, b uint64) {
	if e.crossed {
		return e.apart, 0
	}
	return 0, e.apart
}

// exchangeGo swaps, in each pair of vectors, the half of the first that has the level set with the
// half of the second that has it clear.
func exchangeGo(buffer *[blockWords]uint64, words uint64, e exchange) {
	first, second := e.pair()
	as, bs, apart := &buffer[first], &buffer[second], e.apart
	switch e.level {
	case 7:
		for i := uint64(0); i < words; i = nextPair(i, apart) {
			a, b := at[vector](as, i), at[vector](bs, i)
			high, low := (*[2]uint64)(a[2:]), (*[2]uint64)(b[:2])
			*high, *low = *low, *high
		}
	case 6:
		for i := uint64(0); i < words; i = nextPair(i, apart) {
			a, b := at[vector](as, i), at[vector](bs, i)
			a[1], a[3], b[0], b[2] = b[0], b[2], a[1], a[3]
		}
	default:
		exchangeWithinWords(as, bs, words, apart, 1<<e.level, LowHalves[e.level])
	}
}

func nextPair(i, apart uint64) uint64 { return (i + apart + vectorWords) &^ apart }

func exchangeWithinWords(as, bs *uint64, words, apart, shift, mask uint64) {
	shift %= 64
	swap := func(a, b *uint64) {
		x, y := *a, *b
		delta := (x>>shift ^ y) & mask
		*b = y ^ delta
		*a = x ^ delta<<shift
	}
	for i := uint64(0); i < words; i = nextPair(i, apart) {
		a, b := at[vector](as, i), at[vector](bs, i)
		swap(&a[0], &b[0])
		swap(&a[1], &b[1])
		swap(&a[2], &b[2])
		swap(&a[3], &b[3])
	}
}

// ones is what a block is widened with: negated, it adds nothing to dst.
var ones = func() (block [blockWords / 2]uint64) {
	for i := range block {
		block[i] = ^uint64(0)
	}
	return block
}()

func (k *Kernel) fill(words []uint64) { copy(words, ones[:]) }
