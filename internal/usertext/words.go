package usertext

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/dustin/go-humanize"
)

// Nearest returns the name that word most likely meant, or "" if none is close.
func Nearest(word string, names []string) string {
	word = strings.ToLower(word)
	best, least := "", max(2, len(word)/3)+1
	for _, name := range names {
		if len(word) > 2*len(name)+least {
			continue
		}
		if d := levenshtein.ComputeDistance(word, strings.ToLower(name)); d < least && d < len(name) {
			best, least = name, d
		}
	}
	return best
}

// Suggest ends a message about an unknown word: with the nearest name or, if there is none and
// they are few, with all of them.
func Suggest(word string, names []string) string {
	if name := Nearest(word, names); name != "" {
		return fmt.Sprintf("; did you mean %q?", name)
	}
	if len(names) == 0 || len(names) > 16 {
		return ""
	}
	return "; the choices are " + strings.Join(names, ", ")
}

// Count writes an integer with thousands separators.
func Count[T ~int | ~int32 | ~int64 | ~uint64](n T) string { return humanize.Comma(int64(n)) }

// Plural writes a count with its noun, adding an s unless the count is 1.
func Plural[T ~int | ~int32 | ~int64 | ~uint64](n T, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}

// Bytes writes a size in binary units, however large.
func Bytes(n float64) string {
	if n >= 1<<63 {
		return Amount(n) + " bytes"
	}
	return humanize.IBytes(uint64(n))
}

// Clip shortens text that is too long to repeat in a message.
func Clip(text string) string {
	const most = 60
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}

var shellSafe = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// Shell quotes text as one word of a POSIX shell.
func Shell(text string) string {
	if shellSafe.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// List joins phrases as "a, b and c", or with another conjunction.
func List(phrases []string, conjunction string) string {
	if last := len(phrases) - 1; last > 0 {
		return strings.Join(phrases[:last], ", ") + " " + conjunction + " " + phrases[last]
	}
	return strings.Join(phrases, "")
}

// ParseBytes reads a size such as 2GiB, 1.5 GB or 512M. A unit of one letter is binary, as in Slurm.
func ParseBytes(text string) (int64, error) {
	size := strings.ToLower(strings.TrimSpace(text))
	if strings.TrimRight(size, "kmgt") != size {
		size += "ib"
	}
	n, err := humanize.ParseBytes(size)
	if err != nil || n == 0 || n >= 1<<62 || strings.Contains(size, ",") {
		return 0, fmt.Errorf("%q is not a size such as 2GiB or 512MiB", Clip(text))
	}
	return int64(n), nil
}

// Amount writes a count that may be vast: in full below a billion, and to three figures from there.
func Amount(n float64) string {
	if n < 1e9 {
		return Count(int64(n))
	}
	return strings.NewReplacer("e+0", "e", "e+", "e").Replace(fmt.Sprintf("%.3g", n))
}

// Duration writes a time in the unit that suits it.
func Duration(seconds float64) string {
	const minute, hour, day, year = 60, 3600, 86400, 365 * 86400
	switch {
	case seconds < 10:
		return fmt.Sprintf("%.1f s", seconds)
	case seconds < 2*minute:
		return fmt.Sprintf("%.0f s", seconds)
	case seconds < 2*hour:
		return fmt.Sprintf("%.0f min", seconds/minute)
	case seconds < 2*day:
		return fmt.Sprintf("%.1f hours", seconds/hour)
	case seconds < 2*year:
		return fmt.Sprintf("%.0f days", seconds/day)
	}
	return Amount(seconds/year) + " years"
}
