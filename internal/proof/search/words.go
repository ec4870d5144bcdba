package search

import (
	"slices"
	"strings"

	"negative/internal/proof/infer"
)

// RuleText writes a prefix rule as an equation, such as "AAAAB·v = AB·v + 1".
func RuleText(prefix, becomes, plus string) string {
	return BeforeV(prefix) + " = " + BeforeV(becomes) + Plus(plus)
}

// BeforeV writes a prefix joined to v. The empty prefix is "" or "-".
func BeforeV(prefix string) string { return strings.TrimLeft(prefix+"·v", "-·") }

// Plus writes a value as the last term of a sum.
func Plus(value string) string {
	if value == "0" {
		return ""
	}
	if size, negative := strings.CutPrefix(value, "-"); negative && strings.Trim(size, "0123456789/") == "" {
		return " - " + size
	}
	return " + " + spellDown(value)
}

// spellDown keeps the value down from being taken for the strip v.
func spellDown(value string) string { return strings.ReplaceAll(value, "v", "↓") }

// PatternText writes the strips of a pattern with a count of units: "B·(AB)^k·A".
func PatternText(p infer.Pattern, count string) string {
	repeated := power(p.Unit, count)
	if p.Unit == "" || count == "1" {
		repeated = p.Unit
	}
	return strings.Join(slices.DeleteFunc([]string{p.Prefix, repeated, p.Suffix}, func(part string) bool { return part == "" }), "·")
}
