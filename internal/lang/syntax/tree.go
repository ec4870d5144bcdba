// Package syntax reads the text of an expression into a small tree, in which every operator is a
// call. It knows nothing of types or of the game.
package syntax

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Kind is a kind of [Node].
type Kind uint8

// The kinds of node.
const (
	Name   Kind = iota // a variable or a definition; Element is one
	Truth              // true or false
	Number             // an integer or a decimal
	Quoted             // a string
	List               // Args in square brackets
	Call               // a function or an operator, with Args
	Let                // the name Text stands for Args[0] in Args[1]
)

// Element is the name of the current element of a list.
const Element = "#"

// The names of the operators that are not written before or between their operands.
const (
	Choice = "?:"
	Index  = "[]"
	Slice  = "[:]" // without an end it has two Args; a start that is left out is 0, as a Number with no Text
)

// A Node is an expression.
type Node struct {
	Kind Kind
	Text string // the name in lower case, or the literal
	Args []*Node
	At   int // in characters from the start of the source

	// Unchained is, for a chain like a < b == c that ends in == or !=, its other reading: (a < b) == c.
	// The types decide between the two.
	Unchained *Node

	size int // the number of nodes in it
}

// The precedences, from the loosest to the tightest.
const (
	loosest = iota // let and ?:
	disjunction
	conjunction
	comparison
	interval
	sum
	negation
	product
	sign
	power
	atom // what never needs brackets
)

// binaryOperators holds the operators that stand between their operands, by precedence.
var binaryOperators = [][]string{
	disjunction: {"||"},
	conjunction: {"&&"},
	comparison:  {"==", "!=", "<", "<=", ">", ">=", "in", "contains", "matches", "startsWith", "endsWith"},
	interval:    {".."},
	sum:         {"+", "-"},
	product:     {"*", "/", "%"},
	power:       {"^", "**"},
}

// binaryLevel returns the precedence of a binary operator, or -1 for any other text.
func binaryLevel(text string) int {
	return slices.IndexFunc(binaryOperators, func(operators []string) bool { return slices.Contains(operators, text) })
}

// prefixLevel returns the precedence of a prefix operator, or atom for any other text.
func prefixLevel(text string) int {
	switch text {
	case "!":
		return negation
	case "+", "-":
		return sign
	}
	return atom
}

// Uses reports whether a name stands anywhere in the expression.
func (n *Node) Uses(name string) bool {
	return n.Kind == Name && n.Text == name || slices.ContainsFunc(n.Args, func(arg *Node) bool { return arg.Uses(name) })
}

// String writes the expression on one line, with only the brackets that it needs.
func (n *Node) String() string {
	switch n.Kind {
	case Quoted:
		return strconv.Quote(n.Text)
	case List:
		return "[" + list(n.Args, loosest) + "]"
	case Let:
		return fmt.Sprintf("let %s = %s; %s", n.Text, n.Args[0].within(disjunction), n.Args[1])
	case Call:
		return n.call()
	}
	return n.Text
}

func (n *Node) call() string {
	level := n.precedence()
	switch {
	case n.Text == Choice:
		return fmt.Sprintf("%s ? %s : %s", n.Args[0].within(disjunction), n.Args[1].within(disjunction), n.Args[2].within(disjunction))
	case n.Text == Index:
		return fmt.Sprintf("%s[%s]", n.Args[0].within(atom), n.Args[1])
	case n.Text == Slice:
		return fmt.Sprintf("%s[%s:%s]", n.Args[0].within(atom), n.Args[1].within(disjunction), list(n.Args[2:], disjunction))
	case level == atom:
		return n.Text + "(" + list(n.Args, loosest) + ")"
	case len(n.Args) == 1:
		return n.Text + n.Args[0].within(atom)
	}
	left := level
	if level == comparison || level == power {
		left++ // since a < b < c is a chain, and a ^ b ^ c is a ^ (b ^ c)
	}
	return n.Args[0].within(left) + " " + n.Text + " " + n.Args[1].within(level+1)
}

func (n *Node) precedence() int {
	switch {
	case n.Kind == Let || n.Kind == Call && n.Text == Choice:
		return loosest
	case n.Kind == Call && len(n.Args) == 1:
		return prefixLevel(n.Text)
	case len(n.Args) == 2 && binaryLevel(n.Text) > loosest:
		return binaryLevel(n.Text)
	}
	return atom
}

// within writes the node as an operand that must have at least the given precedence.
func (n *Node) within(level int) string {
	if n.precedence() < level {
		return "(" + n.String() + ")"
	}
	return n.String()
}

func list(nodes []*Node, level int) string {
	texts := make([]string, len(nodes))
	for i, n := range nodes {
		texts[i] = n.within(level)
	}
	return strings.Join(texts, ", ")
}
