package kernel

import "math/bits"

// A block of Raise has the index bits that lie within a cache line in either table, and some more.
const (
	numberLineBits = 4
	raiseBits      = 2 * numberLineBits
)

// Raise makes a move on tables of numbers, and does not use m.From:
//
//	dst[p(i) ^ Flip] = max(dst[p(i) ^ Flip], from[i])   for every index i of from.
//
// It does one of 2^split parts, each of which has at least 8 bits of that index if there are several.
func (m *Move) Raise(dst, from []uint32, split, part int) {
	var inner uint64
	for j, to := range m.To[:m.Bits] {
		if j < numberLineBits || to < numberLineBits {
			inner |= 1 << j
		}
	}
	for bits.OnesCount64(inner) < min(raiseBits, m.Bits) {
		inner |= inner + 1
	}

	var block [1 << raiseBits]struct{ dst, src uint32 }
	var blocks walk
	size, at := 1, offsets{dst: m.Flip}
	for j, to := range m.To[:m.Bits] {
		switch {
		case inner>>j&1 != 0:
			for i, o := range block[:size] {
				block[size+i].dst, block[size+i].src = o.dst|1<<to, o.src|1<<j
			}
			size *= 2
		case int(blocks.bits) < m.Bits-raiseBits-split:
			blocks.add(1<<to, 1<<j)
		default:
			at, part = offsets{at.dst ^ uint64(part&1)<<to, at.src | uint64(part&1)<<j}, part>>1
		}
	}
	for visit := uint64(1); visit <= 1<<blocks.bits; visit++ {
		first, source := uint32(at.dst), from[at.src:]
		for _, o := range block[:size] {
			entry := &dst[first^o.dst]
			*entry = max(*entry, source[o.src])
		}
		at = blocks.next(at, visit)
	}
}
