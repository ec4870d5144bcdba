// Package lookalike finds, in the notation of values, the sums that look like products or powers.
package lookalike

import (
	"fmt"
	"regexp"
	"strings"

	"negative/internal/usertext"
	"negative/retro/cgt"
)

// lookalikes are the sums that CGSuite prints, but reads as something else. Each pattern matches a
// number, which is no count of ups, and the whole number after its sign.
var lookalikes = []struct {
	pattern       *regexp.Regexp
	sign, meaning string
}{
	{regexp.MustCompile(`(?i)(?:^|[^\d^v↑↓])(-?\d+(?:/\d+)?)\*(-?)(\d+)`), "*", "a product"},
	{regexp.MustCompile(`(?i)(?:^|[^\d^v↑↓])(-?\d+(?:/\d+)?)\^(-?)(\d+)`), "^", "a power"},
}

// signedFactor matches a number, a star and a sign that lookalikes do not: 2*-{1|0} and 2*+-1.
var signedFactor = regexp.MustCompile(`(?i)(?:^|[^\d^v↑↓])(\d+)\*(\+-|±|-[^\d\s])`)

// Notes says how an expression's first seeming product, power and multiple were read. It is silent about
// what was plainly copied from a result: a value as it is printed, and 1*2, since nobody multiplies 1.
func Notes(expression string) (notes []string) {
	expression = strings.TrimSpace(usertext.Plain(expression))
	for _, l := range lookalikes {
		for _, m := range l.pattern.FindAllStringSubmatch(expression, -1) {
			number, minus, count := usertext.Clip(m[1]), m[2], usertext.Clip(m[3])
			reading := number + " + " + l.sign + count
			if minus != "" {
				reading = number + " + " + l.sign + " - " + count
			} else if number == "1" || number == "-1" {
				continue
			}
			notes = append(notes, fmt.Sprintf("%s is read as %s; typed into CGSuite, it is %s", number+l.sign+minus+count, reading, l.meaning))
			break
		}
	}
	if m := signedFactor.FindStringSubmatch(expression); m != nil {
		notes = append(notes, fmt.Sprintf("a star before a sign is the game *, so %s* is read as %[1]s + *; "+
			"for a multiple write %[1]s * G, with spaces", usertext.Clip(m[1])))
	}
	if notes != nil && !arithmetic.MatchString(expression) && isPrinted(expression) {
		return nil
	}
	return notes
}

// arithmetic matches a sign between two integers, and nothing else. 3*5 is printed so, but is more often typed.
var arithmetic = regexp.MustCompile(`^-?\d+[*^]\d+$`)

// isPrinted reports whether some value is printed as the text.
func isPrinted(text string) (printed bool) {
	const budget = 64 << 20
	store := cgt.NewStore(budget)
	g, err := store.Parse(text)
	return err == nil && cgt.Try(func() { printed = store.String(g) == text }) == nil && printed
}
