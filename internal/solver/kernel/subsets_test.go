package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// The vector code finds the fields by their offsets, so this also fails if they move.
func TestSubsetsMatchTheirTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 14))
	randomise := func(lines []Line) []Line {
		for i := range lines {
			for w := range lines[i] {
				lines[i][w] = rng.Uint64() & rng.Uint64()
			}
		}
		return lines
	}
	for _, k := range everyKernel() {
		for trial := range 40 {
			innerSquares := trial % (InnerSquares + 1)
			s := &Subsets{vector: k.vector, wide: k.wide, StuckWins: -rng.Uint64N(2), StuckPasses: -rng.Uint64N(2)}
			run := Run{First: 3 << innerSquares, Lines: 1 << innerSquares, Flipped: rng.Uint64()}
			for v := range SubsetSquares {
				randomise(s.Takeable[v][:])
				s.Carry[v%len(s.Carry)], s.Back[v] = rng.Uint64(), 1<<v
				if v >= innerSquares && rng.IntN(8) == 0 {
					run.Outer |= 1 << v
					s.Back[v] = (1 + rng.IntN(3)) << innerSquares
				}
			}
			got := randomise(make([]Line, 5<<innerSquares)) // with a guard at the end
			want := slices.Clone(got)
			var passed []Line
			if trial >= 20 {
				passed = randomise(make([]Line, len(got)))
			}
			s.Solve(got, passed, run)
			s.solveGo(want, passed, run)
			if !slices.Equal(got, want) {
				t.Fatalf("%s differs from its twin with %d inner squares", k.name(), innerSquares)
			}
		}
	}
}
