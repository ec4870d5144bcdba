//go:build !amd64 && !arm64

package kernel

func (*Kernel) replyVector(dst []uint64, from [][]uint64, reversed bool) {
	replyGo(dst, from, reversed)
}
