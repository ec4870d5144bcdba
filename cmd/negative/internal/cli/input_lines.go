package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"negative/internal/usertext"
)

// Input is a list of one entry a line, as editors, spreadsheets and scripts save them.

// An inputLine is the text of one line, or the reason why the line cannot be read.
type inputLine struct {
	Line int // from 1
	Text string
	Err  error
}

// longestLine is the most bytes that a line can have.
const longestLine = 16 << 20

// readLines yields each line that holds more than space and a comment, which runs from # to the end
// of the line. It yields a line as soon as it has read it, and goes on after a bad one.
func readLines(r io.Reader) iter.Seq[inputLine] {
	return func(yield func(inputLine) bool) {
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
func rawLines(r io.Reader) iter.Seq[inputLine] {
	return func(yield func(inputLine) bool) {
		in := lineReader{Reader: bufio.NewReader(usertext.NewReader(r))}
		for number := 1; ; number++ {
			line, err := in.next(number == 1)
			e := inputLine{Line: number}
			switch {
			case err != nil && !errors.Is(err, io.EOF):
				e.Err = err
			case len(line) > longestLine:
				e.Err = fmt.Errorf("longer than the limit of %s", usertext.Bytes(longestLine))
			default:
				e.Text = string(line)
				if !utf8.ValidString(uncommented(e.Text)) {
					e.Text, e.Err = "", errors.New("not UTF-8; save the file as UTF-8")
				}
			}
			if !yield(e) || err != nil {
				return
			}
		}
	}
}

// A lineReader ends a line at LF, CR or both, without waiting to see what follows a CR.
type lineReader struct {
	*bufio.Reader
	line    []byte
	afterCR bool
}

var errNotText = errors.New("holds NUL bytes, so the input is binary or UTF-16 without a byte-order mark; save it as UTF-8")

// next returns a line, cut one byte past the limit. A NUL in the first shows that no line is text.
func (r *lineReader) next(first bool) ([]byte, error) {
	r.line = r.line[:0]
	for {
		c, err := r.ReadByte()
		endsCRLF := r.afterCR && c == '\n'
		r.afterCR = c == '\r'
		switch {
		case err != nil:
			return r.line, err
		case c == 0 && first:
			return nil, errNotText
		case endsCRLF:
		case c == '\n' || c == '\r':
			return r.line, nil
		case len(r.line) <= longestLine:
			r.line = append(r.line, c)
		}
	}
}
