package latex

import (
	"strings"
	"unicode/utf8"

	"negative/internal/valuetex"
)

// A Span is some LaTeX that fits in a paragraph or a cell, with a guess at its size in ems.
type Span struct {
	TeX   string
	width float64 // of its longest line, if none is wrapped
	word  float64 // of its longest part that cannot be wrapped
	boxed bool    // whether a cell must put it in a \parbox, as it has line breaks or shrinks to the line's width
	extra int     // the lines that it takes besides its first, if none is wrapped
}

// The widths of characters, in ems. They err on the wide side.
const romanWidth, typewriterWidth, mathWidth = 0.5, 0.53, 0.66

// Box sets a picture of the given size in points, with some room above and below. A wide picture
// shrinks to fit its column.
func Box(tex string, width, height float64) Span {
	const smallEm, line = 8.5, 14 // points
	const widest = 16             // ems
	ems := width / smallEm
	if ems > widest {
		tex = WithinLine(tex)
	}
	return Span{
		TeX:   `\raisebox{0pt}[\dimexpr\height+2pt][\dimexpr\depth+3pt]{` + tex + `}`,
		width: ems, word: min(ems, widest), boxed: ems > widest, extra: int(height / line),
	}
}

// WithinLine shrinks a picture if it is wider than the line.
func WithinLine(tex string) string {
	return `\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%` + "\n" + tex + "}"
}

func measured(tex, text string, character float64) Span {
	s := Span{TeX: tex, width: character * float64(utf8.RuneCountInString(text))}
	for word := range strings.SplitSeq(text, " ") {
		s.word = max(s.word, character*float64(min(utf8.RuneCountInString(word), longWord)))
	}
	return s
}

// Text sets plain text.
func Text(text string) Span { return measured(Escape(text), text, romanWidth) }

// Code sets plain text in a typewriter's letters.
func Code(text string) Span {
	return measured(`\texttt{`+escape(text, true)+`}`, text, typewriterWidth)
}

// Result sets a value that is in plain notation as mathematics, and anything else as code.
func Result(text string) Span {
	math, ok := valuetex.Of(text)
	if !ok {
		return Code(text)
	}
	if len(text) > longWord {
		math = strings.ReplaceAll(math, ",", `,\allowbreak `)
	}
	s := measured("$"+math+"$", text, mathWidth)
	s.word = min(s.word, 6)
	return s
}

// Styled returns the span as the argument of a command such as \textbf.
func (s Span) Styled(command string) Span {
	const wider = 1.15
	s.TeX = command + "{" + s.TeX + "}"
	s.width *= wider
	s.word *= wider
	return s
}

// Break starts a new line.
var Break = Span{TeX: "\\mbox{}\\\\\n", boxed: true, extra: 1}

// Join sets some spans one after another.
func Join(spans []Span) (s Span) {
	line := 0.0 // the width of the last
	for _, next := range spans {
		s.TeX += next.TeX
		line += next.width
		if next == Break {
			line = 0
		}
		s.extra += next.extra
		s.width = max(s.width, line)
		s.word = max(s.word, next.word)
		s.boxed = s.boxed || next.boxed
	}
	return s
}

// Listing shows lines of plain text exactly.
func Listing(text string) string {
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		lines = append(lines, `\mbox{}`+escape(line, true))
	}
	return "\\begin{flushleft}\\footnotesize\\ttfamily\n" + strings.Join(lines, "\\\\\n") + "\n\\end{flushleft}"
}
