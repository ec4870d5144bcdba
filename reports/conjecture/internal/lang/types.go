// Package lang type-checks the expressions of a conjecture and compiles them to closures.
//
// [Program.Check] turns text into a tree of typed nodes. A [Machine] turns each node of type T into a
// func() T, for one goroutine. Every function and operator is one call of define1, define2 or the
// like in a fn_*.go file, whose Go signature is its signature in the language.
//
// The logic has three values. A closure that cannot give its result, because a board is too hard or
// the result is undefined, sets the machine's doubt and returns anything. Its caller then stops,
// unless it is a connective or quantifier that its other operands can settle.
package lang

import (
	"fmt"
	"regexp"
	"strings"

	"negative/reports/conjecture/internal/packed"
	"negative/retro"
	"negative/retro/cgt"
)

// A Type is the type of an expression.
type Type uint8

// The types. Those from quoted on belong only to string literals: a literal is quoted until its
// place says how to read it.
const (
	Condition Type = iota
	Integer
	Board
	Outcome
	Value
	quoted
	rulesName
	pattern
	notation

	listOf Type = 16 // added to the type of the elements
)

// valueText is a value in the notation of package cgt.
type valueText string

// types holds what can be done with each type.
var types = map[Type]typeOps{
	Condition: ops[bool]{}, Integer: ops[int64]{}, Board: ops[packed.Board]{}, Outcome: ops[retro.Outcome]{},
	Value: ops[cgt.Game]{}, rulesName: ops[retro.Rules]{}, pattern: ops[*regexp.Regexp]{}, notation: ops[valueText]{},

	listOf + Condition: ops[[]bool]{}, listOf + Integer: ops[[]int64]{}, listOf + Board: ops[[]packed.Board]{},
	listOf + Outcome: ops[[]retro.Outcome]{}, listOf + Value: ops[[]cgt.Game]{},
}

func typeOf[T any]() Type {
	for t, o := range types {
		if _, ok := o.(ops[T]); ok {
			return t
		}
	}
	panic(fmt.Sprintf("conjecture: %T is not a type of the language", *new(T)))
}

func (t Type) isList() bool  { return t&listOf != 0 }
func (t Type) element() Type { return t &^ listOf }

func (t Type) String() string {
	name := [...]string{"condition", "integer", "board", "outcome", "value", "string", "rules", "pattern", "text"}[t.element()]
	if t.isList() {
		return "list of " + name + "s"
	}
	return name
}

// phrase returns the name of the type with its article.
func (t Type) phrase() string {
	if t == Integer || t == Outcome {
		return "an " + t.String()
	}
	return "a " + t.String()
}

// typeOps does what works alike for every type T. Code is a func() T.
type typeOps interface {
	constant(value any) any
	variable(m *Machine, v *variable) any
	ready(m *Machine, v *variable) *bool
	let(m *Machine, n *Node) any
	list(m *Machine, n *Node) any // a func() []T
	once(m *Machine, code any) any
	guarded(m *Machine, code any) any

	evaluate(code any) any
	show(m *Machine, value any) string
	showList(m *Machine, list any) string
	bindEach(m *Machine, list any, v *variable, visit func() bool)
}

type ops[T any] struct{}

// A cell holds a variable's value in one machine.
type cell[T any] struct {
	value T
	doubt error
	ready bool
}

func cellOf[T any](m *Machine, v *variable) *cell[T] {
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
			c.doubt, c.ready = m.doubt, true
		} else if c.doubt != nil {
			m.doubt = c.doubt
		}
		return c.value
	}
}

func (ops[T]) constant(value any) any {
	v := value.(T)
	return func() T { return v }
}

func (ops[T]) variable(m *Machine, v *variable) any {
	c := cellOf[T](m, v)
	if v.meaning == nil {
		return func() T { return c.value }
	}
	return c.lazily(m, code[T](m, v.meaning))
}

func (ops[T]) ready(m *Machine, v *variable) *bool { return &cellOf[T](m, v).ready }

func (ops[T]) let(m *Machine, n *Node) any {
	body := code[T](m, n.args[0])
	ready := types[n.variable.typ].ready(m, n.variable)
	return func() T {
		*ready = false
		return body()
	}
}

func (ops[T]) list(m *Machine, n *Node) any {
	elements := make([]func() T, len(n.args))
	for i, arg := range n.args {
		elements[i] = code[T](m, arg)
	}
	list := make([]T, len(elements))
	return func() []T {
		for i := 0; i < len(list) && m.doubt == nil; i++ {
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
		m.fuel = MaxSteps
		return compute()
	})
}

// guarded turns a limit of package cgt into a doubt.
func (ops[T]) guarded(m *Machine, code any) any {
	compute := code.(func() T)
	return func() (result T) {
		m.report(cgt.Try(func() { result = compute() }))
		return result
	}
}

func (ops[T]) evaluate(code any) any { return code.(func() T)() }

// briefly is the most bytes of a value, and mostShown the most elements of a list, that are shown.
const briefly, mostShown = 200, 12

func (ops[T]) show(m *Machine, value any) string {
	if g, ok := value.(cgt.Game); ok {
		return m.store.Brief(g, briefly)
	}
	return fmt.Sprint(value)
}

func (o ops[T]) showList(m *Machine, list any) string {
	var texts []string
	for i, element := range list.([]T) {
		if i == mostShown {
			texts = append(texts, fmt.Sprintf("and %d more", len(list.([]T))-i))
			break
		}
		texts = append(texts, o.show(m, element))
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

func (ops[T]) bindEach(m *Machine, list any, v *variable, visit func() bool) {
	c := cellOf[T](m, v)
	for _, c.value = range list.([]T) {
		if !visit() {
			return
		}
	}
}
