package eval

import (
	"fmt"
	"regexp"

	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
	"negative/retro/cgt"
)

// types holds what can be done with each type.
var types = map[typed.Type]typeOps{
	typed.Condition: ops[bool]{}, typed.ListOf + typed.Condition: ops[[]bool]{},
	typed.Integer: ops[int64]{}, typed.ListOf + typed.Integer: ops[[]int64]{},
	typed.Board: ops[packed.Board]{}, typed.ListOf + typed.Board: ops[[]packed.Board]{},
	typed.Outcome: ops[retro.Outcome]{}, typed.ListOf + typed.Outcome: ops[[]retro.Outcome]{},
	typed.Value: ops[cgt.Game]{}, typed.ListOf + typed.Value: ops[[]cgt.Game]{},

	typed.Rules: ops[retro.Rules]{}, typed.Pattern: ops[*regexp.Regexp]{}, typed.Notation: ops[typed.ValueText]{},
}

func typeOf[T any]() typed.Type {
	for t, o := range types {
		if _, ok := o.(ops[T]); ok {
			return t
		}
	}
	panic(fmt.Sprintf("conjecture: %T is not a type of the language", *new(T)))
}

// typeOps does what works alike for every type T. Code is a func() T.
type typeOps interface {
	constant(value any) any
	variable(m *Machine, v *typed.Variable) any
	ready(m *Machine, v *typed.Variable) *bool
	let(m *Machine, n *typed.Node) any
	list(m *Machine, n *typed.Node) any // a func() []T
	once(m *Machine, code any) any
	guarded(m *Machine, code any) any
	evaluate(code any) any
	setter(m *Machine, v *typed.Variable) func(value any)
}

type ops[T any] struct{}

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

func (ops[T]) constant(value any) any {
	v := value.(T)
	return func() T { return v }
}

func (ops[T]) variable(m *Machine, v *typed.Variable) any {
	c := cellOf[T](m, v)
	if v.Meaning == nil {
		return func() T { return c.value }
	}
	return c.lazily(m, code[T](m, v.Meaning))
}

func (ops[T]) ready(m *Machine, v *typed.Variable) *bool { return &cellOf[T](m, v).ready }

func (ops[T]) let(m *Machine, n *typed.Node) any {
	body := code[T](m, n.Args[0])
	ready := m.Ready(n.Variable)
	return func() T {
		*ready = false
		return body()
	}
}

func (ops[T]) list(m *Machine, n *typed.Node) any { return listOf[T](m, n.Args) }

// listOf returns the code that evaluates some expressions in turn, until one is undecided.
func listOf[T any](m *Machine, nodes []*typed.Node) func() []T {
	elements := codes[T](m, nodes)
	list := make([]T, len(elements))
	return func() []T {
		for i := 0; i < len(list) && m.undecided == nil; i++ {
			list[i] = elements[i]()
		}
		return list
	}
}

// once evaluates an expression without variables on first use. It has fuel of its own, so that no
// case depends on which came first.
func (ops[T]) once(m *Machine, code any) any {
	compute := code.(func() T)
	return new(cell[T]).lazily(m, func() T {
		defer func(fuel int) { m.fuel = fuel }(m.fuel)
		m.fuel = typed.MaxSteps
		return compute()
	})
}

// guarded turns a limit of package cgt into an undecided case.
func (ops[T]) guarded(m *Machine, code any) any {
	compute := code.(func() T)
	return func() (result T) {
		m.report(cgt.Try(func() { result = compute() }))
		return result
	}
}

func (ops[T]) evaluate(code any) any { return code.(func() T)() }

func (ops[T]) setter(m *Machine, v *typed.Variable) func(any) {
	c := cellOf[T](m, v)
	return func(value any) { c.value = value.(T) }
}
