package plot

import (
	"math"
	"strconv"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/plot"
)

// fitWhole gives an axis of whole numbers round ticks, and some room at each end.
func fitWhole(axis *plot.Axis) {
	step := roundStep(max(1, (axis.Max-axis.Min)/18))
	var ticks plot.ConstantTicks
	for x := math.Ceil(axis.Min/step) * step; x <= axis.Max; x += step {
		ticks = append(ticks, plot.Tick{Value: x, Label: humanize.Comma(int64(x))})
	}
	axis.Min, axis.Max, axis.Tick.Marker = axis.Min-step/4, axis.Max+step/4, ticks
}

// fitLinear runs an axis between round numbers, and through zero.
func fitLinear(axis *plot.Axis, percent bool) {
	low, high := min(axis.Min, 0), max(axis.Max, 0)
	if low == high {
		high = 1
	}
	step := roundStep((high - low) / 6)
	if !percent {
		step = max(step, 1)
	}
	var ticks plot.ConstantTicks
	for i := int(math.Floor(low/step + slack)); i <= int(math.Ceil(high/step-slack)); i++ {
		ticks = append(ticks, plot.Tick{Value: float64(i) * step, Label: tickText(float64(i)*step, percent)})
	}
	setTicks(axis, ticks)
}

// fitLog runs an axis of logarithms between powers of ten.
func fitLog(axis *plot.Axis, percent bool) {
	low := int(math.Floor(axis.Min + slack))
	high := max(low+1, int(math.Ceil(axis.Max-slack)))
	if percent && high > 0 {
		low, high = low-1, high-1 // no share passes 100%
	}
	step := (high-low)/9 + 1
	var ticks plot.ConstantTicks
	for power := low; power < high+step; power += step {
		ticks = append(ticks, plot.Tick{Value: float64(power), Label: tickText(math.Pow10(power), percent)})
	}
	setTicks(axis, ticks)
}

// slack keeps a figure that is round but for rounding error from adding a tick.
const slack = 1e-9

func setTicks(axis *plot.Axis, ticks plot.ConstantTicks) {
	axis.Min, axis.Max, axis.Tick.Marker = min(axis.Min, ticks[0].Value), max(axis.Max, ticks[len(ticks)-1].Value), ticks
}

// roundStep returns the least of 1, 2 and 5 times a power of ten that is at least x.
func roundStep(x float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(x))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= x*(1-slack) {
			return factor * power
		}
	}
	return 10 * power
}

// tickText writes a round number, less any rounding error.
func tickText(value float64, percent bool) string {
	unit := ""
	if percent {
		value, unit = 100*value, "%"
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 6, 64), 64)
	return humanize.Commaf(value) + unit
}
