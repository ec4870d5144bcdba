package kernel

import "golang.org/x/sys/cpu"

// Vectorised reports whether this processor runs the vector steps.
var Vectorised = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

//go:noescape
func gatherAVX2(dst, src *uint64, dstAt, srcAt uint64, carry *offsets, lines uint64, ahead uintptr)

//go:noescape
func scatterAVX2(dst, src *uint64, dstAt, srcAt uint64, carry *offsets, lines uint64, ahead uintptr, pair, negate uint64)

// exchangeAVX2 mixes four pairs at a time: a and b, and those that are u, v and u+v words further
// on. It starts from every offset below words that has none of the bits of skip.
//
//go:noescape
func exchangeAVX2(a, b *uint64, u, v, skip, words, level, mask uint64)

func (k *Kernel) gather(dst, src *uint64, o offsets, w *walk, ahead uintptr) {
	if !k.vector {
		gatherGo(dst, src, o, w)
		return
	}
	gatherAVX2(dst, src, o.dst, o.src, &w.carry[0], 1<<w.bits, ahead)
}

func (k *Kernel) scatter(dst, src *uint64, o offsets, w *walk, ahead uintptr, negate uint64) {
	if !k.vector {
		scatterGo(dst, src, o, w, negate)
		return
	}
	scatterAVX2(dst, src, o.dst, o.src, &w.carry[0], 1<<w.bits, ahead, w.pair, negate)
}

func (k *Kernel) exchange(words int, e exchange) {
	if !k.vector {
		exchangeGo(k.buffer, uint64(words), e)
		return
	}
	// In a block of under eight vectors these reach past its end, to a part of the buffer that is
	// not in use.
	u, v := uint64(vectorWords), uint64(2*vectorWords)
	switch e.apart {
	case u:
		u = 4 * vectorWords
	case v:
		v = 4 * vectorWords
	}
	a, b := e.pair()
	exchangeAVX2(&k.buffer[a], &k.buffer[b], u, v, e.apart|u|v, uint64(words), uint64(e.level), LowHalves[e.level%wordBits])
}
