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

// rawLines yields every line, and stops early only if the input fails or is not text. It ends a line at
// LF, CR or both, without waiting to see what follows a CR.
func rawLines(r io.Reader) iter.Seq[inputLine] {
	return func(yield func(inputLine) bool) {
		in := bufio.NewReader(usertext.NewReader(r))
		var line []byte // cut one byte past the limit
		for number, afterCR := 1, false; ; {
			c, err := in.ReadByte()
			if err == nil && c == 0 && number == 1 {
				err = errNotText
			}
			switch {
			case afterCR && c == '\n':
			case err != nil || c == '\n' || c == '\r':
				if !yield(decodeLine(number, line, err)) || err != nil {
					return
				}
				line = line[:0]
				number++
			case len(line) <= longestLine:
				line = append(line, c)
			}
			afterCR = c == '\r'
		}
	}
}

var errNotText = errors.New("holds NUL bytes, so the input is binary or UTF-16 without a byte-order mark; save it as UTF-8")

// decodeLine returns a line as text, given any error that ended it.
func decodeLine(number int, line []byte, err error) inputLine {
	text := string(line)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
	case len(line) > longestLine:
		err = fmt.Errorf("longer than the limit of %s", usertext.Bytes(longestLine))
	case !utf8.ValidString(uncommented(text)):
		err = errors.New("not UTF-8; save the file as UTF-8")
	default:
		return inputLine{Line: number, Text: text}
	}
	return inputLine{Line: number, Err: err}
}
