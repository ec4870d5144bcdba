package block

import (
	"slices"

	"negative/internal/lang/eval"
	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
)

// This file evaluates one case at a time what has no other form.

// binder returns a function that gives an expression's variables the values of one case of the
// block, in the machine. It fails unless each is constant or a board.
func (c *compiler) binder(n *typed.Node) (bind func(at uint64), ok bool) {
	var setters []func(at uint64)
	for _, v := range n.Free {
		switch f := c.forms[v].(type) {
		case constant:
			set := c.m.Setter(v)
			setters = append(setters, func(uint64) { set(f.value) })
		case *board:
			cell, in := eval.Cell[packed.Board](c.m, v), c.inCase(f)
			setters = append(setters, func(at uint64) { *cell = in(at) })
		case subgraph:
			if f.beside.Squares() > 0 {
				return nil, false
			}
			cell := eval.Cell[packed.Board](c.m, v)
			setters = append(setters, func(at uint64) { *cell = c.subgraphIn(f, at) })
		default:
			if v.Meaning == nil {
				return nil, false
			}
			ready := c.m.Ready(v)
			setters = append(setters, func(uint64) { *ready = false })
		}
	}
	return func(at uint64) {
		for _, set := range setters {
			set(at)
		}
	}, true
}

// oneByOne returns a function that evaluates an expression in each wanted case, and returns those
// that it decided. It is nil if the expression's variables cannot be bound.
func (c *compiler) oneByOne(n *typed.Node, evaluate func(at uint64) error) func(wanted Mask) Mask {
	bind, ok := c.binder(n)
	if !ok {
		return nil
	}
	if !c.fixed(n) || !c.planning {
		c.recordSlow(n)
	}
	return func(wanted Mask) Mask {
		if c.planning {
			c.setAside(wanted)
			return nil
		}
		undecided := c.zero()
		for at := range Each(c.andNot(wanted, &c.aside)) {
			bind(at)
			if !c.m.Sound() || evaluate(at) != nil {
				Add(&undecided, at)
			}
		}
		c.setAside(undecided)
		return c.andNot(wanted, &c.aside)
	}
}

func (c *compiler) eachCase(n *typed.Node, test func(at uint64) (bool, error)) form {
	var met Mask
	each := c.oneByOne(n, func(at uint64) error {
		holds, err := test(at)
		if holds {
			Add(&met, at)
		}
		return err
	})
	if each == nil {
		return nil
	}
	return condition(func(wanted Mask) Mask {
		met = c.zero()
		return c.and(each(wanted), met)
	})
}

func (c *compiler) eachInteger(n *typed.Node) form {
	compute := c.m.Integer(n)
	each := c.oneByOne(n, func(at uint64) (err error) {
		c.integers[at], err = compute()
		return err
	})
	if each == nil {
		return nil
	}
	return integer(func(wanted Mask) column {
		packed, ok := c.pack(each(wanted), &c.integers)
		if !ok {
			c.setAside(wanted)
		}
		return packed
	})
}

// A Slow is an expression that goes one case at a time.
type Slow struct {
	Node   *typed.Node
	Times  float64                 // that it is evaluated for each case, typically
	Sample map[*typed.Variable]any // the values of its variables in one case, or their extents

	// Parts holds the canonical shapes of the parts of each board that a call within it asks about,
	// where those are the same in every case.
	Parts map[*typed.Node][]retro.Shape
}

func (c *compiler) recordSlow(n *typed.Node) {
	slow := Slow{n, c.weight * c.scale, map[*typed.Variable]any{}, map[*typed.Node][]retro.Shape{}}
	for _, v := range n.Free {
		switch f := c.forms[v].(type) {
		case constant:
			slow.Sample[v] = f.value
		case *board:
			slow.Sample[v] = f.probes[0]
		case subgraph:
			slow.Sample[v] = c.extentOf(f)
		}
	}
	if c.planning {
		c.findParts(slow, n)
	}
	c.Slow = append(c.Slow, slow)
}

func (c *compiler) findParts(slow Slow, n *typed.Node) {
	if _, seen := slow.Parts[n]; seen {
		return
	}
	slow.Parts[n] = nil
	if n.Kind == typed.Read && n.Variable.Meaning != nil {
		c.findParts(slow, n.Variable.Meaning)
	}
	for _, arg := range n.Args {
		c.findParts(slow, arg)
	}
	unbound := func(v *typed.Variable) bool { return v.Meaning == nil && slow.Sample[v] == nil }
	if n.Kind != typed.Call || n.Function.Asks == "" || slices.ContainsFunc(n.Free, unbound) {
		return
	}
	before := c.Work
	b, _ := c.compile(n.Args[0]).(*board)
	c.Work = before
	if b != nil && !b.probes[0].IsRow() {
		for _, part := range b.probes[0].Unpack().Components() {
			slow.Parts[n] = append(slow.Parts[n], part.Shape().Canonical())
		}
	}
}
