package eval

import (
	"negative/internal/lang/typed"
	"negative/internal/lists"
	"negative/retro/cgt"
)

// code returns the closure that evaluates a node.
func code[T any](m *Machine, n *typed.Node) (compiled func() T) {
	if known, ok := m.code[n]; ok {
		return known.(func() T)
	}
	switch n.Kind {
	case typed.Literal:
		value := n.Constant.(T)
		return func() T { return value }
	case typed.Read:
		c := cellOf[T](m, n.Variable)
		compiled = func() T { return c.value }
		if meaning := n.Variable.Meaning; meaning != nil {
			compiled = c.lazily(m, code[T](m, meaning))
		}
	case typed.Let:
		compiled = afresh(m, n.Variable, code[T](m, n.Args[0]))
	case typed.Named:
		compiled = code[T](m, n.Args[0])
	case typed.List:
		compiled = types[n.Type.Element()].list(m, n).(func() T)
	case typed.Call:
		compiled = build[T](m, n)
		if n.Type == typed.Value || n.Args[0].Type.Element() == typed.Value || n.Args[len(n.Args)-1].Type == typed.Value {
			compiled = guarded(m, compiled)
		}
	}
	mustCountDepth := m.depth > 0 && n.Recurses() // each time that it is used within another call
	if n.Closed() && (n.Kind == typed.Call || n.Kind == typed.List) && !mustCountDepth {
		compiled = once(m, n, compiled)
	}
	m.code[n] = compiled
	return compiled
}

// build returns the closure that a call's function makes of it.
func build[T any](m *Machine, call *typed.Node) func() T {
	if call.Recurs() {
		return recursiveCall[T](m, call)
	}
	if compare := byOutcome(m, call); compare != nil {
		return any(compare).(func() T)
	}
	return call.Function.Code.(func(*Machine, *typed.Node) func() T)(m, call)
}

// afresh returns a closure that evaluates the body of a let, whose name is not worked out yet.
func afresh[T any](m *Machine, name *typed.Variable, body func() T) func() T {
	ready := m.Ready(name)
	return func() T {
		*ready = false
		return body()
	}
}

func codes[T any](m *Machine, nodes []*typed.Node) []func() T {
	return lists.Map(nodes, func(n *typed.Node) func() T { return code[T](m, n) })
}

// listOf returns a closure that evaluates some expressions in turn, until one is undecided.
func listOf[T any](m *Machine, nodes []*typed.Node) func() []T {
	elements, list := codes[T](m, nodes), make([]T, len(nodes))
	return func() []T {
		for i := 0; i < len(list) && m.undecided == nil; i++ {
			list[i] = elements[i]()
		}
		return list
	}
}

// once evaluates an expression without variables on first use. It has fuel of its own, and a solver
// of its own in a machine that forgets, so that no case depends on which came first.
func once[T any](m *Machine, n *typed.Node, compute func() T) func() T {
	return new(cell[T]).lazily(m, func() T {
		if m.ownMemos != nil && n.MaySearch() {
			defer m.setAside()()
		}
		defer func(fuel int) { m.fuel = fuel }(m.fuel)
		m.fuel = typed.MaxSteps
		return compute()
	})
}

// guarded turns a limit of package cgt into an undecided case.
func guarded[T any](m *Machine, compute func() T) func() T {
	return func() (result T) {
		m.report(cgt.Try(func() { result = compute() }))
		return result
	}
}

// A cell holds a variable's value in one machine.
type cell[T any] struct {
	value     T
	undecided error
	ready     bool
}

func cellOf[T any](m *Machine, v *typed.Variable) *cell[T] {
	if m.cells[v] == nil {
		m.cells[v] = new(cell[T])
	}
	return m.cells[v].(*cell[T])
}

// lazily returns a closure that computes the cell's value only when it is not ready.
func (c *cell[T]) lazily(m *Machine, compute func() T) func() T {
	return func() T {
		if !c.ready {
			c.value = compute()
			c.undecided, c.ready = m.undecided, true
		} else if c.undecided != nil {
			m.undecided = c.undecided
		}
		return c.value
	}
}
