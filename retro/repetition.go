package retro

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// count matches how often to repeat something: ^12, or as typeset, ^{12} or ¹².
var (
	count        = regexp.MustCompile(`^(?:\^\d+|\^\{\d+\}|[⁰¹²³⁴⁵⁶⁷⁸⁹]+)`)
	countAsPlain = strings.NewReplacer("^", "", "{", "", "}", "",
		"⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")
)

// appendRow appends the cells of one row, where letters[c] stands for a square of Colour c. A count
// repeats the cell before it, or the cells in brackets. An error starts with its column.
func appendRow(cells []byte, row, letters string) ([]byte, error) {
	var open []struct{ at, cells int } // the brackets that are not yet closed
	fail := func(at int, format string, args ...any) ([]byte, error) {
		return nil, fmt.Errorf("column %d: %s", utf8.RuneCountInString(row[:at])+1, fmt.Sprintf(format, args...))
	}
	for at := 0; at < len(row); {
		r, size := utf8.DecodeRuneInString(row[at:])
		from := len(cells)
		switch c := strings.IndexRune(letters, unicode.ToUpper(r)); {
		case c >= 0:
			cells = append(cells, cellOf(Colour(c)))
		case strings.ContainsRune("-_.", r):
			cells = append(cells, cellGap)
		case r == '(':
			open, at = append(open, struct{ at, cells int }{at, from}), at+size
			continue
		case r == ')' && len(open) > 0:
			from, open = open[len(open)-1].cells, open[:len(open)-1]
			if !count.MatchString(row[at+size:]) {
				return fail(at, "brackets need a count, as in (AB)^5")
			}
		case r == '^':
			return fail(at, "^ stands between a square or brackets and a count, as in A^5 or (AB)^5")
		default:
			return fail(at, "%q is neither a square (%s) nor a gap (-)", r, strings.Join(strings.Split(letters, ""), " or "))
		}
		at += size
		times := int64(1)
		if at < len(row) && (row[at] == '^' || row[at] >= utf8.RuneSelf) {
			if digits := count.FindString(row[at:]); digits != "" {
				times, _ = strconv.ParseInt(countAsPlain.Replace(digits), 10, 16) // too many digits give the largest int16
				at += len(digits)
			}
		}
		if from+(len(cells)-from)*int(times) > MaxCells {
			return nil, errTooLarge
		} else if times != 1 {
			cells = append(cells[:from], bytes.Repeat(cells[from:], int(times))...)
		}
	}
	if len(open) > 0 {
		return fail(open[0].at, "the ( has no ) in its row")
	}
	return cells, nil
}
