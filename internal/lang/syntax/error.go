package syntax

import (
	"fmt"
	"strings"
)

// A Source is an expression and the name of the place where it was written.
type Source struct{ Field, Text string }

// An Error is a fault in a conjecture or in a definition.
type Error struct {
	Field   string // the key of the spec, such as "claim", or "definitions.NAME"
	Source  string // the expression, if the fault is in one
	Line    int    // within Source, from 1
	Column  int    // in characters, from 1; 0 if the fault has no one place
	Cause   string
	Nearest string // the right name that was most likely meant, if any
}

// FieldError returns an error that has no one place.
func FieldError(field, format string, args ...any) *Error {
	return &Error{Field: field, Cause: fmt.Sprintf(format, args...)}
}

// Errorf returns an error at a place, which is counted in characters from the start of the source.
func (s Source) Errorf(at int, format string, args ...any) *Error {
	e := FieldError(s.Field, format, args...)
	e.Source = s.Text
	if text := []rune(s.Text); len(text) > 0 {
		before := strings.Split(string(text[:min(at, len(text))]), "\n")
		e.Line, e.Column = len(before), len([]rune(before[len(before)-1]))+1
	}
	return e
}

func (e *Error) Error() string {
	switch {
	case e.Line > 1:
		return fmt.Sprintf("%s, line %d, column %d: %s", e.Field, e.Line, e.Column, e.Cause)
	case e.Column > 0:
		return fmt.Sprintf("%s, column %d: %s", e.Field, e.Column, e.Cause)
	}
	return e.Field + ": " + e.Cause
}

// Caret returns two lines: the expression, and a caret under the fault. It is "" without a column.
func (e *Error) Caret() string {
	const context = 70 // characters on each side
	if e.Column == 0 {
		return ""
	}
	line := []rune(strings.Split(e.Source, "\n")[e.Line-1])
	for i, r := range line {
		if r < ' ' {
			line[i] = ' '
		}
	}
	from := max(e.Column-1-context, 0)
	shown := string(line[from:min(e.Column+context, len(line))])
	return strings.TrimRight(shown, " ") + "\n" + strings.Repeat(" ", e.Column-1-from) + "^"
}
