// Package plot draws charts, thermographs and boards as small SVG images.
//
// An image needs no other file, and the same data always gives the same bytes. Each has a
// background of its own, light or dark as the reader prefers, so it is legible on any page, and
// nothing in it is told apart by colour alone.
package plot

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
)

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
)

var shades = [...]struct{ light, dark string }{
	paper:  {"#fff", "#0d1117"},
	pen:    {"#1f2328", "#e6edf3"},
	faint:  {"#e4e8ec", "#262c36"},
	blue:   {"#0969da", "#58a6ff"},
	orange: {"#bc4c00", "#f0883e"},
	green:  {"#1a7f37", "#3fb950"},
	purple: {"#8250df", "#bc8cff"},
	pink:   {"#bf3989", "#f778ba"},
	grey:   {"#59636e", "#9198a1"},
}

// RGBA lets an ink pass through gonum as a colour. The canvas uses the ink itself.
func (ink) RGBA() (r, g, b, a uint32) { return color.Black.RGBA() }

// An svg is an image being written, in pixels from its top left corner.
type svg struct {
	bytes.Buffer
	inks []ink // those in use
}

func (s *svg) printf(format string, args ...any) { fmt.Fprintf(s, format+"\n", args...) }

// paint returns the attributes that fill or stroke an element. The light shade is an attribute of
// its own, for the sake of programs that ignore style sheets.
func (s *svg) paint(property string, i ink) string {
	if !slices.Contains(s.inks, i) {
		s.inks = append(s.inks, i)
	}
	return fmt.Sprintf(`class="c%d" color="%s" %s="currentColor"`, i, shades[i].light, property)
}

// finish returns the whole image. The title is what a screen reader says.
func (s *svg) finish(title string, width, height float64) []byte {
	background := s.paint("fill", paper)
	var dark strings.Builder
	for _, i := range s.inks {
		fmt.Fprintf(&dark, ".c%d{color:%s}", i, shades[i].dark)
	}
	var out svg
	out.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s" role="img" `+
		`font-family="Helvetica,Arial,Liberation Sans,sans-serif" font-size="%[3]d" fill="none" stroke-linejoin="round">`,
		pixels(width), pixels(height), fontSize)
	out.printf("<title>%s</title>", escape(title))
	out.printf("<style>@media (prefers-color-scheme:dark){%s}</style>", &dark)
	out.printf(`<rect width="100%%" height="100%%" rx="3" %s/>`, background)
	out.printf("%s</svg>", s.Bytes())
	return out.Bytes()
}

const fontSize = 13

// pixels writes a length to a tenth of a pixel.
func pixels[T ~float64](x T) string {
	return strconv.FormatFloat(float64(int64(math.Round(float64(x)*10)))/10, 'f', -1, 64)
}

func escape(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a Builder cannot fail
	return out.String()
}
