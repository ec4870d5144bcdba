package typed

import "negative/internal/lang/syntax"

// CheckOfCell reads a condition in which # is an integer, and returns that variable too.
func (p *Program) CheckOfCell(source syntax.Source) (*Node, *Variable, *Error) {
	tree, err := syntax.Parse(source, p.numbers(nil))
	if err != nil {
		return nil, nil, err
	}
	cell := &Variable{Type: Integer}
	n, err := p.check(tree, new(Node).binding(scope{source: source, names: map[string]*Node{}}, cell))
	if err == nil && n.Type != Condition {
		return nil, nil, source.Errorf(tree.At, "this is %s, but a condition is needed, which says whether the cell # is an A",
			n.Narrowest().phrase())
	}
	return n, cell, err
}
