package plot

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// A canvas lets gonum draw on an svg. Unlike gonum's own it keeps inks, so that one image serves
// both themes, and it joins neighbouring paths of one style, which makes images much smaller.
// One point of gonum's is one pixel.
type canvas struct {
	svg
	height vg.Length
	state
	saved []state

	style string          // the attributes of the path not yet written
	path  strings.Builder // its outline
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
func (c *canvas) Scale(_, _ float64)                          { panic("plot: a canvas cannot scale") }
func (c *canvas) DrawImage(vg.Rectangle, image.Image)         { panic("plot: a canvas holds no bitmaps") }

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

func (c *canvas) Fill(p vg.Path) { c.add(c.paint("fill", c.ink), p) }

func (c *canvas) Stroke(p vg.Path) {
	if c.lineWidth <= 0 {
		return
	}
	width := c.lineWidth
	if width < 1 { // gonum draws its marks in hairlines, which vanish on a screen
		width = 1.5
	}
	style := fmt.Sprintf(`%s stroke-width="%s"`, c.paint("stroke", c.ink), pixels(width))
	if len(c.dashes) == 2 {
		style += fmt.Sprintf(` stroke-dasharray="%s %s"`, pixels(c.dashes[0]), pixels(c.dashes[1]))
	}
	c.add(style, p)
}

func (c *canvas) FillString(face font.Face, p vg.Point, text string) {
	c.flush()
	x, y := c.place(p)
	place := fmt.Sprintf(`x="%s" y="%s"`, x, y)
	if c.angle != 0 {
		place += fmt.Sprintf(` transform="rotate(%.0f %s %s)"`, -c.angle*180/math.Pi, x, y)
	}
	if face.Font.Size != fontSize {
		place += fmt.Sprintf(` font-size="%s"`, pixels(face.Font.Size))
	}
	c.printf("<text %s %s>%s</text>", place, c.paint("fill", c.ink), escape(text))
}

// add draws a path of straight lines and whole circles.
func (c *canvas) add(style string, p vg.Path) {
	if style != c.style {
		c.flush()
		c.style = style
	}
	for _, part := range p {
		x, y := c.place(part.Pos)
		switch part.Type {
		case vg.MoveComp:
			fmt.Fprintf(&c.path, "M%s %s", x, y)
		case vg.LineComp:
			fmt.Fprintf(&c.path, "L%s %s", x, y)
		case vg.ArcComp: // from the rightmost point, in two halves
			fmt.Fprintf(&c.path, "a%[1]s %[1]s 0 0 0-%[2]s 0a%[1]s %[1]s 0 0 0 %[2]s 0", pixels(part.Radius), pixels(2*part.Radius))
		case vg.CloseComp:
			c.path.WriteByte('Z')
		}
	}
}

func (c *canvas) flush() {
	if c.path.Len() > 0 {
		c.printf(`<path %s d="%s"/>`, c.style, &c.path)
		c.path.Reset()
	}
}

// moved applies the current rotation and translation.
func (c *canvas) moved(p vg.Point) vg.Point {
	sin, cos := math.Sincos(c.angle)
	return c.origin.Add(p.Scale(vg.Length(cos))).Add(vg.Point{X: -p.Y, Y: p.X}.Scale(vg.Length(sin)))
}

// place writes where a point of gonum's, whose y runs upwards, stands in the image.
func (c *canvas) place(p vg.Point) (x, y string) {
	p = c.moved(p)
	return pixels(p.X), pixels(c.height - p.Y)
}
