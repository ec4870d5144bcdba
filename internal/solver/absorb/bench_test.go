package absorb

import (
	"fmt"
	"slices"
	"testing"

	"negative/internal/graph"
	"negative/internal/solver/kernel"
	"negative/internal/solver/layers"
	"negative/internal/testkit"
	"negative/retro"
)

func BenchmarkSolve(b *testing.B) {
	for _, rules := range []retro.Rules{retro.Partisan, retro.Impartial} {
		for _, shape := range []retro.Shape{retro.StripShape(12), retro.StripShape(20), retro.StripShape(28), retro.StripShape(30), retro.StripShape(32), retro.RingShape(32), retro.StripShape(34)} {
			b.Run(fmt.Sprint(rules, "/", shape), func(b *testing.B) {
				for b.Loop() {
					plan, err := NewPlan(b.Context(), Job{Rules: rules, Shapes: []retro.Shape{shape}}, 0)
					if err == nil {
						err = plan.Solve(b.Context(), layers.Options{From: shape.Squares()}, func(l *Layer) error {
							return l.StreamOutcomes(shape, func([]uint64) error { return nil })
						})
					}
					if err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkStream gives the streaming limit: the time to read the child's table of every move once,
// on all cores, and do nothing else. A strip has a move at half of its squares.
func BenchmarkStream(b *testing.B) {
	for _, n := range []int{28, 32, 34} {
		b.Run(retro.StripShape(n).Name(), func(b *testing.B) {
			plan, moved := testkit.Must(NewPlan(b.Context(), Job{Shapes: []retro.Shape{retro.StripShape(n)}}, 0)), 0.0
			for k := plan.short + 1; k <= n; k++ {
				moved += float64(plan.words(k)) * float64(k) / 2
			}
			const words = 1 << 26
			table, free, err := kernel.NewArena(b.Context(), words)
			if err != nil {
				b.Fatal(err)
			}
			defer free()
			for i := 0; i < words; i += 512 {
				table[i] = 1
			}
			workers := make([]worker, graph.Workers(0))
			for i := range workers {
				workers[i] = worker{Kernel: kernel.New(false), scratch: make([]uint64, blockWords)}
			}
			for b.Loop() {
				_ = graph.Parallel(b.Context(), len(workers), words/spanWords, func(w, i int) error {
					sources := slices.AppendSeq(workers[w].sources[:0], slices.Chunk(table[i*spanWords:][:spanWords], blockWords))
					workers[w].Reply(workers[w].scratch, false, sources...)
					workers[w].sources = sources
					return nil
				})
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)*moved/words, "s")
		})
	}
}
