package syntax

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"negative/internal/usertext"
)

// The limits on one expression. The first also bounds how deep the parser recurses.
const (
	maxLength = 10_000 // characters
	maxNodes  = 5_000
)

// Parse reads an expression. Numbers tells a comment from a divisor, and may be nil.
//
// Certificates and verdicts store their claims as text, so a text that is accepted must never change its
// meaning. That holds too for the forms that the manual leaves out, such as if c { a } else { b }.
func Parse(source Source, numbers Numbers) (*Node, *Error) {
	if utf8.RuneCountInString(source.Text) > maxLength {
		return nil, source.Errorf(maxLength, "the expression is longer than the limit of %s characters", usertext.Count(maxLength))
	}
	text := strings.TrimRightFunc(typography.Replace(usertext.Plain(source.Text)), unicode.IsSpace)
	if text == "" {
		return nil, source.Errorf(0, "the expression is empty")
	}
	tokens, at, cause := scan(text)
	if cause != "" {
		return nil, source.Errorf(at, "%s", cause)
	}
	p := parser{Source: source, tokens: tokens, numbers: numbers}
	root := p.expression()
	p.accept(";")
	if p.peek().kind != end {
		p.unexpected(p.peek())
	}
	return root, p.fault
}

// typography replaces a byte order mark and ×. It keeps one character for one, so that places keep their meaning.
var typography = strings.NewReplacer("\ufeff", " ", "\u00d7", "*")

// A parser has a method for each rule of the grammar. At its first fault it skips to the end of the
// source, so the rules finish without looking for errors, and the tree that they return is not used.
type parser struct {
	Source
	tokens  []token // those that are still to be read, and the end
	numbers Numbers
	bound   []string // the names that any let has given so far
	fault   *Error
}

// expression reads one of
//
//	let name = expression; expression
//	if expression block else block
//	operators ? expression : expression
//	operators
func (p *parser) expression() *Node {
	if p.accept("let") {
		name := p.next()
		if name.kind != Name {
			p.unexpected(name)
		}
		p.bound = append(p.bound, name.text)
		p.expect("=")
		meaning := p.before(";")
		return p.node(Let, name.text, name.at, meaning, p.expression())
	}
	if p.accept("if") {
		condition, yes := p.expression(), p.block()
		p.expect("else")
		no := p.block
		if p.peek().is("if") {
			no = p.expression
		}
		return p.node(Call, Choice, yes.At, condition, yes, no())
	}
	n := p.operators(disjunction)
	for p.accept("?") {
		yes := n // a ?: b is a ? a : b
		if !p.accept(":") {
			yes = p.before(":")
		}
		n = p.node(Call, Choice, yes.At, n, yes, p.expression())
	}
	return n
}

// before reads an expression and the symbol that must follow it.
func (p *parser) before(closer string) *Node {
	n := p.expression()
	p.expect(closer)
	return n
}

// block reads an expression in braces.
func (p *parser) block() *Node {
	p.expect("{")
	return p.before("}")
}

// operators reads operands that are joined by operators of at least some precedence.
func (p *parser) operators(least int) *Node {
	left := p.operand()
	var compared *Node // the last operand of left, if that is a chain of comparisons
	for {
		op := p.peek()
		negated := op.is("not") && p.tokens[1].is("in", "contains", "matches", "startsWith", "endsWith")
		if negated {
			op = p.tokens[1]
		}
		level := binaryLevel(op.text)
		if level < least || op.kind == Quoted {
			return left
		}
		p.accept("not")
		p.next()
		right := p.operators(min(level+1, power)) // powers alone group from the right
		apply := func(first *Node) *Node {
			call := p.node(Call, op.text, op.at, first, right)
			if negated {
				return p.node(Call, "!", op.at, call)
			}
			return call
		}
		if compared != nil && op.compares() { // a < b < c is a < b && b < c
			chain := p.node(Call, "&&", op.at, left, apply(compared))
			if op.is("==", "!=") {
				chain.Unchained = apply(left)
			}
			left = chain
		} else {
			left = apply(left)
		}
		compared = nil
		if op.compares() {
			compared = right
		}
	}
}

// compares reports whether the token is an operator that forms chains. Words such as contains do not.
func (t token) compares() bool { return t.kind == symbol && binaryLevel(t.text) == comparison }

