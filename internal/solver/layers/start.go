package layers

// An initialTable is a table in which every colouring but one has the same result.
type initialTable struct {
	needed               bool
	squares              int
	stuck                uint64
	stuckWins, othersWin bool
}

// write fills the words of a table from the given one on.
func (s initialTable) write(words []uint64, first int) {
	if !s.needed {
		return
	}
	clear(words)
	if s.othersWin {
		for i := range words {
			words[i] = wordMask(s.squares)
		}
	}
	if at := int(s.stuck/64) - first; s.stuckWins != s.othersWin && 0 <= at && at < len(words) {
		words[at] ^= 1 << (s.stuck % 64)
	}
}

// wordMask returns the bits of each word of a table that stand for colourings.
func wordMask(squares int) uint64 { return 1<<(1<<min(squares, 6)) - 1 }
