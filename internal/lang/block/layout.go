package block

import (
	"slices"

	"negative/internal/lang/syntax"
	"negative/internal/lang/typed"
	"negative/internal/packed"
)

// A dependence says how a result can change when the parts of a position are laid out in another
// order, or with other gaps between them.
type dependence uint8

const (
	inLayout dependence = 1 << iota // a board, or each in a list, has the same parts, laid out otherwise
	inOrder                         // a list has the same elements, in another order
	inAnyWay
)

// ignoresLayout reports whether the test of a quantifier is the same however the parts of # are laid out.
func ignoresLayout(quantifier *typed.Node) bool {
	return depends(quantifier.Args[1], map[*typed.Variable]dependence{quantifier.Variable: inLayout}) == 0
}

func depends(n *typed.Node, variables map[*typed.Variable]dependence) (all dependence) {
	switch n.Kind {
	case typed.Read:
		return variables[n.Variable]
	case typed.Let:
		variables[n.Variable] = depends(n.Variable.Meaning, variables)
	}
	args := make([]dependence, len(n.Args))
	for i, arg := range n.Args {
		if i == 1 && n.Kind == typed.Call && n.Function.Each {
			variables[n.Variable] = args[0] &^ inOrder
		}
		args[i] = depends(arg, variables)
		all |= args[i]
	}
	if n.Kind != typed.Call || all == 0 || all&inAnyWay != 0 {
		return all
	}
	switch ofList := n.Args[0].Type.IsList(); {
	case n.Function.Asks != "" || n.Calls("squares", "edges", "grade", "is_bipartite", "girth"):
		return 0
	case !ofList && n.Calls("count", "contains") && connected(n.Args[1]):
		return 0
	case n.Calls("options", "bob_options"):
		return inLayout | inOrder
	case n.Calls("components"):
		return inOrder
	case n.Calls("swap", "reverse", "+", syntax.Choice):
		return all
	case ofList && n.Calls("all", "any", "none", "count", "len", "sum", "max", "min"), n.Calls("in") && all == inOrder:
		return 0
	case n.Calls("filter", "best", "worst"):
		return args[0]
	case n.Calls("map"):
		return args[0]&inOrder | args[1]
	}
	return inAnyWay
}

// tellsCuts reports whether an expression calls a function whose result depends on where a board is cut.
func tellsCuts(n *typed.Node) bool {
	return slices.ContainsFunc(n.All(), func(part *typed.Node) bool { return part.Calls("number", "lowest") })
}

// connected reports whether an expression is a literal board of one part.
func connected(n *typed.Node) bool {
	b, literal := n.Constant.(packed.Board)
	return literal && len(b.Components(nil)) == 1
}
