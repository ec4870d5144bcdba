//go:build !amd64

package kernel

// Only AVX-512 has vectors as wide as a line.
const hasLines = false

type lineRoute struct{}

func (*lineRoute) apply([]uint64, *Move, offsets, uint64, *[blockWords]uint64) {}
