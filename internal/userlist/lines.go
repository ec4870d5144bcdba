// Package userlist reads a list of one entry a line, as editors, spreadsheets and scripts save them.
package userlist

import (
	"errors"
	"io"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"negative/internal/usertext"
)

// Lines yields each line that holds more than space and a comment, which runs from # to the end
// of the line. It yields a line as soon as it has read it, and goes on after a bad one.
func Lines(r io.Reader) iter.Seq[usertext.Line] {
	return func(yield func(usertext.Line) bool) {
		for e := range rawLines(r) {
			e.Text = trimInvisible(uncommented(usertext.Plain(e.Text)))
			if (e.Text != "" || e.Err != nil) && !yield(e) {
				return
			}
		}
	}
}

func uncommented(text string) string {
	text, _, _ = strings.Cut(text, "#")
	return text
}

// trimInvisible drops space from both ends, with the invisible marks that pasting and joining files leave.
func trimInvisible(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == '\x1a' })
}

// rawLines yields every line, and stops early only if the input fails or is not text.
func rawLines(r io.Reader) iter.Seq[usertext.Line] {
	return func(yield func(usertext.Line) bool) {
		for e := range usertext.Lines(r) {
			if !utf8.ValidString(uncommented(e.Text)) {
				e.Text, e.Err = "", errors.New("not UTF-8; save the file as UTF-8")
			}
			if !yield(e) {
				return
			}
		}
	}
}
