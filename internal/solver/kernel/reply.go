package kernel

import "math/bits"

// Reply marks as won each position from which some move leads to a lost one. Each source is a run of
// the positions that one move leads to, as long as dst. So for every bit i,
//
//	dst[i] |= !from[0][j] || !from[1][j] || …
//
// where j is i, or as far from the end as i is from the start if reversed is set. Reversing a table
// swaps all its colours. No source may overlap dst.
func (k *Kernel) Reply(dst []uint64, reversed bool, from ...[]uint64) {
	for _, source := range from {
		if len(source) != len(dst) {
			panic("kernel: a run does not fit its table")
		}
	}
	switch {
	case len(from) == 0 || len(dst) == 0:
	case k.vector && len(dst)%lineWords == 0:
		k.replyVector(dst, from, reversed)
	default:
		replyGo(dst, from, reversed)
	}
}

// replyGo is the portable twin of the vector code.
func replyGo(dst []uint64, from [][]uint64, reversed bool) {
	mark := func(i int, won uint64) {
		if reversed {
			i, won = len(dst)-1-i, bits.Reverse64(won)
		}
		dst[i] |= ^won
	}
	i := 0
	for ; i+4 <= len(dst); i += 4 {
		a, b, c, d := ^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)
		for _, source := range from {
			words := source[i : i+4]
			a, b, c, d = a&words[0], b&words[1], c&words[2], d&words[3]
		}
		mark(i, a)
		mark(i+1, b)
		mark(i+2, c)
		mark(i+3, d)
	}
	for ; i < len(dst); i++ {
		for _, source := range from {
			mark(i, source[i])
		}
	}
}
