// Package usertext reads text as people save and type it, and words what is shown back to them.
package usertext

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader returns r as UTF-8. It drops a byte-order mark and decodes UTF-16 that has one.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Read returns all of r as UTF-8 with "\n" line ends. It refuses more than limit bytes, and names
// the line of anything that is not text.
func Read(r io.Reader, limit int) (string, error) {
	data, err := io.ReadAll(io.LimitReader(NewReader(r), int64(limit)+1))
	if err != nil {
		return "", err
	}
	if len(data) > limit {
		return "", fmt.Errorf("longer than the limit of %s", Bytes(float64(limit)))
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", fmt.Errorf("holds NUL bytes, so it is binary or UTF-16 without a byte-order mark; save it as UTF-8")
	}
	text := lineEnds.Replace(string(data))
	number := 0
	for line := range strings.Lines(text) {
		number++
		if !utf8.ValidString(line) {
			return "", fmt.Errorf("line %d is not UTF-8; save the file as UTF-8", number)
		}
	}
	return text, nil
}

var typography = strings.NewReplacer(
	"\u201c", `"`, "\u201d", `"`, "\u201e", `"`, "\u2018", "'", "\u2019", "'",
	"\u2212", "-", "\u2013", "-", "\u00a0", " ", "\u202f", " ",
)

// Plain undoes a word processor's typography: curly quotes, minus signs, en dashes and no-break
// spaces. Each character becomes one character, so columns keep their meaning.
func Plain(text string) string { return typography.Replace(text) }
