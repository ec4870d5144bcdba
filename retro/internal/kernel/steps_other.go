//go:build !amd64

package kernel

// Vectorised reports whether this processor runs the vector steps.
const Vectorised = false

func (k *Kernel) gather(dst, src []uint64, at offsets, w *walk) { gatherGo(dst, src, at, w) }

func (k *Kernel) scatter(dst, src []uint64, at offsets, w *walk, negate uint64) {
	scatterGo(dst, src, at, w, negate)
}

func (k *Kernel) exchange(words int, e exchange) { exchangeGo(k.buffer, uint64(words), e) }
