package plot

import (
	"bytes"
	"math"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// png returns the picture on white, with three dots to a pixel unless that makes too many.
func (p Picture) png() ([]byte, error) {
	const mostDots = 16 << 20
	dots := min(3, 2*16000/float64(max(p.width, p.height)), math.Sqrt(mostDots/float64(p.width*p.height)))
	c := vgimg.NewWith(vgimg.UseWH(p.width, p.height), vgimg.UseDPI(max(1, int(dots*float64(vg.Inch)))))
	upwards := func(at vg.Point) vg.Point { return pt(at.X, p.height-at.Y) }
	for _, m := range p.marks {
		c.SetColor(m.ink)
		if m.outlines == nil {
			c.Push()
			c.Translate(upwards(m.label.start()))
			c.Rotate(m.label.degrees * math.Pi / 180)
			c.FillString(font.DefaultCache.Lookup(lettering(m.label.size).Font, m.label.size), vg.Point{}, m.label.text)
			c.Pop()
			continue
		}
		var path vg.Path
		for _, o := range m.outlines {
			path.Move(upwards(o.points[0]).Add(vg.Point{X: o.radius}))
			for _, at := range o.points[1:] {
				path.Line(upwards(at))
			}
			if o.radius > 0 {
				path.Arc(upwards(o.points[0]), o.radius, 0, 2*math.Pi)
			}
			if o.closed {
				path.Close()
			}
		}
		if m.line == 0 {
			c.Fill(path)
			continue
		}
		c.SetLineWidth(m.line)
		c.SetLineDash(nil, 0)
		if m.dashes[0] > 0 {
			c.SetLineDash(m.dashes[:], 0)
		}
		c.Stroke(path)
	}
	var out bytes.Buffer
	_, err := vgimg.PngCanvas{Canvas: c}.WriteTo(&out)
	return out.Bytes(), err
}
