package lang

import (
	"fmt"

	"negative/internal/lang/eval"
	"negative/internal/packed"
	"negative/retro"
)

// A painter colours each shape by the question's rule, on a worker's machine.
type painter struct {
	machine *eval.Machine
	isA     func() (bool, error)
	cell    *int64

	cells     []int64
	colours   []retro.Colour
	undecided error // why the last shape was left all A, if it was
}

func (q *Question) newPainter(m *eval.Machine) *painter {
	return &painter{machine: m, isA: m.Condition(q.planner.Colouring), cell: eval.Cell[int64](m, q.cell)}
}

// paint returns the board that the rule makes of one that is all A.
func (p *painter) paint(x, y packed.Board, n int64) packed.Board {
	*p.machine.X, *p.machine.Y, *p.machine.N = x, y, n
	var colouring uint64
	p.cells, p.colours, p.undecided = x.Cells(p.cells[:0]), p.colours[:0], nil
	for _, cell := range p.cells {
		*p.cell = cell
		isA, undecided := p.isA()
		if undecided != nil {
			p.undecided = fmt.Errorf("the colouring of its cell %d is undecided, as %w", cell, undecided)
			return x
		}
		colour := retro.B
		if isA {
			colour = retro.A
		}
		p.colours, colouring = append(p.colours, colour), colouring<<1|uint64(colour)
	}
	if x.Squares() > retro.MaxNumbered {
		return packed.Pack(x.Unpack().Shape().Paint(p.colours))
	}
	return x.Recolour(colouring)
}
