package eval

import (
	"errors"
	"regexp"

	"negative/internal/packed"
)

var (
	errGraphPattern = errors.New(`the vertices of a graph have no places, so only "A" and "B" are patterns for it; neighbours(b, i) gives its edges`)
	errGraphText    = errors.New("the notation of a graph has letters that are no colours, so matches does not read it; rows(b)[0] is its colours")
	errSumPattern   = errors.New("a pattern has a torus or a cylinder with gaps, beside something else")
)

func init() {
	define2("count", count).sized(atMostSquares)
	define2("contains", func(m *Machine, b, pattern packed.Board) bool {
		return pattern.Squares() == 0 || count(m, b, pattern) > 0
	})
	define2("matches", matches)
}

func count(m *Machine, b, pattern packed.Board) int64 {
	switch {
	case pattern.HasGraph() || b.HasGraph() && pattern.Squares() > 1:
		return undefined[int64](m, errGraphPattern)
	case pattern.IsBroken() && pattern.Unpack().Regions()[0].Width < width(pattern):
		return undefined[int64](m, errSumPattern)
	}
	return int64(b.Count(pattern))
}

// matches reports whether a pattern occurs in a board's notation, at any cut.
func matches(m *Machine, b packed.Board, pattern *regexp.Regexp) bool {
	if b.HasGraph() {
		return undefined[bool](m, errGraphText)
	}
	steps := 0 // the first notation is free
	for text := range b.Notations() {
		if steps > 0 && !m.spend(steps) {
			return false
		}
		if steps = len(text); pattern.MatchString(text) {
			return true
		}
	}
	return false
}
