package plot

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// A canvas lets gonum draw on a picture. One point of gonum's is one pixel.
type canvas struct {
	vg.Canvas // nil, for the methods that no plot of ours calls: Scale and DrawImage
	Picture
	state
	saved []state
}

type state struct {
	ink       ink
	lineWidth vg.Length
	dashes    []vg.Length
	origin    vg.Point
	angle     float64
}

func (c *canvas) SetLineWidth(w vg.Length)                    { c.lineWidth = w }
func (c *canvas) SetLineDash(dashes []vg.Length, _ vg.Length) { c.dashes = dashes }
func (c *canvas) Rotate(radians float64)                      { c.angle += radians }
func (c *canvas) Translate(p vg.Point)                        { c.origin = c.moved(p) }
func (c *canvas) Push()                                       { c.saved = append(c.saved, c.state) }

func (c *canvas) Pop() {
	last := len(c.saved) - 1
	c.state, c.saved = c.saved[last], c.saved[:last]
}

func (c *canvas) SetColor(colour color.Color) {
	var ok bool
	if c.ink, ok = colour.(ink); !ok {
		c.ink = pen
	}
}

func (c *canvas) Fill(p vg.Path) { c.add(style{ink: c.ink}, p) }

func (c *canvas) Stroke(p vg.Path) {
	if c.lineWidth <= 0 {
		return
	}
	s := style{ink: c.ink, line: c.lineWidth}
	if s.line < 1 { // gonum draws its marks in hairlines, which vanish on a screen
		s.line = 1.5
	}
	copy(s.dashes[:], c.dashes)
	c.add(s, p)
}

func (c *canvas) FillString(face font.Face, p vg.Point, text string) {
	c.write(c.ink, label{text: text, at: c.place(p), size: face.Font.Size, degrees: c.angle * 180 / math.Pi})
}

// add draws a path of straight lines and whole circles.
func (c *canvas) add(s style, p vg.Path) {
	var outlines []outline
	for _, part := range p {
		if part.Type == vg.MoveComp || outlines == nil {
			outlines = append(outlines, outline{})
		}
		switch last := &outlines[len(outlines)-1]; part.Type {
		case vg.MoveComp, vg.LineComp:
			last.points = append(last.points, c.place(part.Pos))
		case vg.ArcComp:
			*last = circle(c.place(part.Pos), part.Radius)
		case vg.CloseComp:
			last.closed = last.radius == 0
		}
	}
	c.paint(s, outlines...)
}

// moved applies the current rotation and translation.
func (c *canvas) moved(p vg.Point) vg.Point {
	sin, cos := math.Sincos(c.angle)
	return c.origin.Add(p.Scale(vg.Length(cos))).Add(pt(-p.Y, p.X).Scale(vg.Length(sin)))
}

// place returns where a point of gonum's, whose y runs upwards, stands in the picture.
func (c *canvas) place(p vg.Point) vg.Point {
	p = c.moved(p)
	return pt(p.X, c.height-p.Y)
}
