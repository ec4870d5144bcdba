// Package block evaluates a conjecture on 4,096 cases at once, as a columnar database would.
//
// The cases of a [Cohort] differ only in the colours of x and y, which are the bits of a case's number.
// So whatever depends on shapes alone is worked out when a cohort is compiled, and each expression
// that is left takes one of a few forms: a condition is a bit for each case, an integer a few such
// bits, a board a map from the case's number to an entry of a table, and a list is written out, with
// the cases in which each element is there. An expression with no form is evaluated one case at a
// time, by package eval, and only in the cases that the rest leaves open.
//
// Where a size has many shapes, the shape of x is data too, and one compilation serves them all: see lanes.go.
//
// The logic has two values. A case in which anything turns out undecided is set aside, for package
// eval to settle whole.
package block

import (
	"errors"
	"reflect"
	"slices"

	"negative/internal/lang/syntax"
	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/internal/solver/small"
	"negative/retro"
	"negative/retro/cgt"
)

// A form is what an expression is compiled to: a [constant], [condition], [integer], [*board], [sum],
// [list] or [derived] or, in a mixed cohort, a [subgraph] or what is made from one.
// It is nil if the expression has none.
type form any

// A constant is the same in every case of a cohort. It holds what package eval would give.
type constant struct{ value any }

// A condition returns those of the wanted cases that meet it.
type condition func(wanted Mask) Mask

// An integer gives an integer, or an outcome, in each of the wanted cases.
type integer func(wanted Mask) column

// The limits on what is compiled: parts of expressions in one cohort, elements of a list, and inputs
// of a derived form and the tuples of them that are remembered.
const maxParts, maxElements, maxInputs, maxTuples = 100_000, 512, 4, 1 << 12

// A compiler compiles the expressions of one cohort, and holds the block that they are evaluated on.
type compiler struct {
	*Evaluator
	*frame
	Work

	cohort Cohort
	bits   int // of a case's number
	forms  map[*typed.Variable]form
	parts  int
	sums   []sumKey // which are all solved when the first is read

	lanes   []lane // of the block in hand, in a mixed cohort
	solvers map[small.Game]laneReader

	weight float64 // the share of the cases that reach the expression in hand
	scale  float64 // how many cases it has for each of the cohort's, which only an induction changes
	walks  bool    // whether its cases are the positions of an induction
}

// A frame is the state of a block in hand.
type frame struct {
	calculator
	first uint64        // the number of its first case
	aside [words]uint64 // the cases in which something is undecided

	integers [Size]int64
}

func (f *frame) start(first uint64) {
	f.reset()
	f.first, f.aside = first, [words]uint64{}
}

func (f *frame) setAside(m Mask) { include(&f.aside, m) }

// compile returns an expression's form. A condition, an integer or an outcome always has one.
func (c *compiler) compile(n *typed.Node) form {
	before := c.Work
	if f := c.form(n); f != nil {
		return f
	}
	c.Work = before
	switch n.Type {
	case typed.Condition:
		test := c.m.Condition(n)
		return c.eachCase(n, func(uint64) (bool, error) { return test() })
	case typed.Integer, typed.Outcome:
		return c.eachInteger(n)
	}
	return nil
}

func (c *compiler) form(n *typed.Node) form {
	if c.parts++; c.parts > maxParts {
		return nil
	}
	if n.Kind == typed.Literal {
		return constant{n.Constant}
	}
	if !c.planning && c.fixed(n) {
		bind, _ := c.binder(n)
		bind(0)
		return fold(c.m.Evaluate(n))
	}
	switch n.Kind {
	case typed.Read:
		if n.Variable.Meaning != nil {
			return c.compile(n.Variable.Meaning)
		}
		return c.forms[n.Variable]
	case typed.Let, typed.Named:
		return c.compile(n.Args[0])
	case typed.List:
		return c.listOf(n.Type.Element(), list{}, len(n.Args), func(i int) form { return c.compile(n.Args[i]) })
	}
	switch {
	case n.Function.Each:
		return c.overList(n)
	case n.Function.Plays:
		return c.byStrategy(n)
	case n.Calls("&&", "||", "implies"):
		return c.connective(n)
	case n.Calls(syntax.Choice):
		return c.choice(n)
	}
	return c.call(n)
}

// fixed reports whether an expression's variables are the same in every case. One that has a meaning
// is only a name.
func (c *compiler) fixed(n *typed.Node) bool {
	return !slices.ContainsFunc(n.Free, func(v *typed.Variable) bool {
		_, fixed := c.forms[v].(constant)
		return !fixed && v.Meaning == nil
	})
}

var errCostly = errors.New("planning must be quick, so it evaluates nothing that could take long")

