//go:build !amd64 && !arm64

package kernel

// Vectorised reports whether this processor runs the vector steps.
const Vectorised = false

func (k *Kernel) gather(dst, src *uint64, o offsets, w *walk, _ uintptr) { gatherGo(dst, src, o, w) }

func (k *Kernel) scatter(dst, src *uint64, o offsets, w *walk, _ uintptr, negate uint64) {
	scatterGo(dst, src, o, w, negate)
}

func (k *Kernel) exchange(words int, e exchange) { exchangeGo(k.buffer, uint64(words), e) }

func (*Grundy) mex(dst []uint8, options []*option) { mexGo(dst, options) }
