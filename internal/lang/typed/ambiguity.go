package typed

import (
	"regexp"
	"slices"

	"negative/internal/lang/syntax"
	"negative/internal/listing"
	"negative/internal/usertext"
	"negative/retro"
)

// This file refuses what is well typed, but is as likely to mean something else.

// numbers says which names could start a divisor, in an expression with the given parameters.
func (p *Program) numbers(params []string) syntax.Numbers {
	return func(name string, called bool) bool {
		if p.functions[name] == nil || p.definitions[name] != nil {
			return called || name == "n" || p.definitions[name] != nil || slices.Contains(params, name)
		}
		return slices.Contains(params, name) || called && slices.ContainsFunc(p.functions[name], func(f *Function) bool {
			return f.Result == Integer || f.Result.widened() == Value
		})
	}
}

// inherit works out a node's traits from those of its arguments. The origin of an integer is a call of grundy or mex
// that it is computed from. That of a board is a string of digits that it is built from by operators alone.
func (n *Node) inherit() {
	n.numeric = n.givesNumbers()
	if n.Kind == Call && (n.Function.Asks == string(retro.Grundy) || n.Calls("mex")) {
		n.origin = n
	}
	n.solves, n.recurses = n.Kind == Call && n.Function.Asks == string(retro.Values), n.Recurs()
	t := n.Type.Element()
	for _, arg := range n.Args {
		n.solves, n.recurses = n.solves || arg.solves, n.recurses || arg.recurses
		passes := t == Integer || t == Board && (n.Kind != Call || !isWord(n.Function.Name))
		if passes && arg.Type.Element() == t && n.origin == nil {
			n.origin = arg.origin
		}
	}
}

// numeral matches a digit that is no part of a count, as in A^12.
var numeral = regexp.MustCompile(`(^|[^^{\d]|(^|[^^])\{)\d`)

// edges matches those of a graph, whose digits are no strip's number.
var edges = regexp.MustCompile(`(?i)graph\s*:[-\d,\s]*`)

// numeralAsValue refuses a board that is written as a number, and stands where a value may.
func numeralAsValue(n *Node) *Error {
	if n.origin == nil || n.Type.Element() == Integer {
		return nil
	}
	text := usertext.Clip(n.origin.Syntax.Text)
	return n.origin.Errorf("%q is ambiguous here, since a bare string is a board and digits are a strip's number; "+
		"write game(%[1]q) for the value, or value(%[1]q) for the board's", text)
}

// PowerOfGrundy refuses a ^ that is likely to be meant as a nim-sum.
func PowerOfGrundy(n *Node) *Error {
	if base, exponent := n.Args[0], n.Args[1]; base.origin != nil || exponent.origin != nil && !base.Closed() {
		return n.Errorf("^ is a power, but beside a Grundy value it could be a nim-sum; write xor(a, b), or a ** b for the power")
	}
	return nil
}

// StartingValue refuses sum(list, 0) and the like, whose second argument stands for every element.
func StartingValue(n *Node) *Error {
	if t := n.Args[0].Type.Element(); (t == Integer || t == Value) && n.Args[1].Closed() && !n.Args[1].Syntax.Uses(syntax.Element) {
		return n.Args[1].Errorf("this would take the place of each element, since the second argument of %s is an expression in #; "+
			"for the elements themselves write %[1]s(list)", n.Function.Name)
	}
	return nil
}

// CheckRows refuses an expression that must treat a board that is never a row as one.
func (p *Program) CheckRows(xOver, yOver retro.Family, n *Node) *Error {
	if n == nil {
		return nil
	}
	families := map[*Variable]retro.Family{p.X: xOver, p.Y: yOver}
	for _, arg := range n.Args {
		family := families[arg.Variable]
		if n.Kind == Call && n.Function.NeedsRow && arg.Kind == Read && (!listing.OnGrid(family) || family == retro.Rectangle) {
			return arg.Errorf("%s works on strips, but %s is a %s; rows(b) and columns(b) give strips, "+
				"and at, crop, beside and tile work in two dimensions", n.Function.Name, arg.Syntax, family)
		}
		if err := p.CheckRows(xOver, yOver, arg); err != nil {
			return err
		}
	}
	return nil
}
