package eval

import (
	"slices"

	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
	"negative/retro/cgt"
)

// Relations gives the orders in which each comparison of values holds.
var Relations = map[string][]cgt.Order{
	"==": {cgt.Equal}, "!=": {cgt.Less, cgt.Greater, cgt.Confused}, "confused": {cgt.Confused},
	"<": {cgt.Less}, "<=": {cgt.Less, cgt.Equal}, ">": {cgt.Greater}, ">=": {cgt.Greater, cgt.Equal},
}

// Mirrored gives the comparison that holds when the two sides are exchanged.
var Mirrored = map[string]string{"==": "==", "!=": "!=", "confused": "confused", "<": ">", "<=": ">=", ">": "<", ">=": "<="}

// byOutcome returns the closure for a comparison of a board's value with a fixed one, such as 0 or n % 2. That is
// a question of who wins their difference, which is far easier than the value. It is nil for any other call.
func byOutcome(m *Machine, n *typed.Node) func() bool {
	name := n.Function.Name
	if Relations[name] == nil || n.Args[0].Type != typed.Value {
		return nil
	}
	solved, other := n.Args[0], n.Args[1]
	if other.Solves() && (!solved.Solves() || solved.Closed() && !other.Closed()) {
		solved, other, name = other, solved, Mirrored[name]
	}
	board, rules := valued(m, solved)
	if board == nil || other.Solves() && !other.Closed() {
		return nil
	}
	value, holds := code[cgt.Game](m, other), Relations[name]
	return func() bool {
		b := board()
		if m.undecided != nil {
			return false
		}
		g := value()
		if m.undecided != nil {
			return false
		}
		order, err := m.Compare(b, rules, g)
		m.report(err)
		return slices.Contains(holds, order)
	}
}

// valued returns the closure for the board whose value an expression is, looking through any names. It is nil if
// the expression is something else.
func valued(m *Machine, n *typed.Node) (board func() packed.Board, rules retro.Rules) {
	switch n = n.Unnamed(); {
	case n.Kind == typed.Call && n.Function.Asks == string(retro.Values):
		return code[packed.Board](m, n.Args[0]), n.Rules()
	case n.Kind == typed.Read && n.Variable.Meaning != nil:
		return valued(m, n.Variable.Meaning)
	case n.Kind == typed.Let:
		if board, rules = valued(m, n.Args[0]); board != nil {
			return afresh(m, n.Variable, board), rules
		}
	}
	return nil, rules
}

// Compare returns the order of a board's value and another. It finds the board's only if the tables hold that.
func (r *reader) Compare(b packed.Board, rules retro.Rules, g cgt.Game) (_ cgt.Order, err error) {
	defer cgt.Catch(&err)
	value, held, err := r.heldValue(b, rules)
	if held || err != nil {
		return r.store.Compare(value, g), err
	}
	var outcome retro.Outcome
	if g == 0 {
		outcome, err = r.Outcome(b, rules)
	} else {
		outcome, err = r.solver.OutcomeBeside(r.ctx, rules, b.Unpack(), r.store.Neg(g))
	}
	return cgt.Order(outcome), err
}
