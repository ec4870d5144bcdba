package syntax

import (
	"regexp"
	"slices"
	"strings"
)

// This file refuses what a user of Python would mean otherwise than the grammar reads it.

// refuseLooseNot fails if it matters that the "not" that was just read takes only its first operand,
// where Python's takes a whole comparison. It does not matter before a single == or !=.
func (p *parser) refuseLooseNot(not token) {
	depth, comparisons := 0, 0
	for _, t := range p.tokens {
		switch {
		case t.is("(", "[", "{"):
			depth++
		case depth == 0 && t.is(")", "]", "}", "&&", "||", "?", ":", ",", ";"):
			return
		case t.is(")", "]", "}"):
			depth--
		case depth == 0 && t.compares():
			comparisons++
			if comparisons > 1 || t.is("in") {
				p.fail(p.Errorf(not.at, "not binds tightly, so put what it applies to in brackets: not (a in b)"))
				return
			}
		}
	}
}

// Numbers reports whether a name, in lower case, may give a number: by itself, or when it is called.
type Numbers func(name string, called bool) bool

// refuseFloorDivision fails if a // follows the operand that was just read, and the rest of its line could be a divisor.
func (p *parser) refuseFloorDivision() {
	for _, c := range p.peek().comments {
		if p.numbers != nil && c.text[:2] == "//" && p.isDivisor(c.text[2:]) {
			p.fail(p.Errorf(c.at, "// starts a comment, but what follows could be a divisor; "+
				"write div(a, b) to divide and round down, or /* … */ for a comment"))
		}
	}
}

// isDivisor reports whether a line starts with a number, and goes on as an expression does.
func (p *parser) isDivisor(line string) bool {
	tokens := expressionTokens(line)
	first := slices.IndexFunc(tokens, func(t token) bool { return !t.is("+", "-", "(") })
	if first < 0 {
		return false
	}
	t, after := tokens[first], tokens[first+1:]
	called := len(after) > 0 && after[0].is("(")
	if called && after[0].at > t.at+len(t.written) {
		called = slices.ContainsFunc(after, isVariable) // or else it is a word and a remark in brackets
	}
	return t.kind == Number || t.written == Element || t.kind == Name && (slices.Contains(p.bound, t.text) || p.numbers(t.text, called))
}

func isVariable(t token) bool { return slices.Contains([]string{"x", "y", "n", Element}, t.written) }

var leadingZero = regexp.MustCompile(`^0\d`)

// expressionTokens returns the tokens of a line, up to any comment in Python's style. It returns none
// for prose: two words in a row, a date, or a sign that no expression has there.
func expressionTokens(line string) []token {
	tokens, _, _ := scan(strings.ReplaceAll(line, "#", " #")) // since in Python a # ends a word
	afterOperand := false
	for i, t := range tokens {
		if t.kind == end || afterOperand && t.written[0] == '#' {
			return tokens[:i]
		}
		strayColon := t.is(":") && !strings.ContainsAny(line, "?[")
		if afterOperand && t.kind != symbol || leadingZero.MatchString(t.written) || strayColon {
			break
		}
		afterOperand = t.kind != symbol || t.is(")", "]", "}")
	}
	return nil
}
