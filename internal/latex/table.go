package latex

import (
	"fmt"
	"io"
	"iter"
	"strings"
)

// The widths of a line, in ems of 10 points.
const (
	ArticleWidth  = 34.5 // of the class article
	DocumentWidth = 48   // of a [Document]
)

// A Column has a heading, and is aligned to the left or the right.
type Column struct {
	Heading Span
	Right   bool
}

// WriteTable writes a table that fits a line of the given width, in smaller type and with its widest
// cells wrapped if need be. One that is too long for a page is a longtable. The rows are read once,
// and the first thousands decide the widths. The writer must keep any error.
func WriteTable(out io.Writer, columns []Column, rows iter.Seq[[]Span], ems float64) {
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
	l := fit(columns, first, ems)

	var alignments string
	var headings []Span
	for _, c := range columns {
		if c.Right {
			alignments += "r"
		} else {
			alignments += "l"
		}
		headings = append(headings, c.Heading)
	}
	environment, afterHead := "tabular", ""
	if l.lines(first) > mostLines {
		environment, afterHead = "longtable", `\endhead`
	}
	fmt.Fprintf(out, "{%s\\renewcommand{\\arraystretch}{1.2}%%\n\\begin{%s}{@{}%s@{}}\n", l.size, environment, alignments)
	fmt.Fprintf(out, "\\hline\n%s\\hline%s\n", l.row(headings, "b"), afterHead)
	for _, row := range first {
		fmt.Fprint(out, l.row(row, "t"))
	}
	for row, ok := next(); ok; row, ok = next() {
		fmt.Fprint(out, l.row(row, "t"))
	}
	fmt.Fprintf(out, "\\hline\n\\end{%s}}\n", environment)
}

// mostLines is the length of the longest table that is kept on one page.
const mostLines = 32

// A layout is the size of a table's type, and the widths of its columns in ems of that.
type layout struct {
	columns []Column
	size    string
	widths  []float64
}

// sizes are those of type, each with its em in ems of 10 points. Small letters are wide for their size.
var sizes = []struct {
	command string
	em      float64
}{
	{"", 1},
	{`\footnotesize\setlength{\tabcolsep}{0.6em}`, 0.85},
	{`\scriptsize\setlength{\tabcolsep}{0.6em}`, 0.8},
	{`\tiny\setlength{\tabcolsep}{0.6em}`, 0.68},
}

// fit takes the usual size of type if no cell need be wrapped. Otherwise it takes the largest smaller
// size at which the table fits the line with its widest cells wrapped.
func fit(columns []Column, rows [][]Span, ems float64) (l layout) {
	const between = 1.2
	least, most := make([]float64, len(columns)), make([]float64, len(columns))
	for i, c := range columns {
		least[i], most[i] = c.Heading.word, c.Heading.width
		for _, row := range rows {
			least[i], most[i] = max(least[i], row[i].word), max(most[i], row[i].width)
		}
	}
	l = layout{columns: columns, widths: make([]float64, len(columns))}
	for i, size := range sizes {
		l.size = size.command
		room := ems/size.em - between*float64(len(columns)-1)
		for widest := ems / size.em; widest > 0; widest -= 0.5 {
			total := 0.0
			for j := range columns {
				l.widths[j] = max(least[j], min(most[j], widest))
				total += l.widths[j]
			}
			if total <= room {
				for j := range columns { // for the rows that are still to come
					l.widths[j] += (room - total) / float64(len(columns))
				}
				return l
			} else if i == 0 {
				break
			}
		}
	}
	return l
}

func (l layout) row(cells []Span, baseline string) string {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = cell.TeX
		if cell.boxed || cell.width > l.widths[i] {
			ragged := `\raggedright`
			if l.columns[i].Right {
				ragged = `\raggedleft`
			}
			texts[i] = fmt.Sprintf(`\parbox[%s]{%.1fem}{%s\strut %s\strut}`, baseline, min(cell.width, l.widths[i]), ragged, cell.TeX)
		}
	}
	return strings.Join(texts, " & ") + " \\\\\n"
}

// lines guesses how many lines some rows take.
func (l layout) lines(rows [][]Span) (total int) {
	for _, row := range rows {
		lines := 1
		for i, cell := range row {
			lines = max(lines, cell.extra+int(cell.width/(l.widths[i]+0.1))+1)
		}
		total += lines
	}
	return total
}