// apply returns what the function of a call gives for some arguments.
func (c *compiler) apply(n *typed.Node, args []any) (any, error) {
	if !c.planning {
		return c.m.Apply(n, args, typed.MaxSteps)
	} else if n.Function.Asks != "" || n.Recurs() || !c.slight(args...) {
		return nil, errCostly
	}
	return c.m.Apply(n, args, 4*maxElements)
}

// slight reports whether any function of some arguments is quick, so long as it solves no board.
func (c *compiler) slight(args ...any) bool {
	return !slices.ContainsFunc(args, func(arg any) (costly bool) {
		switch arg := arg.(type) {
		case packed.Board:
			return arg.Squares() > retro.MaxNumbered
		case cgt.Game:
			_, number := c.m.Store().AsNumber(arg)
			return !number
		case []cgt.Game:
			return true
		}
		return false
	})
}

// fold returns a result as a constant. A list is copied out of its buffer.
func fold(value any, err error) form {
	if err != nil {
		return nil
	}
	if v := reflect.ValueOf(value); v.Kind() == reflect.Slice {
		value = reflect.AppendSlice(reflect.Zero(v.Type()), v).Interface()
	}
	return constant{value}
}

// call compiles a function that evaluates all its arguments.
func (c *compiler) call(n *typed.Node) form {
	slow, args := len(c.Slow), make([]form, len(n.Args))
	for i, arg := range n.Args {
		if args[i] = c.compile(arg); args[i] == nil {
			return nil
		}
	}
	if values, ok := constants(args); ok {
		if value, err := c.apply(n, values); !errors.Is(err, errCostly) {
			return fold(value, err)
		} else if n.Type == typed.Value {
			return sum{unknown: true}
		}
		return nil
	}
	if f := c.ofSubgraphs(n, args); f != nil {
		return f
	}
	if f := c.ofFractions(n, args); f != nil {
		return f
	}
	if f := c.function(n, args); f != nil || len(c.Slow) > slow {
		return f
	}
	return c.derive(n, args)
}

func constants(args []form) (values []any, ok bool) {
	for _, arg := range args {
		fixed, ok := arg.(constant)
		if !ok {
			return nil, false
		}
		values = append(values, fixed.value)
	}
	return values, true
}

// encode returns a condition, an integer or an outcome as an integer.
func encode(value any) int64 {
	switch v := value.(type) {
	case retro.Outcome:
		return int64(v)
	case bool:
		if v {
			return 1
		}
		return 0
	}
	return value.(int64)
}

// Decode returns the condition, integer or outcome for which an integer of a column stands.
func Decode(t typed.Type, i int64) any {
	switch t {
	case typed.Condition:
		return i != 0
	case typed.Outcome:
		return retro.Outcome(i)
	}
	return i
}

// condition returns a condition's form as a function, even if it is constant.
func (c *compiler) condition(f form) condition {
	switch {
	case is(f, true):
		return func(wanted Mask) Mask { return wanted }
	case is(f, false):
		return func(Mask) Mask { return nil }
	}
	return f.(condition)
}

// integer is [compiler.condition] for an integer or an outcome. A condition counts as 1 or 0.
func (c *compiler) integer(f form) integer {
	switch f := f.(type) {
	case constant:
		fixed := column{base: encode(f.value)}
		return func(wanted Mask) column { return c.bounded(wanted, fixed) }
	case condition:
		return func(wanted Mask) column { return c.indicator(f(wanted)) }
	}
	return f.(integer)
}

// bounded returns a column unless it is too wide to compute with, in which event its cases are set aside.
func (c *compiler) bounded(wanted Mask, a column) column {
	if !a.fits() {
		c.setAside(wanted)
		return column{}
	}
	return a
}

// Columnar reports whether a block holds results of a type as a column of integers.
func Columnar(t typed.Type) bool {
	return t == typed.Condition || t == typed.Integer || t == typed.Outcome
}

// asBoard returns a board's form as a board, even if it is constant. It may be nil.
func asBoard(f form) *board {
	if fixed, ok := f.(constant); ok {
		if b, ok := fixed.value.(packed.Board); ok && b.OnGrid() {
			return newBoard(func(int) packed.Board { return b })
		}
	}
	b, _ := f.(*board)
	return b
}

// boardForm returns the form of a board, which may be nil.
func boardForm(b *board) form {
	switch {
	case b == nil:
		return nil
	case b.fixed():
		return constant{b.probes[0]}
	}
	return b
}

// try does some arithmetic on values, and reports whether it stayed within the limits.
func (c *compiler) try(calculate func(s *cgt.Store)) bool {
	return cgt.Try(func() { calculate(c.m.Store()) }) == nil
}
