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

// typeOps is the way into the generic functions, for a type that is known only when the program runs.
type typeOps interface {
	evaluate(m *Machine, n *typed.Node) any
	apply(m *Machine, call *typed.Node) any // which keeps no code
	list(m *Machine, n *typed.Node) any     // a func() []T
	ready(m *Machine, v *typed.Variable) *bool
	setter(m *Machine, v *typed.Variable) func(value any)
}

type ops[T any] struct{}

func (ops[T]) evaluate(m *Machine, n *typed.Node) any    { return code[T](m, n)() }
func (ops[T]) apply(m *Machine, call *typed.Node) any    { return guarded(m, build[T](m, call))() }
func (ops[T]) list(m *Machine, n *typed.Node) any        { return listOf[T](m, n.Args) }
func (ops[T]) ready(m *Machine, v *typed.Variable) *bool { return &cellOf[T](m, v).ready }

func (ops[T]) setter(m *Machine, v *typed.Variable) func(any) {
	c := cellOf[T](m, v)
	return func(value any) { c.value = value.(T) }
}
