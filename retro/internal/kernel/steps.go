package kernel

// These are the portable steps. Each has a twin in assembly, which asmgen writes.

type vector = [vectorWords]uint64

// gatherGo copies the lines of a walk.
func gatherGo(dst, src []uint64, at offsets, w *walk) {
	for visit, last := uint64(1), uint64(1)<<w.bits; visit <= last; visit++ {
		line := *(*[lineWords]uint64)(src[at.src : at.src+lineWords])
		*(*[lineWords]uint64)(dst[at.dst : at.dst+lineWords]) = line
		at = w.next(at, visit)
	}
}

// scatterGo does dst |= src ^ negate on the lines of a walk.
func scatterGo(dst, src []uint64, at offsets, w *walk, negate uint64) {
	for visit, last := uint64(1), uint64(1)<<w.bits; visit <= last; visit++ {
		line := (*[lineWords]uint64)(dst[at.dst : at.dst+lineWords])
		a, b := vectorAt(src, at.src), vectorAt(src, at.src^w.pair)
		line[0] |= a[0] ^ negate
		line[1] |= a[1] ^ negate
		line[2] |= a[2] ^ negate
		line[3] |= a[3] ^ negate
		line[4] |= b[0] ^ negate
		line[5] |= b[1] ^ negate
		line[6] |= b[2] ^ negate
		line[7] |= b[3] ^ negate
		at = w.next(at, visit)
	}
}

func vectorAt(words []uint64, at uint64) *vector { return (*vector)(words[at : at+vectorWords]) }

// lowHalves selects, for each level within a word, the bits whose index has that level clear.
var lowHalves = [wordBits]uint64{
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
	at := func(i uint64) *vector { return (*vector)(buffer[i&(blockWords-vectorWords):]) }
	next := func(i uint64) uint64 { return (i | e.apart + vectorWords) &^ e.apart }
	switch e.level {
	case 7:
		for i := uint64(0); i < words; i = next(i) {
			a, b := at(i+first), at(i+second)
			a[2], a[3], b[0], b[1] = b[0], b[1], a[2], a[3]
		}
	case 6:
		for i := uint64(0); i < words; i = next(i) {
			a, b := at(i+first), at(i+second)
			a[1], a[3], b[0], b[2] = b[0], b[2], a[1], a[3]
		}
	default:
		shift, mask := uint(1)<<e.level%64, lowHalves[e.level]
		swap := func(a, b uint64) (uint64, uint64) {
			delta := (a>>shift ^ b) & mask
			return a ^ delta<<shift, b ^ delta
		}
		for i := uint64(0); i < words; i = next(i) {
			a, b := at(i+first), at(i+second)
			a[0], b[0] = swap(a[0], b[0])
			a[1], b[1] = swap(a[1], b[1])
			a[2], b[2] = swap(a[2], b[2])
			a[3], b[3] = swap(a[3], b[3])
		}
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