// operand reads a prefix operator with what it applies to, or a primary with any indices and slices.
func (p *parser) operand() *Node {
	t := p.next()
	if t.is("not") {
		p.refuseLooseNot(t)
		t.text = "!"
	}
	if t.is("!", "-", "+") {
		return p.node(Call, t.text, t.at, p.operators(prefixLevel(t.text)))
	}
	n := p.primary(t)
	for {
		p.refuseFloorDivision()
		if !p.peek().is("[") {
			return n
		}
		n = p.subscript(n)
	}
}

// primary reads the rest of what starts with a token: a name, a literal, a call, a list or an expression in brackets.
func (p *parser) primary(t token) *Node {
	switch {
	case t.kind == Name && p.accept("("):
		return p.node(Call, t.text, t.at, p.list(")")...)
	case t.is("["):
		return p.node(List, "", t.at, p.list("]")...)
	case t.is("("):
		return p.before(")")
	case t.kind == symbol || t.kind == end:
		p.unexpected(t)
	}
	return p.node(t.kind, t.text, t.at)
}

// list reads expressions with commas between them, up to a closing bracket. The last may have a comma
// too, and the second may stand in braces, as in all(list, {# > 0}).
func (p *parser) list(closer string) (items []*Node) {
	for p.fault == nil && !p.accept(closer) {
		item := p.expression
		if len(items) == 1 && p.peek().is("{") {
			item = p.block
		}
		items = append(items, item())
		if !p.peek().is(closer) {
			p.expect(",")
		}
	}
	return items
}

// subscript reads [i] or [i:j] after an operand. Either end of a slice may be left out.
func (p *parser) subscript(operand *Node) *Node {
	at := p.next().at
	name, args := Index, []*Node{operand, {Kind: Number, At: at}}
	if !p.peek().is(":") {
		args[1] = p.expression()
	}
	if p.accept(":") {
		name = Slice
		if !p.peek().is("]", ",") {
			args = append(args, p.expression())
		}
	}
	if p.peek().is(",") {
		p.fail(p.Errorf(at, "an index is one integer; write at(b, row, column) for a square, "+
			"and crop(b, row, column, height, width) for a rectangle"))
	}
	p.expect("]")
	return p.node(Call, name, at, args...)
}

// node makes a node, and holds it to the limit on parts. An operand that a chain shares counts twice.
func (p *parser) node(kind Kind, text string, at int, args ...*Node) *Node {
	n := &Node{Kind: kind, Text: text, Args: args, At: at, size: 1}
	for _, arg := range args {
		n.size += arg.size
	}
	if n.size > maxNodes {
		p.fail(p.Errorf(at, "the expression has more than the limit of %s parts", usertext.Count(maxNodes)))
	}
	return n
}

func (p *parser) peek() token { return p.tokens[0] }

// next reads a token. The end can be read again and again.
func (p *parser) next() token {
	t := p.peek()
	if t.kind != end {
		p.tokens = p.tokens[1:]
	}
	return t
}

// accept reads a symbol, if it comes next.
func (p *parser) accept(text string) bool {
	found := p.peek().is(text)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected(p.peek())
	}
}

func (p *parser) fail(fault *Error) {
	p.fault = cmp.Or(p.fault, fault)
	p.tokens = []token{{kind: end}}
}

// unexpected fails at a token that cannot stand where it does, and says what may have been meant.
func (p *parser) unexpected(t token) {
	fault := p.Errorf(t.at, "unexpected %s", usertext.Clip(t.written))
	switch {
	case t.kind == end:
		fault.Cause = "the expression ends too soon: an operand or a closing bracket is missing"
	case t.is("=", "&", "|"):
		fault.Nearest = t.text + t.text
		fault.Cause = "there is no operator " + t.text + "; did you mean " + fault.Nearest + "?"
	case t.is("=>"):
		fault.Cause = "there is no operator =>; write implies(a, b)"
	case t.is(".", "{"):
		fault.Cause = `this is not part of the conjecture language; write a call as f(x), a board in quotes, and a value as game("{1|0}")`
	case t.written[0] == '#':
		fault.Cause = "unexpected #; it is an element of a list, and a comment starts with //"
	}
	p.fail(fault)
}
