package lang

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"negative/reports/conjecture/internal/answer"
)

// A function is one signature of a function or operator. A last parameter of rules may be left
// out, and is then the conjecture's.
type function struct {
	name   string
	params []Type
	result Type
	build  func(m *Machine, n *Node) any // returns a func() T

	each     bool                       // the second argument is evaluated with # for each element of the first
	mixes    bool                       // a board may stand for its value
	folds    bool                       // f(a, b, c) is f(f(a, b), c)
	needsRow bool                       // its board must be one row
	asks     answer.Kind                // what it asks about its board, if anything
	extent   func(args []extent) extent // nil if the result is like the first argument, or unknown
	vet      func(n *Node) *Error       // what the types cannot say; may be nil
}

// functions holds the signatures of each name, the preferred first.
var functions = map[string][]*function{}

// Functions returns the names of all functions, operators apart.
func Functions() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(functions)), func(name string) bool { return !isWord(name) })
}

func isWord(name string) bool { return unicode.IsLetter(rune(name[0])) }

// defineForm adds a function that decides for itself when to evaluate its arguments.
func defineForm[R any](name string, params []Type, build func(m *Machine, n *Node) func() R) *function {
	f := &function{name: name, params: params, result: typeOf[R]()}
	f.build = func(m *Machine, n *Node) any { return build(m, n) }
	functions[name] = append(functions[name], f)
	return f
}

func define1[A, R any](name string, apply func(*Machine, A) R) *function {
	return defineForm(name, []Type{typeOf[A]()}, func(m *Machine, n *Node) func() R {
		first := code[A](m, n.args[0])
		return func() (none R) {
			if a := first(); m.doubt == nil {
				return apply(m, a)
			}
			return none
		}
	})
}

func define2[A, B, R any](name string, apply func(*Machine, A, B) R) *function {
	return defineForm(name, []Type{typeOf[A](), typeOf[B]()}, func(m *Machine, n *Node) func() R {
		return apply2(m, n, apply)
	})
}

func apply2[A, B, R any](m *Machine, n *Node, apply func(*Machine, A, B) R) func() R {
	first := code[A](m, n.args[0])
	if b, fixed := n.args[1].constant.(B); fixed {
		return func() (none R) {
			if a := first(); m.doubt == nil {
				return apply(m, a, b)
			}
			return none
		}
	}
	second := code[B](m, n.args[1])
	return func() (none R) {
		if a := first(); m.doubt == nil {
			if b := second(); m.doubt == nil {
				return apply(m, a, b)
			}
		}
		return none
	}
}

func define3[A, B, C, R any](name string, apply func(*Machine, A, B, C) R) *function {
	return defineForm(name, []Type{typeOf[A](), typeOf[B](), typeOf[C]()}, func(m *Machine, n *Node) func() R {
		third := code[C](m, n.args[2])
		return apply2(m, n, func(m *Machine, a A, b B) (none R) {
			if c := third(); m.doubt == nil {
				return apply(m, a, b, c)
			}
			return none
		})
	})
}

// defineList1 adds a function that appends a list to a buffer, which each call site keeps.
func defineList1[A, R any](name string, fill func(a A, to []R) []R) *function {
	return defineForm(name, []Type{typeOf[A]()}, func(m *Machine, n *Node) func() []R {
		first := code[A](m, n.args[0])
		var kept buffer[R]
		return func() []R {
			if a := first(); m.doubt == nil {
				kept.keep(m, fill(a, kept.list[:0]))
			}
			return kept.list
		}
	})
}

// defineList2 is defineList1 for two arguments.
func defineList2[A, B, R any](name string, fill func(m *Machine, a A, b B, to []R) []R) *function {
	return defineForm(name, []Type{typeOf[A](), typeOf[B]()}, func(m *Machine, n *Node) func() []R {
		var kept buffer[R]
		return apply2(m, n, func(m *Machine, a A, b B) []R { return kept.keep(m, fill(m, a, b, kept.list[:0])) })
	})
}

// defineEach adds a function of a list and of an expression in #. Its apply may use a buffer that
// each call site keeps, in the closure that start returns.
func defineEach[T, U, R any](name string, start func(m *Machine, of func(T) U) func([]T) R) *function {
	f := defineForm(name, []Type{typeOf[[]T](), typeOf[U]()}, func(m *Machine, n *Node) func() R {
		list, body, element := code[[]T](m, n.args[0]), code[U](m, n.args[1]), cellOf[T](m, n.variable)
		apply := start(m, func(t T) (none U) {
			if element.value = t; m.spend(1) {
				return body()
			}
			return none
		})
		return func() (none R) {
			if elements := list(); m.doubt == nil {
				return apply(elements)
			}
			return none
		}
	})
	f.each = true
	return f
}

func (f *function) mixing() *function                        { f.mixes = true; return f }
func (f *function) folding() *function                       { f.folds = true; return f }
func (f *function) onRows() *function                        { f.needsRow = true; return f }
func (f *function) asking(kind answer.Kind) *function        { f.asks = kind; return f }
func (f *function) sized(by func([]extent) extent) *function { f.extent = by; return f }
func (f *function) vetted(by func(*Node) *Error) *function   { f.vet = by; return f }

func (f *function) takesRules() bool { return f.params[len(f.params)-1] == rulesName }

func (f *function) String() string {
	var params []string
	for _, t := range f.params {
		params = append(params, t.String())
	}
	switch {
	case f.takesRules():
		return fmt.Sprintf("%s(%s[, rules])", f.name, strings.Join(params[:len(params)-1], ", "))
	case f.folds:
		params = append(params, "…")
	case f.params[0].isList() && len(functions[f.name]) > 3:
		params[0] = "list"
	}
	return fmt.Sprintf("%s(%s)", f.name, strings.Join(params, ", "))
}
