package kernel

// subsetsNEON solves one vector's width of every line, some bytes from its start.
//
//go:noescape
func subsetsNEON(s *Subsets, dst, afterPass *Line, column, stride, lines int, outer, flipped uint64)

func (s *Subsets) solveVector(dst, afterPass *Line, stride int, run Run) {
	for column := 0; column < lineBytes; column += 16 {
		subsetsNEON(s, dst, afterPass, column, stride, 1<<s.inner, run.Outer, run.Flipped)
	}
}
