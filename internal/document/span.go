package document

import (
	"strings"
	"unicode"

	"negative/internal/plot"
)

// A Span is a part of a paragraph, a heading or a cell. It has one of the types in this file, or it is
//   - nil, which is blank;
//   - an int or an int64, which gets thousands separators;
//   - a string or anything else that fmt can print, which may come from a user and stays plain text.
type Span = any

// The spans that hold characters.
type (
	// Words are the program's own. Unlike a string, they keep their spaces and line breaks.
	Words string
	// Code is set in a typewriter's letters.
	Code string
	// A Result is what an expression comes to. LaTeX sets it as mathematics if it is a value.
	Result string
	// A Formula is part of a law or a proof. LaTeX sets it as mathematics.
	Formula string
)

// Break starts a new line in a cell or an item of a list.
const Break Words = "\n"

// The spans that hold other spans.
type (
	// A Text is some spans, one after another. As a block it is a paragraph.
	Text []Span
	// Strong is set in bold.
	Strong []Span
	// Emphasis is set in italics.
	Emphasis []Span
	// OnScreen holds spans, or blocks, that are left out on paper.
	OnScreen []any
)

// An Image is a picture. As a block it is a figure.
type Image struct {
	Path    string // of its SVG file, from the top of the reports
	Alt     string // what a screen reader says
	Picture plot.Picture
}

type link struct {
	label  Span
	target string
}

// Link leads to a file, whose path starts at the top of the reports. With no path, it leads to the
// heading that has the same words as its label.
func Link(label Span, path string) Span { return link{label: label, target: path} }

// Textf puts a span in the place of each %s, and makes strong what stands between ** and **.
// The format's type keeps a user's string from being passed as one.
func Textf(format Words, spans ...Span) (text Text) {
	for i, part := range strings.Split(string(format), "**") {
		var run Text
		for j, words := range strings.Split(part, "%s") {
			if j > 0 {
				run, spans = append(run, spans[0]), spans[1:]
			}
			run = append(run, Words(words))
		}
		if i%2 == 1 {
			run = Text{Strong(run)}
		}
		text = append(text, run...)
	}
	return text
}

// Join puts a separator between some spans.
func Join(spans []Span, separator Words) (text Text) {
	for i, span := range spans {
		if i > 0 {
			text = append(text, separator)
		}
		text = append(text, span)
	}
	return text
}

// OneLine makes each run of spaces, line breaks and control characters one space, and trims the ends.
func OneLine(s string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(s, "\uFFFD"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r)
	}), " ")
}
