package usertext

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// controls spells out each character that could move the cursor, start an escape sequence or reorder a
// line. It does so as JSON does, so that JSON keeps its meaning.
var controls = func() *strings.Replacer {
	const last = '\u2069' // of those that reorder a line
	var pairs []string
	for r := range last + 1 {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) && r != '\n' && r != '\t' {
			pairs = append(pairs, string(r), fmt.Sprintf(`\u%04x`, r))
		}
	}
	return strings.NewReplacer(pairs...)
}()

// Printable returns text with its control characters spelt out, as in \u001b. Tabs and line ends stay.
func Printable(text string) string { return controls.Replace(text) }

// A Terminal makes all that is written to it [Printable]. It is safe for concurrent use.
type Terminal struct {
	Raw io.Writer // where it goes; the program's own escape sequences go there directly

	mu      sync.Mutex
	partial string // the first bytes of a character, which wait for the rest
}

func (t *Terminal) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := t.partial + string(p)
	end := len(text)
	for i := max(end-utf8.UTFMax, 0); i < end; i++ {
		if !utf8.FullRuneInString(text[i:]) {
			end = i
		}
	}
	t.partial = text[end:]
	if _, err := io.WriteString(t.Raw, Printable(text[:end])); err != nil {
		return 0, err
	}
	return len(p), nil
}
