package syntax

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"
)

// This file holds what the parser would read otherwise than a user of Python means it.

// chained is how every comparison is shown to the parser, which chains only <, <=, > and >=.
const chained = "<="

const notIn = "not in"

func isComparison(token lexer.Token) bool {
	return token.Is(lexer.Operator, "==", "!=", "<", "<=", ">", ">=", "in")
}

// chain returns the text with ==, !=, in and not in disguised, and the true operator at each place.
func chain(text []rune, tokens []lexer.Token) ([]rune, map[int]string) {
	text, operators := slices.Clone(text), map[int]string{}
	for i, token := range tokens {
		if !token.Is(lexer.Operator, "==", "!=", "in") {
			continue
		}
		copy(text[token.From:], []rune(chained))
		operators[token.From] = token.Value
		if token.Value == "in" && i > 0 && tokens[i-1].Is(lexer.Operator, "not") {
			copy(text[tokens[i-1].From:], []rune("   "))
			operators[token.From] = notIn
		}
	}
	return text, operators
}

// isChain reports whether the parser made a node of a chain: it joins with && comparisons that share an operand.
func isChain(n *ast.BinaryNode) bool {
	before, _ := n.Left.(*ast.BinaryNode)
	if before != nil && before.Operator == "&&" {
		before, _ = before.Right.(*ast.BinaryNode)
	}
	last, _ := n.Right.(*ast.BinaryNode)
	return before != nil && last != nil && before.Right == last.Left
}

// looseNot reports whether it matters that a "not" before these tokens takes only their first
// operand, where Python's takes a whole comparison. It does not before one == or !=.
func looseNot(tokens []lexer.Token) bool {
	depth, comparisons := 0, 0
	for _, token := range tokens {
		switch {
		case token.Is(lexer.Bracket, "(", "[", "{"):
			depth++
		case token.Is(lexer.Bracket):
			depth--
		case depth > 0:
		case token.Is(lexer.Operator, "and", "&&", "or", "||", "?", ":", ",", ";"):
			return false
		case isComparison(token):
			if comparisons++; comparisons > 1 || token.Value == "in" {
				return true
			}
		}
		if depth < 0 {
			break
		}
	}
	return false
}

var comment = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*`)

// Numbers reports whether a name, in lower case, may give a number: by itself, or when it is called.
type Numbers func(name string, called bool) bool

// floorDivision refuses a // that follows an operand, if the rest of its line could be a divisor.
func floorDivision(text []rune, tokens []lexer.Token, numbers Numbers) *Error {
	bound := map[string]bool{}
	for i, token := range tokens {
		if i > 0 && tokens[i-1].Is(lexer.Operator, "let") {
			bound[strings.ToLower(token.Value)] = true
		}
		if !endsOperand(token) {
			continue
		}
		end := len(text)
		if !tokens[i+1].Is(lexer.EOF) {
			end = tokens[i+1].From
		}
		between := string(text[min(token.To, end):end])
		for _, span := range comment.FindAllStringIndex(between, -1) {
			rest, toLineEnd := strings.CutPrefix(between[span[0]:span[1]], "//")
			if toLineEnd && isDivisor(rest, func(name string, called bool) bool { return bound[name] || numbers(name, called) }) {
				return Errorf(token.To+utf8.RuneCountInString(between[:span[0]]),
					"// starts a comment, but what follows could be a divisor; write div(a, b) to divide and round down, or /* … */ for a comment")
			}
		}
	}
	return nil
}

// isDivisor reports whether a line starts with a number, and goes on as an expression does.
func isDivisor(line string, numbers Numbers) bool {
	tokens, ok := expressionTokens(line)
	first := slices.IndexFunc(tokens, func(t lexer.Token) bool { return !t.Is(lexer.Operator, "+", "-") && !t.Is(lexer.Bracket, "(") })
	if !ok || first < 0 {
		return false
	}
	token, after := tokens[first], tokens[first+1:]
	called := len(after) > 0 && after[0].Is(lexer.Bracket, "(")
	if called && after[0].From > token.To && !slices.ContainsFunc(after, isVariable) {
		called = false // a word and a remark in brackets
	}
	return token.Is(lexer.Number) || token.Is(lexer.Operator, Element) ||
		token.Is(lexer.Identifier) && numbers(strings.ToLower(token.Value), called)
}

func isVariable(token lexer.Token) bool {
	return token.Is(lexer.Identifier, "x", "y", "n") || token.Is(lexer.Operator, Element)
}

var leadingZero = regexp.MustCompile(`^0\d`)

// expressionTokens returns the tokens of a line, up to any comment in Python's style. It fails on
// prose: two words in a row, a date, or a sign that no expression has there.
func expressionTokens(line string) (tokens []lexer.Token, ok bool) {
	l := lexer.New()
	l.Reset(file.NewSource(line))
	for {
		token, err := l.Next()
		token = asKeyword(token)
		afterOperand := len(tokens) > 0 && endsOperand(tokens[len(tokens)-1])
		switch {
		case err != nil, token.Is(lexer.Number) && leadingZero.MatchString(token.Value),
			token.Is(lexer.Operator, ":") && !strings.ContainsAny(line, "?["):
			return nil, false
		case token.Is(lexer.EOF) || afterOperand && token.Is(lexer.Operator, Element):
			return tokens, true
		case afterOperand && !token.Is(lexer.Operator) && !token.Is(lexer.Bracket):
			return nil, false
		}
		tokens = append(tokens, token)
	}
}
