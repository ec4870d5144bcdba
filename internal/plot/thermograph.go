package plot

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"negative/internal/latex"
	"negative/internal/lists"
	"negative/retro/cgt"
)

// DrawThermograph draws the thermograph of the value with the given name. By custom, temperature rises
// up the page and values grow to the left. The axes give the corners exactly, where there is room.
func DrawThermograph(name string, t cgt.Thermograph) (_ Picture, err error) {
	defer cgt.Catch(&err)
	if len(t.Left) == 0 || len(t.Right) == 0 {
		return Picture{}, errors.New("a thermograph needs both of its walls")
	}
	const width, height = 520, 380
	// Places are measured from the mast, so that a large mean costs no precision.
	across := func(value cgt.Dyadic) float64 { return t.Mean.Sub(value).Float64() }
	foot := t.Temperature.Float64()
	top := max(foot, 0) + max(0.5, foot/4)

	f := newFigure("Thermograph of "+name, "Value (larger to the left)", "Temperature")
	addLine := func(label string, style draw.LineStyle, xys plotter.XYs) {
		line := &plotter.Line{XYs: xys, LineStyle: style}
		f.Add(line)
		f.legend = append(f.legend, legendEntry{name: label, samples: []plot.Thumbnailer{line}})
	}
	corner := func(p cgt.Point) plotter.XY { return plotter.XY{X: across(p.Value), Y: p.Temperature.Float64()} }
	addLine("Left wall", draw.LineStyle{Color: blue, Width: 2.5}, lists.Map(t.Left, corner))
	addLine("Right wall", draw.LineStyle{Color: orange, Width: 2.5, Dashes: []vg.Length{7, 4}}, lists.Map(t.Right, corner))
	addLine(fmt.Sprintf("Mast at %s, from temperature %s", t.Mean, t.Temperature),
		draw.LineStyle{Color: pen, Width: 2}, plotter.XYs{{Y: foot}, {Y: top}})
	room := max(0.25, (f.X.Max-f.X.Min)/10)
	f.X.Min, f.X.Max = f.X.Min-room, f.X.Max+room

	leftStop, rightStop := t.At(cgt.Dyadic{})
	values, temperatures := []cgt.Dyadic{t.Mean, leftStop, rightStop}, []cgt.Dyadic{t.Temperature, {}}
	for _, p := range slices.Concat(t.Left, t.Right) {
		values, temperatures = append(values, p.Value), append(temperatures, p.Temperature)
	}
	style := lettering(fontSize)
	f.X.Tick.Marker = exactTicks(values, across, func(label string) float64 {
		return (f.X.Max - f.X.Min) * float64(style.Width(label)+8) / (0.8 * width)
	})
	f.Y.Tick.Marker = exactTicks(temperatures, cgt.Dyadic.Float64, func(string) float64 {
		return (f.Y.Max - f.Y.Min) * (fontSize + 2) / (0.65 * height)
	})
	f.grid.Vertical = f.grid.Horizontal
	p := f.picture(width, height)
	if title := &p.marks[0].label; title.text == f.title { // it was not cut short
		title.tex = "Thermograph of " + latex.Result(name).TeX
	}
	return p, nil
}

// exactTicks marks each number whose label, given its size along the axis, covers no earlier one.
func exactTicks(numbers []cgt.Dyadic, place func(cgt.Dyadic) float64, size func(label string) float64) plot.ConstantTicks {
	var ticks plot.ConstantTicks
	for _, n := range numbers {
		tick := plot.Tick{Value: place(n), Label: n.String()}
		if !slices.ContainsFunc(ticks, func(old plot.Tick) bool {
			return math.Abs(old.Value-tick.Value) < (size(old.Label)+size(tick.Label))/2
		}) {
			ticks = append(ticks, tick)
		}
	}
	slices.SortFunc(ticks, func(a, b plot.Tick) int { return cmp.Compare(a.Value, b.Value) })
	return ticks
}
