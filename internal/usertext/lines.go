package usertext

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
)

// A Line is the text of one line of input, or the reason why it cannot be read.
type Line struct {
	Number int // from 1
	Text   string
	Err    error
}

// LongestLine is the most bytes that a line can have.
const LongestLine = 16 << 20

// Lines yields every line, and stops early only if the input fails or is not text. It ends a line at
// LF, CR or both, without waiting to see what follows a CR.
func Lines(r io.Reader) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		in := bufio.NewReaderSize(NewReader(r), 64<<10)
		var text []byte // cut one byte past the limit
		for number, afterCR := 1, false; ; {
			c, err := in.ReadByte()
			if err == nil && c == 0 && number == 1 {
				err = errNotText
			}
			switch {
			case afterCR && c == '\n':
			case err != nil || c == '\n' || c == '\r':
				if !yield(lineOf(number, text, err)) || err != nil {
					return
				}
				text = text[:0]
				number++
			case len(text) <= LongestLine:
				text = append(text, c)
			}
			afterCR = c == '\r'
		}
	}
}

// lineOf returns a line, given any error that ended it.
func lineOf(number int, text []byte, err error) Line {
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return Line{Number: number, Err: err}
	case len(text) > LongestLine:
		return Line{Number: number, Err: fmt.Errorf("longer than the limit of %s", Bytes(LongestLine))}
	}
	return Line{Number: number, Text: string(text)}
}

var errNotText = errors.New("holds NUL bytes, so the input is binary or UTF-16 without a byte-order mark; save it as UTF-8")
