package kernel

//go:noescape
func replyNEON(dst []uint64, from [][]uint64, reversed bool)

func (*Kernel) replyVector(dst []uint64, from [][]uint64, reversed bool) {
	replyNEON(dst, from, reversed)
}
