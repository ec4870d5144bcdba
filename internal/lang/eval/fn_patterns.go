package eval

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"strings"

	"negative/internal/lang/typed"
	"negative/internal/packed"
)

var (
	errGraphPattern = errors.New(`the vertices of a graph have no places, so only "A" and "B" are patterns for it; ` +
		`neighbours(b, i) gives its edges`)
	errGraphText = errors.New("the notation of a graph has letters that are no colours, so matches does not read it; " +
		"rows(b)[0] is its colours")
	errSumPattern = errors.New("a pattern has a torus or a cylinder with gaps, beside something else")
)

func init() {
	define2("count", count).sized(atMostSquares)
	define2("contains", contains)
	define2("matches", matches).vetted(onlyCells)
}

func contains(m *Machine, b, pattern packed.Board) bool {
	return pattern.Squares() == 0 || count(m, b, pattern) > 0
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

// matches reports whether a pattern occurs in the text of a board's cells, at any cut.
func matches(m *Machine, b packed.Board, pattern *regexp.Regexp) bool {
	if b.HasGraph() {
		return undefined[bool](m, errGraphText)
	}
	steps := 0 // the first text is free
	for text := range b.Texts() {
		if steps > 0 && !m.spend(steps) {
			return false
		}
		steps = len(text)
		if pattern.MatchString(text) {
			return true
		}
	}
	return false
}

// onlyCells refuses a regular expression that looks for a character that no board's text has.
func onlyCells(n *typed.Node) *typed.Error {
	pattern := n.Args[1]
	tree, err := syntax.Parse(pattern.Syntax.Text, syntax.Perl)
	if err != nil {
		return pattern.Errorf("%v", err)
	}
	for pending := []*syntax.Regexp{tree}; len(pending) > 0; pending = append(pending[1:], pending[0].Sub...) {
		if part := pending[0]; part.Op == syntax.OpLiteral && strings.Trim(string(part.Rune), "ABab-/+") != "" {
			return pattern.Errorf("%q is in no board, since matches reads only A, B, - for a gap, / between rows and + between parts",
				string(part.Rune))
		}
	}
	return nil
}
