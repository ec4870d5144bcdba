package plot

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A figure is a plot in the house style: a title, a legend in one row, and axes over a faint grid.
type figure struct {
	*plot.Plot
	title  string
	grid   *plotter.Grid
	legend []legendEntry
}

type legendEntry struct {
	name    string
	samples []plot.Thumbnailer
}

// lettering is the style of all text. Liberation Sans has the widths of Helvetica and Arial.
func lettering(size vg.Length) text.Style {
	return text.Style{
		Color:   pen,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		Handler: plot.DefaultTextHandler,
		YAlign:  text.YCenter,
	}
}

func newFigure(title, x, y string) *figure {
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Label.Text, p.Y.Label.Text = x, y
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font = lettering(fontSize).Font
		axis.Label.Padding = 6
		axis.Tick.Label.Font = lettering(fontSize).Font
		axis.Tick.Length = 4
		axis.LineStyle = draw.LineStyle{Color: grey, Width: 1}
		axis.Tick.LineStyle = axis.LineStyle
	}
	grid := &plotter.Grid{Horizontal: draw.LineStyle{Color: faint, Width: 1}}
	p.Add(grid)
	return &figure{Plot: p, title: title, grid: grid}
}

func (f *figure) picture(width, height vg.Length) Picture {
	const margin, row, sample = 14, 24, 26
	c := &canvas{Picture: Picture{title: f.title, width: width, height: height}}
	area := draw.Crop(draw.NewCanvas(c, width, height), margin/2, -margin, margin/2, -margin/2)

	heading := lettering(fontSize + 2)
	area.FillText(heading, pt(area.Min.X, area.Max.Y-row/2), shortened(f.title, heading, area.Size().X))
	area.Max.Y -= row

	style, x := lettering(fontSize), area.Max.X
	for _, entry := range f.legend {
		wide := sample + 6 + style.Width(entry.name)
		if x+wide > area.Max.X {
			x = area.Min.X
			area.Max.Y -= row
		}
		box := vg.Rectangle{Min: pt(x, area.Max.Y), Max: pt(x+sample, area.Max.Y+row)}
		for _, s := range entry.samples {
			s.Thumbnail(&draw.Canvas{Canvas: c, Rectangle: box})
		}
		area.FillText(style, pt(x+sample+6, area.Max.Y+row/2+1), entry.name)
		x += wide + margin + 4
	}
	area.Max.Y -= margin / 2

	f.Draw(area)
	return c.Picture
}

// shortened cuts a line of text to fit a width.
func shortened(line string, style text.Style, width vg.Length) string {
	runes := []rune(line)
	for n := min(len(runes), int(width)/2); n > 0 && style.Width(line) > width; n-- {
		line = string(runes[:n-1]) + "…"
	}
	return line
}
