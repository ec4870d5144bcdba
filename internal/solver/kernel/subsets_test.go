package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// The vector code finds the fields by their offsets, so this also fails if they move.
func TestSubsetsMatchTheirTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 14))
	random := func(count int) []Line {
		lines := make([]Line, count)
		for i := range lines {
			for w := range lines[i] {
				lines[i][w] = rng.Uint64() | rng.Uint64()
			}
		}
		return lines
	}
	for _, k := range everyKernel() {
		for trial := range 40 {
			inner, flips := trial%(InnerSquares+1), make([]uint64, SubsetSquares)
			for v := range flips {
				flips[v] = rng.Uint64()
			}
			s := &Subsets{vector: k.vector, wide: k.wide, StuckWins: -rng.Uint64N(2), StuckPasses: -rng.Uint64N(2)}
			s.SetBoard(inner, flips)
			run := Run{First: 3 << inner, Flipped: rng.Uint64()}
			for v := inner; v < SubsetSquares; v++ {
				run.Outer |= rng.Uint64N(2) & rng.Uint64N(2) << v
				s.SetBack(v, (1+rng.IntN(3))<<inner)
			}
			got := random(5 << inner) // with a guard at the end
			want := slices.Clone(got)
			var passed []Line
			if trial >= 20 {
				passed = random(len(got))
			}
			s.Solve(got, passed, run)
			s.solveGo(want, passed, run)
			if !slices.Equal(got, want) {
				t.Fatalf("%s differs from its twin with %d inner squares", k.name(), inner)
			}
		}
	}
}
