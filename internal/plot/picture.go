// Package plot draws charts, thermographs and boards, as SVG, PDF, PNG or TikZ.
//
// An image needs no other file, the same data always gives the same bytes, and nothing in it is told
// apart by colour alone. An SVG image has a background of its own, light or dark as the reader
// prefers, so it is legible on any page.
package plot

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"
)

// A Picture is a drawing that has no format yet.
type Picture struct {
	title         string    // what a screen reader says
	width, height vg.Length // in pixels, as are all lengths; places count from the top left corner
	marks         []mark    // from the back to the front
}

// Formats lists the endings of the files that a picture can be: .tex is TikZ.
var Formats = []string{".svg", ".pdf", ".png", ".tex"}

// Encode returns the picture as a file with one of the endings of [Formats], in either case.
func (p Picture) Encode(ending string) ([]byte, error) {
	switch strings.ToLower(ending) {
	case ".svg":
		return p.SVG(), nil
	case ".pdf":
		return p.pdf()
	case ".png":
		return p.png()
	case ".tex":
		if err := p.checkForTeX(); err != nil {
			return nil, err
		}
		return []byte("% This picture needs \\usepackage{tikz}.\n" + p.TikZ() + "%\n"), nil
	}
	return nil, fmt.Errorf("a picture cannot be a %q file; the choices are %s", ending, strings.Join(Formats, ", "))
}

// A mark is some outlines in one style, or else a line of text.
type mark struct {
	style
	outlines []outline
	label    label
}

// A style says how outlines are painted.
type style struct {
	ink    ink
	line   vg.Length    // the width of their line, or 0 if they are filled
	dashes [2]vg.Length // on and off, if it is dashed
}

// An outline is straight lines through some points or, if it has a radius, a circle round one.
type outline struct {
	points []vg.Point
	closed bool
	radius vg.Length
}

// A label is a line of text, whose baseline has its start or its centre at a point.
type label struct {
	text    string
	tex     string // the text in LaTeX, if that is more than escaping it
	at      vg.Point
	size    vg.Length
	degrees float64 // anticlockwise
	centred bool
}

func pt(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: y} }

func through(points ...vg.Point) outline { return outline{points: points} }

func circle(centre vg.Point, radius vg.Length) outline {
	return outline{points: []vg.Point{centre}, radius: radius}
}

// paint adds outlines. It joins them to the last mark if it can, which makes images much smaller.
func (p *Picture) paint(s style, outlines ...outline) {
	if last := len(p.marks) - 1; last >= 0 && p.marks[last].style == s && p.marks[last].outlines != nil {
		p.marks[last].outlines = append(p.marks[last].outlines, outlines...)
	} else if len(outlines) > 0 {
		p.marks = append(p.marks, mark{style: s, outlines: slices.Clone(outlines)})
	}
}

func (p *Picture) write(i ink, l label) {
	p.marks = append(p.marks, mark{style: style{ink: i}, label: l})
}

// start returns where a label's baseline starts.
func (l label) start() vg.Point {
	if l.centred {
		l.at.X -= lettering(l.size).Width(l.text) / 2
	}
	return l.at
}

const (
	fontSize  = 13
	printSize = 0.6 // the points that a pixel takes on paper, which makes text about 8 points
)

// shrinkage returns the factor, at most 1, that brings the picture within what TeX and readers of PDF take.
func (p Picture) shrinkage() vg.Length { return min(1, 16000/max(p.width, p.height)) }

// An ink is a colour with a shade for each theme.
type ink int

const (
	paper ink = iota
	pen
	faint // grid lines
	blue
	orange
	green
	purple
	pink
	grey
	black // squares look the same in both themes
	white
	rim
)

var shades = [...]struct{ light, dark uint32 }{
	paper:  {0xffffff, 0x0d1117},
	pen:    {0x1f2328, 0xe6edf3},
	faint:  {0xe4e8ec, 0x262c36},
	blue:   {0x0969da, 0x58a6ff},
	orange: {0xbc4c00, 0xf0883e},
	green:  {0x1a7f37, 0x3fb950},
	purple: {0x8250df, 0xbc8cff},
	pink:   {0xbf3989, 0xf778ba},
	grey:   {0x59636e, 0x9198a1},
	black:  {0x000000, 0x000000},
	white:  {0xffffff, 0xffffff},
	rim:    {0x818b98, 0x818b98},
}

// rgb returns the light shade.
func (i ink) rgb() (r, g, b int) {
	shade := int(shades[i].light)
	return shade >> 16, shade >> 8 & 0xff, shade & 0xff
}

// RGBA lets an ink pass through gonum as a colour.
func (i ink) RGBA() (_, _, _, _ uint32) {
	r, g, b := i.rgb()
	return color.RGBA{uint8(r), uint8(g), uint8(b), 0xff}.RGBA()
}

// pixels writes a length to a tenth of a pixel.
func pixels(x vg.Length) string {
	return strconv.FormatFloat(float64(int64(math.Round(float64(x)*10)))/10, 'f', -1, 64)
}
