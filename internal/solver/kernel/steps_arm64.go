package kernel

// Vectorised reports whether this processor runs the vector steps. Every arm64 has NEON.
const Vectorised = true

//go:noescape
func gatherNEON(dst, src *uint64, dstAt, srcAt uint64, carry *offsets, lines uint64, ahead uintptr)

//go:noescape
func scatterNEON(dst, src *uint64, dstAt, srcAt uint64, carry *offsets, lines uint64, ahead uintptr, pair, negate uint64)

//go:noescape
func exchangeNEON(a, b *uint64, apart, words, level, mask uint64)

func (k *Kernel) gather(dst, src *uint64, o offsets, w *walk, ahead uintptr) {
	if !k.vector {
		gatherGo(dst, src, o, w)
		return
	}
	gatherNEON(dst, src, o.dst, o.src, &w.carry[0], 1<<w.bits, ahead)
}

func (k *Kernel) scatter(dst, src *uint64, o offsets, w *walk, ahead uintptr, negate uint64) {
	if !k.vector {
		scatterGo(dst, src, o, w, negate)
		return
	}
	scatterNEON(dst, src, o.dst, o.src, &w.carry[0], 1<<w.bits, ahead, w.pair, negate)
}

func (k *Kernel) exchange(words int, e exchange) {
	if !k.vector {
		exchangeGo(k.buffer, uint64(words), e)
		return
	}
	a, b := e.pair()
	exchangeNEON(&k.buffer[a], &k.buffer[b], e.apart, uint64(words), uint64(e.level), LowHalves[e.level%wordBits])
}
