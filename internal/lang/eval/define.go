package eval

import (
	"negative/internal/lang/typed"
	"negative/internal/packed"
)

// Functions holds every function and operator of the language.
var Functions = typed.Library{}

// A function is a signature that is being defined.
type function struct{ *typed.Function }

func (f function) mixing() function                                  { f.Mixes = true; return f }
func (f function) folding() function                                 { f.Folds = true; return f }
func (f function) moving() function                                  { f.Moves = true; return f }
func (f function) ofShape() function                                 { f.OfShape = true; return f }
func (f function) unless(cut func(packed.Board) bool) function       { f.Unless = cut; return f }
func (f function) onRows() function                                  { f.NeedsRow = true; return f }
func (f function) asking(kind string) function                       { f.Asks = kind; return f }
func (f function) sized(by func([]extent) extent) function           { f.Extent = by; return f }
func (f function) vetted(by func(*typed.Node) *typed.Error) function { f.Vet = by; return f }

func (f function) keepingNumbers(args ...int) function { f.KeepsNumbers = args; return f }
func (f function) givingNumber() function              { f.Result = typed.Number; return f }

// giving is [function.sized] for an extent that does not depend on the arguments.
func (f function) giving(e extent) function { return f.sized(func([]extent) extent { return e }) }

// onNumbers makes a function of values one of numbers, in the given parameters and in its result.
func (f function) onNumbers(params ...int) function {
	for _, i := range params {
		f.Params[i] += typed.Number - typed.Value
	}
	return f.givingNumber()
}

type extent = typed.Extent

// defineForm adds a function that decides for itself when to evaluate its arguments.
func defineForm[R any](name string, params []typed.Type, build func(m *Machine, n *typed.Node) func() R) function {
	f := &typed.Function{Name: name, Params: params, Result: typeOf[R](), Code: build}
	Functions[name] = append(Functions[name], f)
	return function{f}
}

func define1[A, R any](name string, apply func(*Machine, A) R) function {
	return defineForm(name, []typed.Type{typeOf[A]()}, func(m *Machine, n *typed.Node) func() R {
		first := code[A](m, n.Args[0])
		return func() (none R) {
			if a := first(); m.undecided == nil {
				return apply(m, a)
			}
			return none
		}
	})
}

func define2[A, B, R any](name string, apply func(*Machine, A, B) R) function {
	return defineForm(name, []typed.Type{typeOf[A](), typeOf[B]()}, func(m *Machine, n *typed.Node) func() R {
		return apply2(m, n, apply)
	})
}

func apply2[A, B, R any](m *Machine, n *typed.Node, apply func(*Machine, A, B) R) func() R {
	first := code[A](m, n.Args[0])
	if b, fixed := n.Args[1].Constant.(B); fixed {
		return func() (none R) {
			if a := first(); m.undecided == nil {
				return apply(m, a, b)
			}
			return none
		}
	}
	second := code[B](m, n.Args[1])
	return func() (none R) {
		if a := first(); m.undecided == nil {
			if b := second(); m.undecided == nil {
				return apply(m, a, b)
			}
		}
		return none
	}
}

func define3[A, B, C, R any](name string, apply func(*Machine, A, B, C) R) function {
	return defineForm(name, []typed.Type{typeOf[A](), typeOf[B](), typeOf[C]()}, func(m *Machine, n *typed.Node) func() R {
		return apply3(m, n, apply)
	})
}

func apply3[A, B, C, R any](m *Machine, n *typed.Node, apply func(*Machine, A, B, C) R) func() R {
	third := code[C](m, n.Args[2])
	return apply2(m, n, func(m *Machine, a A, b B) (none R) {
		if c := third(); m.undecided == nil {
			return apply(m, a, b, c)
		}
		return none
	})
}

// defineList adds a function of a board that appends a list to a buffer, which each call site keeps.
func defineList[R any](name string, fill func(b packed.Board, to []R) []R) function {
	return defineForm(name, []typed.Type{typed.Board}, func(m *Machine, n *typed.Node) func() []R {
		board := code[packed.Board](m, n.Args[0])
		var kept buffer[R]
		return func() []R {
			if b := board(); m.undecided == nil {
				kept.keep(m, fill(b, kept.list[:0]))
			}
			return kept.list
		}
	})
}

// defineEach adds a function of a list and of an expression in #. Its apply may use a buffer that
// each call site keeps, in the closure that start returns.
func defineEach[T, U, R any](name string, start func(m *Machine, of func(T) U) func([]T) R) function {
	f := defineForm(name, []typed.Type{typeOf[[]T](), typeOf[U]()}, func(m *Machine, n *typed.Node) func() R {
		list, body, element := code[[]T](m, n.Args[0]), code[U](m, n.Args[1]), cellOf[T](m, n.Variable)
		apply := start(m, func(t T) (none U) {
			element.value = t
			if m.spend(1) {
				return body()
			}
			return none
		})
		return func() (none R) {
			if elements := list(); m.undecided == nil {
				return apply(elements)
			}
			return none
		}
	})
	f.Each = true
	return f
}
