package sweep_test

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"

	"negative/internal/testkit"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
)

// BenchmarkRowsMemory gives the peak memory while all rows of the strips up to a size are written.
// It takes a cluster's steps, since in one run the solver's layers are in memory beside the rows.
func BenchmarkRowsMemory(b *testing.B) {
	for _, squares := range []int{22, 26} {
		b.Run(fmt.Sprint(squares), func(b *testing.B) {
			var peak uint64
			for b.Loop() {
				peak = max(peak, rowsMemory(b, squares))
			}
			b.ReportMetric(float64(peak), "peak-B")
		})
	}
}

func rowsMemory(b *testing.B, squares int) (peak uint64) {
	s := start(b, fmt.Sprintf("[[sweep]]\nfamily = 'strips'\nup_to = %d", squares))
	steps, err := s.Steps(1, 100)
	testkit.Check(b, err)
	for _, step := range steps {
		if run := func() { testkit.Check(b, s.RunStep(b.Context(), step.Name, work.Whole)) }; step.Name == "rows" {
			peak = peakDuring(run)
		} else if step.Name != sweep.LastStep {
			run()
		}
	}
	if owed := s.Missing().Rows(); owed > 0 {
		b.Fatalf("%d rows were not written", owed)
	}
	return peak
}

// peakDuring returns the most memory that Go holds from the system at any millisecond of some work.
func peakDuring(work func()) uint64 {
	runtime.GC() // with the next, this empties the pools
	debug.FreeOSMemory()
	done, result := make(chan struct{}), make(chan uint64, 1)
	go func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for peak, tick := uint64(0), time.Tick(time.Millisecond); ; {
			metrics.Read(samples)
			peak = max(peak, samples[0].Value.Uint64()-samples[1].Value.Uint64())
			select {
			case <-tick:
			case <-done:
				result <- peak
				return
			}
		}
	}()
	work()
	close(done)
	return <-result
}
