package typed

import (
	"slices"

	"negative/retro/cgt"
)

// This file knows which values are numbers. A number is a value in every way, and its node has the type
// Value, so that no later stage need tell the two apart. Only signatures and tables speak of Number.

// Narrowest returns the node's type, with Number for a value that is a number in every case.
func (n *Node) Narrowest() Type {
	if n.numeric && n.Type.Element() == Value {
		return n.Type - Value + Number
	}
	return n.Type
}

// widened returns the type of the nodes that have a type of a signature.
func (t Type) widened() Type {
	if t.Element() == Number {
		return t - Number + Value
	}
	return t
}

// isNumeric reports whether the node, or each of its elements, is an integer or a number.
func (n *Node) isNumeric() bool {
	return n.Type.Element() == Integer || n.Narrowest().Element() == Number
}

// givesNumbers works out whether a node with arguments is numeric.
func (n *Node) givesNumbers() bool {
	if n.Kind != Call || n.Calls("concat") {
		return !slices.ContainsFunc(n.Args, func(arg *Node) bool { return !arg.isNumeric() })
	}
	if text, isNotation := n.Args[0].Constant.(ValueText); isNotation {
		_, err := cgt.ParseDyadic(string(text))
		return err == nil
	}
	if keeps := n.Function.KeepsNumbers; keeps != nil {
		return !slices.ContainsFunc(keeps, func(i int) bool { return !n.Args[i].isNumeric() })
	}
	return n.Function.Result.Element() == Number
}
