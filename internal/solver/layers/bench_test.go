package layers

import (
	"bytes"
	"slices"
	"testing"
	"time"
	"unsafe"

	"negative/internal/graph"
	"negative/internal/solver/kernel"
	"negative/internal/testkit"
	"negative/retro"
)

// streamTime reads each child's table once for each move, on every core, and does nothing else.
func streamTime(b *testing.B, shape retro.Shape) float64 {
	p := testkit.Must(NewPlan(b.Context(), Job{Shapes: []retro.Shape{shape}}, 0))
	var largest float64
	for _, layer := range p.Cost().Layers {
		largest = max(largest, layer.Bytes)
	}
	words, free, err := kernel.NewArena(b.Context(), int(largest/8))
	if err != nil {
		b.Fatal(err)
	}
	defer free()
	clear(words) // so that every page is there
	tables := unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 8*len(words))
	began := time.Now()
	for k := 1; k <= p.Squares(); k++ {
		size := 8 * p.layout(k-1).shapeWords
		err := graph.Parallel(b.Context(), graph.Workers(0), p.layers[k].len(), func(_, parent int) error {
			for _, child := range p.childrenOf(k, parent) {
				if bytes.IndexByte(tables[int(child)*size:][:size], 1) >= 0 {
					b.Error("the tables should be all zeros")
				}
			}
			return nil
		})
		if err != nil {
			b.Fatal(err)
		}
	}
	return time.Since(began).Seconds()
}

// BenchmarkStream gives the streaming limit of a shape: the median time of streamTime.
func BenchmarkStream(b *testing.B) {
	for _, shape := range parseShapes("4x5", "1x28", "2x12", "5x5") {
		b.Run(shape.Name(), func(b *testing.B) {
			var times []float64
			for b.Loop() {
				times = append(times, streamTime(b, shape))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2], "s")
		})
	}
}

// BenchmarkSolve plans and solves a shape and reads its outcomes, for profiling. Whole runs are
// compared by "just bench".
func BenchmarkSolve(b *testing.B) {
	for _, shape := range parseShapes("1x26", "1x28", "2x12", "5x5") {
		b.Run(shape.Name(), func(b *testing.B) {
			for b.Loop() {
				eachShape(b, Job{Shapes: []retro.Shape{shape}}, Options{From: shape.Squares()}, func(l *Layer, shape retro.Shape) { testkit.Must(l.Outcomes(shape)) })
			}
		})
	}
}
