//go:build !amd64

package kernel

// Vectorised reports whether this processor runs the vector steps.
const Vectorised = false

func (k *Kernel) gather(dst, src *uint64, o offsets, w *walk, _ uint64) { gatherGo(dst, src, o, w) }

func (k *Kernel) scatter(dst, src *uint64, o offsets, w *walk, negate uint64) {
	scatterGo(dst, src, o, w, negate)
}

func (k *Kernel) exchange(words int, e exchange) { exchangeGo(k.buffer, uint64(words), e) }
