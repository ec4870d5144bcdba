package layers

import (
	"math"
	"reflect"
	"testing"

	"negative/internal/testkit"
	"negative/retro"
)

func TestStripsAndRingsArePricedExactly(t *testing.T) {
	for _, job := range []Job{
		{Shapes: parseShapes("1x26")},
		{Shapes: parseShapes("1x7", "ring5", "ring27", "ring27", "25x1"), Kind: "remoteness"},
	} {
		got, want := Estimate(job), testkit.Must(NewPlan(t.Context(), job, 0)).Cost()
		if !reflect.DeepEqual(got.Layers, want.Layers) {
			t.Errorf("%v: estimated %v, counted %v", job.Shapes, got.Layers, want.Layers)
		}
	}
}

func TestSampledPricesAreNear(t *testing.T) {
	jobs := [][]retro.Shape{parseShapes("2x10"), parseShapes("4x5", "2x11", "1x22"), parseShapes("3x7"), parseShapes("2x13"), parseShapes("5x5")}
	for _, shapes := range jobs[:testkit.Sized(1, 3, 5)] {
		job := Job{Shapes: shapes}
		got, want := Estimate(job), testkit.Must(NewPlan(t.Context(), job, 0)).Cost()
		gotMemory, _ := got.Peak(0)
		wantMemory, _ := want.Peak(0)
		if math.Abs(gotMemory/wantMemory-1) > 0.2 || math.Abs(got.Positions/want.Positions-1) > 0.2 {
			t.Errorf("%v: estimated %v bytes and %v positions, counted %v and %v", shapes, gotMemory, got.Positions, wantMemory, want.Positions)
		}
	}
}

func TestHugeJobsHaveHugePrices(t *testing.T) {
	for _, shape := range []retro.Shape{
		retro.RectangleShape(8, 8), retro.StripShape(60), retro.RectangleShape(30, 30), retro.RectangleShape(100, 100), retro.StripShape(5000),
	} {
		cost := Estimate(Job{Shapes: []retro.Shape{shape}})
		memory, disk := cost.Peak(1 << 30)
		for _, figure := range []float64{cost.Bytes, cost.Positions, memory, disk, cost.Seconds * 1e9} {
			if !(figure > 1<<57) { // false of NaN too
				t.Errorf("%v has a figure of %v", shape, figure)
			}
		}
	}
}
