package kernel

//go:noescape
func subsetsAVX2(s *Subsets, dst, afterPass *Line, stride, lines int, outer, flipped uint64)

//go:noescape
func subsetsAVX512(s *Subsets, dst, afterPass *Line, stride, lines int, outer, flipped uint64)

func (s *Subsets) solveVector(dst, afterPass *Line, stride int, run Run) {
	if s.wide {
		subsetsAVX512(s, dst, afterPass, stride, run.Lines, run.Outer, run.Flipped)
	} else {
		subsetsAVX2(s, dst, afterPass, stride, run.Lines, run.Outer, run.Flipped)
	}
}
