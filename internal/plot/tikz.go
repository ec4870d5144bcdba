package plot

import (
	"cmp"
	"fmt"
	"strings"

	"gonum.org/v1/plot/vg"

	"negative/internal/latex"
	"negative/internal/lists"
	"negative/internal/usertext"
)

// PrintSize returns the picture's size on paper, in points.
func (p Picture) PrintSize() (width, height float64) { return p.onPaper(p.width), p.onPaper(p.height) }

// onPaper returns a length in points.
func (p Picture) onPaper(x vg.Length) float64 { return float64(x * p.shrinkage() * printSize) }

// checkForTeX refuses a picture that would leave too little of TeX's memory for the paper around it.
func (p Picture) checkForTeX() error {
	const mostParts = 6000 // which take 1.8 million words, of the 3.1 million that pdfTeX has free
	parts := 0
	for _, m := range p.marks {
		parts += max(1, len(m.outlines))
	}
	if parts > mostParts {
		return fmt.Errorf("this picture is too large for TeX's memory: it has %s shapes and letters, and the limit is %s; "+
			"write a .pdf file for \\includegraphics", usertext.Count(parts), usertext.Count(mostParts))
	}
	return nil
}

// TikZ returns the picture as a tikzpicture, whose baseline is that of a board's first row. One that
// may be too large for its page shrinks to fit.
func (p Picture) TikZ() string {
	const narrowColumn, shortPage = 210, 450 // points
	scale := p.shrinkage()
	place := func(at vg.Point) string { return "(" + pixels(at.X*scale) + "," + pixels(at.Y*scale) + ")" }
	points := func(x vg.Length) string { return pixels(x*scale*printSize) + "pt" }

	var out strings.Builder
	fmt.Fprintf(&out, "\\begin{tikzpicture}[x=%[1]vpt,y=-%[1]vpt,baseline=-%s,line join=round,\n", printSize, points(border+cell/2+letterDrop))
	out.WriteString("  every node/.style={anchor=base west,inner sep=0pt,font=\\fontsize{8}{9}\\sffamily}]\n")
	var defined [len(shades)]bool
	for _, m := range p.marks {
		if r, g, b := m.ink.rgb(); !defined[m.ink] {
			fmt.Fprintf(&out, "\\definecolor{ink%d}{RGB}{%d,%d,%d}\n", m.ink, r, g, b)
		}
		defined[m.ink] = true
	}
	fmt.Fprintf(&out, "\\useasboundingbox (0,0) rectangle %s;\n", place(pt(p.width, p.height)))
	for _, m := range p.marks {
		options := fmt.Sprint("ink", int(m.ink))
		if m.outlines == nil {
			text := cmp.Or(m.label.tex, latex.Escape(m.label.text))
			fmt.Fprintf(&out, "\\node[%s%s] at %s {%s};\n", options, m.label.tikzOptions(scale), place(m.label.at), text)
			continue
		}
		command := "fill"
		if m.line > 0 {
			command, options = "draw", options+",line width="+points(m.line)
		}
		if m.dashes[0] > 0 {
			options += ",dash pattern=on " + points(m.dashes[0]) + " off " + points(m.dashes[1])
		}
		for _, o := range m.outlines {
			places := lists.Map(o.points, place)
			if o.closed {
				places = append(places, "cycle")
			}
			if o.radius > 0 {
				places[0] += " circle[radius=" + points(o.radius) + "]"
			}
			fmt.Fprintf(&out, "\\%s[%s] %s;\n", command, options, strings.Join(places, " -- "))
		}
	}
	tikz := out.String() + `\end{tikzpicture}`
	width, height := p.PrintSize()
	if width > narrowColumn {
		tikz = `\noindent` + latex.WithinLine(tikz)
	}
	if height > shortPage {
		tikz = `\resizebox*{!}{\ifdim\totalheight>0.9\textheight0.9\textheight\else\totalheight\fi}{%` + "\n" + tikz + "}"
	}
	return tikz
}

func (l label) tikzOptions(scale vg.Length) (options string) {
	if l.centred {
		options += ",anchor=base"
	}
	if l.degrees != 0 {
		options += fmt.Sprintf(",rotate=%.0f", l.degrees)
	}
	if size := scale * l.size / fontSize; size != 1 {
		options += fmt.Sprintf(",scale=%.2f", size)
	}
	return options
}
