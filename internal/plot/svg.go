package plot

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
)

// SVG returns the picture as an SVG image.
func (p Picture) SVG() []byte {
	var body svg
	body.printf(`<rect width="100%%" height="100%%" rx="3" %s/>`, body.paint("fill", paper))
	for _, m := range p.marks {
		if m.outlines != nil {
			body.path(m)
		} else {
			body.text(m)
		}
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s" role="img" `+
		`font-family="Helvetica,Arial,Liberation Sans,sans-serif" font-size="%[3]d" fill="none" stroke-linejoin="round">`+"\n"+
		"<title>%[4]s</title>\n<style>@media (prefers-color-scheme:dark){%[5]s}</style>\n%[6]s</svg>\n",
		pixels(p.width), pixels(p.height), fontSize, escape(p.title), body.dark, body.Bytes())
}

// An svg is an image being written.
type svg struct {
	bytes.Buffer
	dark string // the rules of style for the inks in use that change with the theme
}

func (s *svg) printf(format string, args ...any) { fmt.Fprintf(s, format+"\n", args...) }

// paint returns the attributes that fill or stroke an element. The light shade is an attribute of
// its own, for the sake of programs that ignore style sheets.
func (s *svg) paint(property string, i ink) string {
	if shades[i].light == shades[i].dark {
		return fmt.Sprintf(`%s="#%06x"`, property, shades[i].light)
	}
	if rule := fmt.Sprintf(".c%d{color:#%06x}", i, shades[i].dark); !strings.Contains(s.dark, rule) {
		s.dark += rule
	}
	return fmt.Sprintf(`class="c%d" color="#%06x" %s="currentColor"`, i, shades[i].light, property)
}

func (s *svg) path(m mark) {
	var d strings.Builder
	for _, o := range m.outlines {
		for i, at := range o.points {
			fmt.Fprintf(&d, "%c%s %s", "ML"[min(i, 1)], pixels(at.X+o.radius), pixels(at.Y))
		}
		if o.radius > 0 { // from the rightmost point, in two halves
			fmt.Fprintf(&d, "a%[1]s %[1]s 0 0 0-%[2]s 0a%[1]s %[1]s 0 0 0 %[2]s 0", pixels(o.radius), pixels(2*o.radius))
		}
		if o.closed || o.radius > 0 {
			d.WriteByte('Z')
		}
	}
	attributes := s.paint("fill", m.ink)
	if m.line > 0 {
		attributes = fmt.Sprintf(`%s stroke-width="%s"`, s.paint("stroke", m.ink), pixels(m.line))
	}
	if m.dashes[0] > 0 {
		attributes += fmt.Sprintf(` stroke-dasharray="%s %s"`, pixels(m.dashes[0]), pixels(m.dashes[1]))
	}
	s.printf(`<path %s d="%s"/>`, attributes, &d)
}

func (s *svg) text(m mark) {
	x, y := pixels(m.label.at.X), pixels(m.label.at.Y)
	attributes := fmt.Sprintf(`x="%s" y="%s"`, x, y)
	if m.label.degrees != 0 {
		attributes += fmt.Sprintf(` transform="rotate(%.0f %s %s)"`, -m.label.degrees, x, y)
	}
	if m.label.size != fontSize {
		attributes += fmt.Sprintf(` font-size="%s"`, pixels(m.label.size))
	}
	if m.label.centred {
		attributes += ` text-anchor="middle"`
	}
	s.printf("<text %s %s>%s</text>", attributes, s.paint("fill", m.ink), escape(m.label.text))
}

func escape(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a Builder cannot fail
	return out.String()
}
