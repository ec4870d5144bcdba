package layers

import (
	"bytes"
	"runtime"
	"testing"
	"time"
	"unsafe"

	"negative/retro"
)

// solveTime plans and solves a shape, and reads its outcomes.
func solveTime(b *testing.B, rules retro.Rules, shape retro.Shape, opts Options) float64 {
	began := time.Now()
	opts.From = shape.Squares()
	eachShape(b, Job{Rules: rules, Shapes: []retro.Shape{shape}}, opts, func(l *Layer, shape retro.Shape) { must(l.Outcomes(shape)) })
	return time.Since(began).Seconds()
}

// streamTime reads each child's table once for each move, on every core, and does nothing else.
func streamTime(b *testing.B, shape retro.Shape) float64 {
	p := must(NewPlan(b.Context(), Job{Shapes: []retro.Shape{shape}}, 0))
	var largest float64
	for _, layer := range p.Cost().Layers {
		largest = max(largest, layer.Bytes)
	}
	words, free, err := newArena(int(largest / 8))
	if err != nil {
		b.Fatal(err)
	}
	defer free()
	clear(words) // so that every page is there
	tables := unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 8*len(words))
	began := time.Now()
	for k := 1; k <= p.Squares(); k++ {
		size := 8 * p.layout(k-1).shapeWords
		err := parallel(b.Context(), workersOr(0), p.layers[k].len(), func(_, parent int) error {
			for child := range p.children(p.layers[k].key(parent)) {
				number, _ := p.layers[k-1].find(child)
				if bytes.IndexByte(tables[number*size:][:size], 1) >= 0 {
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

// BenchmarkSolve gives the time that a shape takes on every core, and its ratios to other ways of
// doing the work, taken in turn. Pick a shape with -bench Solve/1x28.
func BenchmarkSolve(b *testing.B) {
	for _, shape := range parseShapes("1x26", "1x28", "2x12", "5x5") {
		b.Run(shape.Name(), func(b *testing.B) {
			var vector, portable, alone, stream float64
			for b.Loop() {
				vector += solveTime(b, retro.Partisan, shape, Options{})
				portable += solveTime(b, retro.Partisan, shape, Options{Portable: true})
				alone += solveTime(b, retro.Partisan, shape, Options{Workers: 1})
				stream += streamTime(b, shape)
				runtime.GC()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(vector/float64(b.N), "s")
			b.ReportMetric(vector/stream, "solve/stream")
			b.ReportMetric(portable/vector, "portable/vector")
			b.ReportMetric(alone/vector, "one-worker/all")
		})
	}
}

// BenchmarkRules gives the time of each rule set on 1x26, as a ratio to the partisan time.
func BenchmarkRules(b *testing.B) {
	var seconds [4]float64
	solveTime(b, retro.Partisan, retro.StripShape(26), Options{}) // the first use of memory is slow
	for b.Loop() {
		for _, rules := range retro.AllRules() {
			seconds[rules] += solveTime(b, rules, retro.StripShape(26), Options{})
		}
	}
	b.ReportMetric(0, "ns/op")
	for _, rules := range retro.AllRules()[1:] {
		b.ReportMetric(seconds[rules]/seconds[retro.Partisan], rules.String()+"/partisan")
	}
}
