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
	last  float64 // of its last line
	boxed bool    // whether a cell must give it a paragraph, as it has several lines or fits itself to one
	extra int     // the lines that it takes besides its first, if none is wrapped
}

// The widths of characters, in ems. They err on the wide side.
const romanWidth, typewriterWidth, mathWidth = 0.5, 0.53, 0.66

// Box sets a picture, whose size is in points whatever the type, with some room above and below. A wide
// one shrinks to fit its column.
func Box(tex string, width, height float64) Span {
	const smallEm, line, widest = 8.5, 14, 16 // the last in ems
	shrinks := width/smallEm > widest
	if shrinks {
		tex = WithinLine(tex)
	}
	s := unwrapped(`\raisebox{0pt}[\dimexpr\height+2pt][\dimexpr\depth+3pt]{`+tex+`}`, width/smallEm)
	s.word, s.boxed, s.extra = min(s.word, widest), shrinks, int(height/line)
	return s
}

// WithinLine shrinks a picture if it is wider than the line.
func WithinLine(tex string) string {
	return `\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%` + "\n" + tex + "}"
}

func unwrapped(tex string, ems float64) Span { return Span{TeX: tex, width: ems, word: ems, last: ems} }

func measured(tex, text string, character float64) Span {
	s := unwrapped(tex, character*float64(utf8.RuneCountInString(text)))
	s.word = 0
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
	s.TeX, s.width, s.word, s.last = command+"{"+s.TeX+"}", 1.15*s.width, 1.15*s.word, 1.15*s.last
	return s
}

// Add appends another span.
func (s *Span) Add(next Span) {
	s.TeX += next.TeX
	s.last += next.width
	s.extra += next.extra
	s.width, s.word, s.boxed = max(s.width, s.last), max(s.word, next.word), s.boxed || next.boxed
}

// Break starts a new line.
func (s *Span) Break() {
	s.TeX += "\\mbox{}\\\\\n"
	s.last, s.extra, s.boxed = 0, s.extra+1, true
}

// Listing shows lines of plain text exactly.
func Listing(text string) string {
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		lines = append(lines, `\mbox{}`+escape(line, true))
	}
	return "\\begin{flushleft}\\footnotesize\\ttfamily\n" + strings.Join(lines, "\\\\\n") + "\n\\end{flushleft}"
}
