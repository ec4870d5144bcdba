package lang

import (
	"fmt"
	"strings"

	"negative/internal/lang/typed"
)

// An Error is a fault in a [Spec] or in a definition.
type Error struct {
	Field   string // the key of the spec, such as "claim", or "definitions.NAME"
	Source  string // the expression, if the fault is in one
	Line    int    // within Source, from 1
	Column  int    // in characters, from 1; 0 if the fault has no one place
	Cause   string
	Nearest string // the right name that was most likely meant, if any
}

func fieldError(field, format string, args ...any) *Error {
	return &Error{Field: field, Cause: fmt.Sprintf(format, args...)}
}

func expressionError(fault *typed.Error) *Error {
	e := &Error{Field: fault.Field, Source: fault.Text, Cause: fault.Cause, Nearest: fault.Nearest}
	if source := []rune(e.Source); len(source) > 0 {
		before := strings.Split(string(source[:min(fault.At, len(source))]), "\n")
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
