package infer

import (
	"strings"

	"negative/internal/proof/infer/clause"
	"negative/reports/laws/checker"
)

// A Pattern stands for the strips Prefix·Unit^k·Suffix.
type Pattern struct{ Prefix, Unit, Suffix string }

// Strip returns the pattern's strip with k units.
func (p Pattern) Strip(k int) string { return p.Prefix + strings.Repeat(p.Unit, k) + p.Suffix }

// Squares returns the length of that strip.
func (p Pattern) Squares(k int) int { return len(p.Prefix) + k*len(p.Unit) + len(p.Suffix) }

// Within returns the largest k whose strip has at most the given squares.
func (p Pattern) Within(squares int) int { return (squares - p.Squares(0)) / len(p.Unit) }

// Reversed returns the pattern of the same strips, read backwards.
func (p Pattern) Reversed() Pattern {
	backwards := func(strip string) string { return string(clause.Word(strip).Reverse()) }
	return Pattern{backwards(p.Suffix), backwards(p.Unit), backwards(p.Prefix)}
}

// Swapped returns the pattern with its colours swapped.
func (p Pattern) Swapped() Pattern {
	swap := strings.NewReplacer("A", "B", "B", "A").Replace
	return Pattern{swap(p.Prefix), swap(p.Unit), swap(p.Suffix)}
}

// PatternOf returns the pattern that a law is about.
func PatternOf(law checker.Family) Pattern { return Pattern{law.Prefix, law.Unit, law.Suffix} }
