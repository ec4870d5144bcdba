package lang

import (
	"slices"
	"strings"

	"negative/internal/usertext"
	"negative/reports/conjecture/internal/answer"
	"negative/reports/conjecture/internal/syntax"
)

// This file refuses what is well typed, but is as likely to mean something else.

// numbers says which names could start a divisor, in an expression with the given parameters.
func (p *Program) numbers(params []string) syntax.Numbers {
	return func(name string, called bool) bool {
		if functions[name] == nil {
			return called || name == "n" || p.definitions[name] != nil || slices.Contains(params, name)
		}
		return slices.Contains(params, name) || called && slices.ContainsFunc(functions[name], func(f *function) bool {
			return f.result == Integer || f.result == Value
		})
	}
}

// inherit gives a node the origin of its arguments: the Grundy value from which an integer is worked
// out, or the string of digits of which operators make a board.
func (n *Node) inherit() {
	if n.kind == callNode && n.function.asks == answer.Grundy {
		n.origin = n
	}
	t := n.Type.element()
	for _, arg := range n.args {
		passes := t == Integer || t == Board && (n.kind != callNode || !isWord(n.function.name))
		if passes && arg.Type.element() == t && n.origin == nil {
			n.origin = arg.origin
		}
	}
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// numeralAsValue refuses a board that is written as a number, and stands where a value may.
func numeralAsValue(n *Node) *Error {
	if n.origin == nil || n.Type == Integer {
		return nil
	}
	text := usertext.Clip(n.origin.syntax.Text)
	return n.origin.errorf("%q is ambiguous here, since a bare string is a board and digits are a strip's number; "+
		"write game(%[1]q) for the value, or value(%[1]q) for the board's", text)
}

// powerOfGrundy refuses a ^ that is likely to be meant as a nim-sum.
func powerOfGrundy(n *Node) *Error {
	if base, exponent := n.args[0], n.args[1]; base.origin != nil || exponent.origin != nil && !base.closed() {
		return n.errorf("^ is a power, but beside a Grundy value it could be a nim-sum; write xor(a, b), or a ** b for the power")
	}
	return nil
}

// startingValue refuses sum(list, 0) and the like, whose second argument stands for every element.
func startingValue(n *Node) *Error {
	if t := n.args[0].Type.element(); (t == Integer || t == Value) && n.args[1].closed() && !n.args[1].syntax.Uses(syntax.Element) {
		return n.args[1].errorf("this would take the place of each element, since the second argument of %s is an expression in #; "+
			"for the elements themselves write %[1]s(list)", n.function.name)
	}
	return nil
}
