package latex

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
)

// The widths of a line, in ems of 10 points.
const (
	ColumnWidth   = 22.9 // of the class article, in two columns
	DocumentWidth = 48   // of a [Document]
)

const (
	// pageHeight is the height of the tallest table that a page of the class article takes, in lines of \scriptsize.
	pageHeight = 63
	// partHeight is that of each part of a table that is taller. A page takes it in the usual type.
	partHeight = 37
	// between is the room between two columns, in ems.
	between = 1.2
)

// A Head is the top of a table.
type Head struct {
	Columns []Column
	Over    Span // a heading over all the columns but the first, or none
}

// A Column has a heading, and is aligned to the left or the right.
type Column struct {
	Heading Span
	Right   bool
}

// WriteTable writes a tabular that fits a line of the given width, with its widest cells wrapped if need be.
// TeX sets it in smaller type if the line or the page that it finds calls for that. A table that is too long for
// any page becomes several, which follow one another like the words of a paragraph.
//
// The rows are read once, and the first thousands decide the widths. The writer must keep any error.
func WriteTable(out io.Writer, head Head, rows iter.Seq[[]Span], ems float64) {
	const sampled = 5000
	next, stop := iter.Pull(rows)
	defer stop()
	var first [][]Span
	for len(first) < sampled {
		row, ok := next()
		if !ok {
			break
		}
		first = append(first, row)
	}
	l := fit(head, first, ems, len(first) == sampled)

	height := l.height(l.headings())
	for _, row := range first {
		height += l.height(row)
	}
	if height <= pageHeight {
		fmt.Fprint(out, "{", l.setUp(height))
		l.tabular(out, "", first)
		fmt.Fprint(out, "}%\n")
		return
	}
	l.inParts(out, func(yield func([]Span) bool) {
		for _, row := range first {
			if !yield(row) {
				return
			}
		}
		for row, ok := next(); ok && yield(row); {
			row, ok = next()
		}
	})
}

// A layout has the widths of a table's columns, in ems of its type, and the spacing of its rows.
type layout struct {
	Head
	widths  []float64
	stretch float64
}

// fit wraps the widest cells as little as lets the table fit its line, in the largest small type in which it can.
// If more rows are to come, the columns share out the room that is left.
func fit(head Head, rows [][]Span, ems float64, more bool) layout {
	columns := head.Columns
	l := layout{Head: head, widths: make([]float64, len(columns)), stretch: 1.15}
	least, most := make([]float64, len(columns)), make([]float64, len(columns))
	for _, row := range slices.Concat([][]Span{l.headings()}, rows) {
		for i, cell := range row {
			least[i], most[i] = max(least[i], cell.word), max(most[i], cell.width)
			if strings.Contains(cell.TeX, `\frac`) {
				l.stretch = 1.35
			}
		}
	}
	// These are the ems of \footnotesize, \scriptsize and \tiny. Small letters are wide for their size.
	for _, em := range []float64{0.85, 0.8, 0.68} {
		room := ems / em
		for widest := room; widest > 0; widest -= 0.5 {
			for i := range columns {
				l.widths[i] = max(least[i], min(most[i], widest))
			}
			spare := room - l.width()
			if spare < 0 {
				continue
			}
			if more {
				for i := range columns {
					l.widths[i] += spare / float64(len(columns))
				}
			}
			return l
		}
	}
	return l
}

func (l layout) width() float64 {
	total := between * float64(len(l.widths)-1)
	for _, width := range l.widths {
		total += width
	}
	return total
}

func (l layout) headings() (row []Span) {
	for _, c := range l.Columns {
		row = append(row, c.Heading)
	}
	return row
}

// height guesses the height of a row, in lines of text.
func (l layout) height(row []Span) float64 {
	lines := 1
	for i, cell := range row {
		lines = max(lines, cell.extra+int(cell.width/(l.widths[i]+0.1))+1)
	}
	return float64(lines) * l.stretch
}

// setUp returns the commands that choose the type and the spacing for a tabular of some height. Each test is
// in the units of the type that those before it have chosen.
func (l layout) setUp(height float64) string {
	var tex strings.Builder
	for _, size := range []string{`\footnotesize`, `\scriptsize`, `\tiny`} {
		fmt.Fprintf(&tex, `\ifdim\linewidth<%.1fem%s\fi`, l.width(), size)
		if height > partHeight {
			fmt.Fprintf(&tex, `\ifdim0.93\textheight<%.0f\baselineskip%s\fi`, height, size)
		}
		tex.WriteString("\n")
	}
	fmt.Fprintf(&tex, "\\setlength{\\tabcolsep}{%vem}\\renewcommand{\\arraystretch}{%v}%%\n", between/2, l.stretch)
	return tex.String()
}

// inParts writes a long table as many tabulars.
func (l layout) inParts(out io.Writer, rows iter.Seq[[]Span]) {
	const partsInParagraph = 12 // since TeX holds a whole paragraph in memory
	fmt.Fprint(out, Comment("This table is too long for one page, so it is in parts. Outside a float they run on over pages."))
	fmt.Fprint(out, `{\raggedright\lineskip=2ex\clubpenalty=0\widowpenalty=0`, "\n", l.setUp(partHeight))
	var part [][]Span
	height, parts := 0.0, 0
	for row := range rows {
		height += l.height(row)
		if height > partHeight && part != nil {
			l.tabular(out, "[t]", part)
			part, height = nil, l.height(row)
			parts++
			if parts%partsInParagraph == 0 {
				fmt.Fprint(out, `\par`, "\n")
			} else {
				fmt.Fprint(out, `\qquad`, "\n")
			}
		}
		part = append(part, row)
	}
	l.tabular(out, "[t]", part)
	fmt.Fprint(out, "\\par}%\n")
}

func (l layout) tabular(out io.Writer, position string, rows [][]Span) {
	var alignments string
	for _, c := range l.Columns {
		if c.Right {
			alignments += "r"
		} else {
			alignments += "l"
		}
	}
	fmt.Fprintf(out, "\\begin{tabular}%s{@{}%s@{}}\n\\hline\n", position, alignments)
	if l.Over.TeX != "" {
		others := len(l.Columns) - 1
		fmt.Fprintf(out, "& \\multicolumn{%d}{c@{}}{%s} \\\\\n\\cline{2-%d}\n", others, l.Over.TeX, others+1)
	}
	fmt.Fprint(out, l.row(l.headings(), "b"), "\\hline\n")
	for _, row := range rows {
		fmt.Fprint(out, l.row(row, "t"))
	}
	fmt.Fprint(out, "\\hline\n\\end{tabular}")
}

func (l layout) row(cells []Span, baseline string) string {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = cell.TeX
		if cell.boxed || cell.width > l.widths[i] {
			ragged := `\raggedright`
			if l.Columns[i].Right {
				ragged = `\raggedleft`
			}
			texts[i] = fmt.Sprintf(`\parbox[%s]{%.1fem}{%s\strut %s\strut}`, baseline, min(cell.width, l.widths[i]), ragged, cell.TeX)
		}
	}
	return strings.Join(texts, " & ") + " \\\\\n"
}
