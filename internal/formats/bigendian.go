//go:build mips || mips64 || ppc64 || s390x

package formats

// Packs and pages are written straight from memory, so a big-endian processor must fail to build.
var _ = formatsNeedsALittleEndianProcessor
