package kernel

import (
	"math"
	"math/bits"
	"sync"
)

// A Line has a bit for each colouring of a board's first few squares, which are inner. Its other squares are outer.
type Line = [lineWords]uint64

// The most inner squares, whose colourings fill a [Line], and the most squares of [Subsets] in all.
const (
	InnerSquares  = lineBits
	SubsetSquares = 16
)

// Subsets solves a run of positions that differ only in which inner squares are left. Each has a [Line], at
// the place whose bits are those squares. A bit of a line stands for the colours at the start of the game,
// so no move reorders the bits, and
//
//	wins[left] = OR over the squares v that are left of (v is now an A) AND NOT wins[left − v].
//
// An outer square counts as having started as an A. The vector code takes a quad at a time, which is the four
// lines that differ only in squares 0 and 1.
type Subsets struct {
	moves [SubsetSquares][2]quadMove // by square, and by whether it is flipped in a quad's first line
	carry [InnerSquares]uint64       // the squares that flip from a quad to the next, by the first square that the next has

	StuckWins   uint64 // all ones if a player with no square to take wins, and otherwise 0
	StuckPasses uint64 // likewise, if he may pass

	inner        int
	flips        [SubsetSquares]uint64
	vector, wide bool
}

// A quadMove is the taking of one square, in each line of a quad.
type quadMove struct {
	isA    *quad
	offset int64 // in bytes, to the positions that it leaves
}

type quad = [4]Line

const lineBytes = 8 * lineWords

// NewSubsets returns a kernel that uses the widest vectors that the processor has, unless portable is set.
func NewSubsets(portable bool) *Subsets {
	return &Subsets{vector: Vectorised && !portable, wide: hasLines && !portable}
}

// whereA returns the colourings in which a square is an A, once it has been flipped or not. Any square past the
// most that are inner is outer.
func whereA(square int, flipped uint64) (line Line) {
	for colouring := range uint64(1) << InnerSquares {
		line[colouring/64] |= (colouring>>square ^ flipped ^ 1) & 1 << (colouring % 64)
	}
	return line
}

// quads holds [whereA] for a quad. It goes by the square, by whether squares 0 and 1 flip that, and by whether
// it is flipped in the first line.
var quads = sync.OnceValue(func() *[InnerSquares + 1][4][2]quad {
	all := new([InnerSquares + 1][4][2]quad)
	for square := range all {
		for flippers := range all[square] {
			for line := range len(quad{}) {
				flips := uint64(bits.OnesCount(uint(flippers & line)))
				all[square][flippers][0][line], all[square][flippers][1][line] = whereA(square, flips), whereA(square, flips+1)
			}
		}
	}
	return all
})

// SetBoard says how many squares are inner, and which squares are flipped by taking each square.
func (s *Subsets) SetBoard(inner int, flips []uint64) {
	s.inner = inner
	copy(s.flips[:], flips)
	isA, carry := quads(), uint64(0)
	for v := range flips {
		square, flippers := InnerSquares, s.flips[0]>>v&1|s.flips[1]>>v&1<<1
		if v < inner {
			square = v
			s.SetBack(v, 1<<v)
		}
		if 2 <= v && v < inner {
			carry ^= flips[v]
			s.carry[v] = carry
		}
		s.moves[v][0].isA, s.moves[v][1].isA = &isA[square][flippers][0], &isA[square][flippers][1]
	}
}

// SetBack says how many lines earlier the position without an outer square is.
func (s *Subsets) SetBack(square, lines int) {
	s.moves[square][0].offset = int64(-lines * lineBytes)
	s.moves[square][1].offset = int64(-lines * lineBytes)
}

func (s *Subsets) back(square int) int { return int(-s.moves[square][0].offset / lineBytes) }

// A Run is a line of a table for each set of inner squares.
type Run struct {
	First   int    // the line that has no inner square
	Outer   uint64 // the outer squares that are left
	Flipped uint64 // the squares that have been flipped an odd number of times, in the first line
}

// noPass stands for the positions after a pass where there is none: the opponent always wins them.
var noPass = func() *quad {
	wins := new(quad) // which is aligned to a line, as a variable need not be
	for line := range wins {
		for w := range wins[line] {
			wins[line][w] = math.MaxUint64
		}
	}
	return wins
}()

// Solve fills a run of a table, whose earlier lines are solved. Under rules with a pass, passed is the table
// of the opponent's wins after it. Otherwise it is nil.
func (s *Subsets) Solve(table, passed []Line, run Run) {
	count := 1 << s.inner
	if !s.vector || count < len(quad{}) {
		s.solveGo(table, passed, run)
		return
	}
	for rest := run.Outer; rest != 0; rest &= rest - 1 {
		if back := s.back(bits.TrailingZeros64(rest)); back < count || back > run.First {
			panic("kernel: a move leads out of its table")
		}
	}
	afterPass, stride := &noPass[0], 0
	if passed != nil {
		afterPass, stride = &passed[run.First : run.First+count][0], len(quad{})*lineBytes
	}
	s.solveVector(&table[run.First : run.First+count][0], afterPass, stride, run)
}

// solveGo is the portable twin of the vector code.
func (s *Subsets) solveGo(table, passed []Line, run Run) {
	isA := quads()
	for left := range uint64(1) << s.inner {
		at, afterPass, flipped := run.First+int(left), &noPass[0], run.Flipped
		if passed != nil {
			afterPass = &passed[at]
		}
		for rest := left; rest != 0; rest &= rest - 1 {
			flipped ^= s.flips[bits.TrailingZeros64(rest)]
		}
		var wins, able Line
		for rest := left | run.Outer; rest != 0; rest &= rest - 1 {
			v, square := bits.TrailingZeros64(rest), InnerSquares
			if v < s.inner {
				square = v
			}
			takeable, opponentWins := &isA[square][0][flipped>>v&1][0], &table[at-s.back(v)]
			for w := range wins {
				wins[w] |= takeable[w] &^ opponentWins[w]
				able[w] |= takeable[w]
			}
		}
		for w := range wins {
			byPass := (able[w] | s.StuckPasses) &^ afterPass[w]
			table[at][w] = wins[w] | byPass | s.StuckWins&^able[w]
		}
	}
}
