package kernel

// Each of these solves one vector's width of every line, some bytes from its start.

//go:noescape
func subsetsAVX2(s *Subsets, dst, afterPass *Line, column, stride, lines int, outer, flipped uint64)

//go:noescape
func subsetsAVX512(s *Subsets, dst, afterPass *Line, column, stride, lines int, outer, flipped uint64)

func (s *Subsets) solveVector(dst, afterPass *Line, stride int, run Run) {
	if s.wide {
		subsetsAVX512(s, dst, afterPass, 0, stride, 1<<s.inner, run.Outer, run.Flipped)
		return
	}
	for column := 0; column < lineBytes; column += 32 {
		subsetsAVX2(s, dst, afterPass, column, stride, 1<<s.inner, run.Outer, run.Flipped)
	}
}
