package proof

import (
	"fmt"
	"strings"
)

// String writes the rule as an equation, such as "AAAAB·v = AB·v + 1".
func (r PrefixRule) String() string {
	return beforeV(r.Prefix) + " = " + beforeV(r.Becomes) + plus(r.Plus)
}

func beforeV(prefix string) string { return strings.TrimPrefix(prefix+"·v", emptyStrip+"·") }

// Sentence states the law, in words that can follow the family's Pattern: "from k = 1, the value
// has period 3, plus 1".
func (f Family) Sentence() string {
	of := strings.Replace(f.Of, "grundy", "Grundy value", 1)
	text := fmt.Sprintf("from k = %d, the %s has period %d", f.Start, of, f.Period)
	if f.Plus != "" && f.Plus != "0" {
		text += ", adding " + f.Plus + " each time"
	}
	return text
}

const emptyStrip = "-"

// plus writes a value as the last term of a sum.
func plus(value string) string {
	if value == "0" {
		return ""
	}
	if size, negative := strings.CutPrefix(value, "-"); negative && strings.Trim(size, "0123456789/") == "" {
		return " - " + size
	}
	return " + " + inFormula(value)
}

// inFormula keeps the value down from being taken for the strip v.
func inFormula(value string) string {
	if value == "v" {
		return "↓"
	}
	return value
}
