package kernel

//go:noescape
func replyVector(dst []uint64, from [][]uint64, reversed bool)
