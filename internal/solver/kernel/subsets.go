package kernel

import "math/bits"

// A Line has a bit for each colouring of a board's first [InnerSquares] squares. Its other squares are outer.
type Line = [lineWords]uint64

// The squares whose colourings fill a [Line], and the most squares of [Subsets] in all.
const (
	InnerSquares  = lineBits
	SubsetSquares = 32
)

// Subsets solves a run of positions that differ only in which inner squares are left. Each has a [Line], at
// the place whose bits are those squares. A bit of a line stands for the colours at the start of the game,
// so no move reorders the bits, and
//
//	wins[left] = OR over the squares v that are left of (v can be taken) AND NOT wins[left − v].
//
// The caller fills in the fields.
type Subsets struct {
	// Takeable says where a square can be taken, if it has been flipped an even number of times, and an odd.
	Takeable [SubsetSquares][2]Line
	// Back says how many lines earlier the position without a square is.
	Back [SubsetSquares]int
	// Carry[i] is the squares that flip from one position to the next, when inner square i is the first that the next has.
	Carry [InnerSquares + 1]uint64

	StuckWins   uint64 // all ones if a player with no square to take wins, and otherwise 0
	StuckPasses uint64 // likewise, if he may pass

	vector, wide bool
}

// NewSubsets returns a kernel that uses the widest vectors that the processor has, unless portable is set.
func NewSubsets(portable bool) *Subsets {
	return &Subsets{vector: Vectorised && !portable, wide: hasLines && !portable}
}

// A Run is some consecutive lines of a table, and what is true of the first of them.
type Run struct {
	First, Lines int
	Outer        uint64 // the outer squares that are left
	Flipped      uint64 // the squares that have been flipped an odd number of times
}

// noPass stands for the position after a pass where there is none: one that the opponent always wins.
var noPass = Line{1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 1<<64 - 1}

// Solve fills a run of a table, whose earlier lines are solved. Under rules with a pass, passed is the table
// of the opponent's wins after it. Otherwise it is nil.
func (s *Subsets) Solve(table, passed []Line, run Run) {
	lines := table[run.First:][:run.Lines:run.Lines]
	for rest := run.Outer; rest != 0; rest &= rest - 1 {
		if back := s.Back[bits.TrailingZeros64(rest)]; back < run.Lines || back > run.First {
			panic("kernel: a move leads out of its table")
		}
	}
	afterPass, stride := &noPass, 0
	if passed != nil {
		afterPass, stride = &passed[run.First:][:run.Lines][0], len(noPass)*8
	}
	if s.vector {
		s.solveVector(&lines[0], afterPass, stride, run)
	} else {
		s.solveGo(table, passed, run)
	}
}

// solveGo is the portable twin of the vector code.
func (s *Subsets) solveGo(table, passed []Line, run Run) {
	flipped := run.Flipped
	for left := range run.Lines {
		at, afterPass := run.First+left, &noPass
		if passed != nil {
			afterPass = &passed[at]
		}
		var wins, able Line
		for squares := uint64(left) | run.Outer; squares != 0; squares &= squares - 1 {
			v := bits.TrailingZeros64(squares)
			takeable, opponentWins := &s.Takeable[v][flipped>>v&1], &table[at-s.Back[v]]
			for w := range wins {
				wins[w] |= takeable[w] &^ opponentWins[w]
				able[w] |= takeable[w]
			}
		}
		for w := range wins {
			byPass := (able[w] | s.StuckPasses) &^ afterPass[w]
			table[at][w] = wins[w] | byPass | s.StuckWins&^able[w]
		}
		flipped ^= s.Carry[bits.TrailingZeros(uint(left+1))]
	}
}
