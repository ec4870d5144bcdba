package search

import (
	"slices"
	"testing"
	"time"

	"negative/internal/testkit"
	"negative/retro"
)

// benchmarkSeeds solves ten seeded boards, each from nothing, and reports the median and the worst.
func benchmarkSeeds(b *testing.B, shape retro.Shape, solve func(*Solver, retro.Board)) {
	var seconds []float64
	var steps int64
	for b.Loop() {
		for seed := range uint64(10) {
			s, start := New(Options{}), time.Now()
			solve(s, painted(shape, seed))
			seconds = append(seconds, time.Since(start).Seconds())
			steps += s.meter.taken
		}
	}
	slices.Sort(seconds)
	b.ReportMetric(seconds[len(seconds)/2], "median-s")
	b.ReportMetric(seconds[len(seconds)-1], "worst-s")
	b.ReportMetric(float64(steps)/float64(len(seconds)), "steps/board")
}

func BenchmarkValue(b *testing.B) {
	b.Run("200As", func(b *testing.B) {
		for b.Loop() {
			testkit.Must(New(Options{}).Value(b.Context(), retro.Partisan, retro.StripShape(200).Board(0)))
		}
	})
	for _, shape := range []retro.Shape{retro.StripShape(60), retro.RectangleShape(4, 4)} {
		b.Run(shape.Name(), func(b *testing.B) {
			benchmarkSeeds(b, shape, func(s *Solver, board retro.Board) { testkit.Must(s.Value(b.Context(), retro.Partisan, board)) })
		})
	}
}

func BenchmarkOutcome5x5(b *testing.B) {
	for _, rules := range retro.AllRules() {
		b.Run(rules.String(), func(b *testing.B) {
			benchmarkSeeds(b, retro.RectangleShape(5, 5), func(s *Solver, board retro.Board) { testkit.Must(s.Outcome(b.Context(), rules, board)) })
		})
	}
}

// BenchmarkSmallBoards measures the cost of a call, as when a conjecture asks about every strip.
func BenchmarkSmallBoards(b *testing.B) {
	var boards []retro.Board
	for c := range uint64(1 << 12) {
		boards = append(boards, retro.StripShape(12).Board(c))
	}
	s := New(Options{})
	for i := 0; b.Loop(); i++ {
		testkit.Must(s.Outcome(b.Context(), retro.Partisan, boards[i%len(boards)]))
	}
}
