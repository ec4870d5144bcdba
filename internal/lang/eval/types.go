package eval

import (
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
	"negative/retro/cgt"
)

// types holds what can be done with each type.
var types = map[typed.Type]typeOps{
	typed.Condition: single(encodeTruth), typed.ListOf + typed.Condition: many(encodeTruth),
	typed.Integer: single(encode[int64]), typed.ListOf + typed.Integer: many(encode[int64]),
	typed.Board: single(packed.Board.AppendKey), typed.ListOf + typed.Board: many(packed.Board.AppendKey),
	typed.Outcome: single(encode[retro.Outcome]), typed.ListOf + typed.Outcome: many(encode[retro.Outcome]),
	typed.Value: single(encode[cgt.Game]), typed.ListOf + typed.Value: many(encode[cgt.Game]),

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
	argument(m *Machine, n *typed.Node) argument
}

type ops[T any] struct {
	encode func(value T, key []byte) []byte // appends bytes that no other value's start with
	own    func(T) T                        // copies a list out of its buffer
}

func single[T any](encode func(T, []byte) []byte) ops[T] {
	return ops[T]{encode: encode, own: func(value T) T { return value }}
}

func many[T any](encodeOne func(T, []byte) []byte) ops[[]T] {
	return ops[[]T]{own: slices.Clone[[]T], encode: func(list []T, key []byte) []byte {
		key = encode(int64(len(list)), key)
		for _, element := range list {
			key = encodeOne(element, key)
		}
		return key
	}}
}

func encode[T int64 | retro.Outcome | cgt.Game](value T, key []byte) []byte {
	return binary.AppendVarint(key, int64(value))
}

func encodeTruth(holds bool, key []byte) []byte { return strconv.AppendBool(key, holds) }

func (o ops[T]) argument(m *Machine, n *typed.Node) argument {
	return &argumentOf[T]{compute: code[T](m, n), encode: o.encode}
}

func (ops[T]) evaluate(m *Machine, n *typed.Node) any    { return code[T](m, n)() }
func (ops[T]) apply(m *Machine, call *typed.Node) any    { return guarded(m, build[T](m, call))() }
func (ops[T]) list(m *Machine, n *typed.Node) any        { return listOf[T](m, n.Args) }
func (ops[T]) ready(m *Machine, v *typed.Variable) *bool { return &cellOf[T](m, v).ready }

func (ops[T]) setter(m *Machine, v *typed.Variable) func(any) {
	c := cellOf[T](m, v)
	return func(value any) { c.value = value.(T) }
}
