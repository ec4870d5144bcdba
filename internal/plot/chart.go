package plot

import (
	"fmt"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"
)

// A Chart shows how some quantities change with a whole number such as the size of a board.
type Chart struct {
	Title   string
	X, Y    string // the labels of the axes
	Log     bool   // Y has a logarithmic scale, on which zeros are left out
	Percent bool   // Y is a share from 0 to 1, to be shown in per cent
	Series  []Series
	Signed  bool // Y may be negative, unless it is logarithmic
}

// A Series is one line of a chart, with its points in order of X. The legend lists those that
// have a name.
type Series struct {
	Name   string
	Points []Point
}

// Add adds a point at the right.
func (s *Series) Add(x int, y float64) { s.Points = append(s.Points, Point{X: float64(x), Y: y}) }

// A Point is one figure of a series.
type Point = plotter.XY

// Series take these inks and marks in turn. The counts are coprime, so the pairs differ for long.
var (
	seriesInks  = []ink{blue, orange, green, purple, pink, grey}
	seriesMarks = []draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{},
		draw.CrossGlyph{}, draw.SquareGlyph{}, draw.TriangleGlyph{},
	}
)

// Draw draws the chart. It fails if a point is not finite, or negative and not Signed, or there is none to draw.
func (c Chart) Draw() (Picture, error) {
	f := newFigure(c.Title, c.X, c.Y)
	for i, s := range c.Series {
		runs, err := c.runs(s)
		if err != nil {
			return Picture{}, fmt.Errorf("chart %q: %w", c.Title, err)
		}
		colour := seriesInks[i%len(seriesInks)]
		stroke := draw.LineStyle{Color: colour, Width: 1.5}
		marks := &plotter.Scatter{GlyphStyle: draw.GlyphStyle{Color: colour, Radius: 3.5, Shape: seriesMarks[i%len(seriesMarks)]}}
		for _, run := range runs {
			f.Add(&plotter.Line{XYs: run, LineStyle: stroke})
			marks.XYs = append(marks.XYs, run...)
		}
		if len(runs) == 0 {
			continue
		}
		f.Add(marks)
		if s.Name != "" {
			f.legend = append(f.legend, legendEntry{name: s.Name, samples: []plot.Thumbnailer{&plotter.Line{LineStyle: stroke}, marks}})
		}
	}
	if f.X.Min > f.X.Max { // as an axis is until it has a point
		return Picture{}, fmt.Errorf("chart %q has no points to draw", c.Title)
	}
	fitWhole(&f.X)
	if c.Log {
		f.Y.Label.Text += " (log scale)"
		fitLog(&f.Y, c.Percent)
	} else {
		fitLinear(&f.Y, c.Percent)
	}
	return f.picture(700, 350), nil
}

// runs puts a series on the scale, and splits it where the scale cannot show a point, so that no
// line passes over that.
func (c Chart) runs(s Series) ([]plotter.XYs, error) {
	var runs []plotter.XYs
	broken := true
	for _, p := range s.Points {
		switch {
		case p.Y < 0 && (!c.Signed || c.Log) || math.IsNaN(p.Y) || math.IsInf(p.Y, 0):
			return nil, fmt.Errorf("%v at %v cannot be drawn", p.Y, p.X)
		case c.Log && p.Y == 0:
			broken = true
			continue
		case broken:
			runs, broken = append(runs, nil), false
		}
		if c.Log {
			p.Y = math.Log10(p.Y)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], p)
	}
	return runs, nil
}
