package kernel

//go:noescape
func subsetsNEON(s *Subsets, dst, afterPass *Line, stride, lines int, outer, flipped uint64)

func (s *Subsets) solveVector(dst, afterPass *Line, stride int, run Run) {
	subsetsNEON(s, dst, afterPass, stride, run.Lines, run.Outer, run.Flipped)
}
