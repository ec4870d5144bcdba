package plot

import (
	"bytes"
	"strings"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"
)

// pdf returns one page of the picture's size, with the letters that it uses embedded. It does without
// gonum's canvas for PDF, which writes the time of day and garbles all but ASCII.
func (p Picture) pdf() ([]byte, error) {
	const family = "sans"
	points := p.onPaper
	place := func(at vg.Point) (x, y float64) { return points(at.X), points(at.Y) }
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: points(p.width), Ht: points(p.height)}})
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetCatalogSort(true)
	doc.AddUTF8FontFromBytes(family, "", bytes.Clone(liberationsansregular.TTF))
	doc.AddPage()
	doc.SetLineJoinStyle("round")
	for _, m := range p.marks {
		if m.outlines == nil {
			x, y := place(m.label.start())
			doc.SetFont(family, "", points(m.label.size))
			doc.SetTextColor(m.ink.rgb())
			doc.TransformBegin()
			doc.TransformRotate(m.label.degrees, x, y)
			doc.Text(x, y, strings.Map(twoBytes, m.label.text))
			doc.TransformEnd()
			continue
		}
		paint, dashes := "F", []float64{}
		if m.line > 0 {
			paint = "D"
		}
		if m.dashes[0] > 0 {
			dashes = []float64{points(m.dashes[0]), points(m.dashes[1])}
		}
		doc.SetFillColor(m.ink.rgb())
		doc.SetDrawColor(m.ink.rgb())
		doc.SetLineWidth(points(m.line))
		doc.SetDashPattern(dashes, 0)
		for _, o := range m.outlines {
			x, y := place(o.points[0])
			if o.radius > 0 {
				doc.Circle(x, y, points(o.radius), paint)
				continue
			}
			doc.MoveTo(x, y)
			for _, at := range o.points[1:] {
				doc.LineTo(place(at))
			}
			if o.closed {
				doc.ClosePath()
			}
			doc.DrawPath(paint)
		}
	}
	var out bytes.Buffer
	err := doc.Output(&out)
	return out.Bytes(), err
}

// twoBytes replaces a character that fpdf cannot number.
func twoBytes(r rune) rune {
	if r > 0xffff {
		return '?'
	}
	return r
}
