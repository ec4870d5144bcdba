// Package eval holds the functions of the conjecture language, and evaluates one case at a time.
//
// A [Machine] turns each node of type T into a func() T, for one goroutine. Every function and operator
// is one call of define1, define2 or the like in a fn_*.go file, whose Go signature is its signature in
// the language. What is asked about a board comes from a table, or else from the top-down solver.
//
// The logic has three values. A closure that cannot give its result, because a board is too hard or
// the result is undefined, tells the machine why it is undecided and returns anything. Its caller then
// stops, unless it is a connective or quantifier that its other operands can settle.
package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync/atomic"

	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/internal/usertext"
	"negative/retro"
	"negative/retro/cgt"
)

// A Machine evaluates a program's expressions. It is not safe for concurrent use.
type Machine struct {
	X, Y *packed.Board // the variables: set them, then evaluate
	N    *int64

	reader
	calls
	done  *atomic.Bool // whether ctx is, which is asked at every step
	cells map[*typed.Variable]any
	code  map[*typed.Node]any

	undecided error // why the closure that just returned has no result
	failure   error // what must end the whole check
	fuel      int

	room      int64          // the bytes left for lists
	describer *cgt.Describer // so that a function of a value is worked out once for each distinct value
}

// maxDescribed is the most bytes that a machine spends on remembering functions of values.
const maxDescribed = 1 << 30

// NewMachine returns a machine that asks the given source about boards.
func NewMachine(ctx context.Context, p *typed.Program, source *Source) *Machine {
	done := new(atomic.Bool)
	context.AfterFunc(ctx, func() { done.Store(true) })
	m := &Machine{
		reader: newReader(ctx, source), done: done,
		cells: map[*typed.Variable]any{}, code: map[*typed.Node]any{}, room: source.spare / 4 * 3,
		calls: calls{recursions: map[*typed.Recursion]any{}},
	}
	m.describer = m.store.Describer(min(source.spare/4, maxDescribed))
	m.X, m.Y, m.N = Cell[packed.Board](m, p.X), Cell[packed.Board](m, p.Y), Cell[int64](m, p.N)
	return m
}

// Err returns the failure, such as a damaged table, after which no result may be used.
func (m *Machine) Err() error { return cmp.Or(m.failure, m.ctx.Err()) }

// Sound reports, cheaply, whether the machine has met no failure and has not been told to stop.
func (m *Machine) Sound() bool { return m.failure == nil && !m.done.Load() }

// Setter returns a function that gives a variable a value.
func (m *Machine) Setter(v *typed.Variable) func(value any) { return types[v.Type].setter(m, v) }

// Cell returns where a variable's value is.
func Cell[T any](m *Machine, v *typed.Variable) *T { return &cellOf[T](m, v).value }

// Ready says whether the meaning of a name is worked out. Clear it when what that reads has changed.
func (m *Machine) Ready(v *typed.Variable) *bool { return types[v.Type].ready(m, v) }

// Evaluate returns an expression's value, or nil and why it is undecided. A list lasts until the next call.
func (m *Machine) Evaluate(n *typed.Node) (any, error) {
	m.fuel = typed.MaxSteps
	if value := types[n.Type].evaluate(m, n); m.undecided == nil {
		return value, nil
	}
	return nil, m.takeUndecided()
}

// Apply returns what the function of a call gives for some arguments, within some steps.
func (m *Machine) Apply(n *typed.Node, args []any, steps int) (result any, err error) {
	call := &typed.Node{Type: n.Type, Kind: typed.Call, Function: n.Function}
	for i, arg := range args {
		call.Args = append(call.Args, &typed.Node{Type: n.Args[i].Type, Constant: arg})
	}
	defer func(room int64) { m.room = room }(m.room) // the call's buffers are not kept
	m.fuel = steps
	return types[n.Type].apply(m, call), m.takeUndecided()
}

// Condition returns the test of a condition. Its error says why a case is undecided.
func (m *Machine) Condition(n *typed.Node) func() (bool, error) {
	return evaluator(m, code[bool](m, n))
}

// Integer is [Machine.Condition] for an integer, an outcome, or a condition that counts as 1 or 0.
func (m *Machine) Integer(n *typed.Node) func() (int64, error) {
	switch n.Type {
	case typed.Integer:
		return evaluator(m, code[int64](m, n))
	case typed.Outcome:
		outcome := code[retro.Outcome](m, n)
		return evaluator(m, func() int64 { return int64(outcome()) })
	}
	holds := code[bool](m, n)
	return evaluator(m, func() int64 {
		if holds() {
			return 1
		}
		return 0
	})
}

// Show writes a result briefly, for a reader.
func (m *Machine) Show(value any) string {
	const mostBytes, mostElements = 200, 12 // of a value, and of a list
	if g, ok := value.(cgt.Game); ok {
		return m.store.Brief(g, mostBytes)
	}
	list := reflect.ValueOf(value)
	if list.Kind() != reflect.Slice {
		return fmt.Sprint(value)
	}
	var texts []string
	for i := range min(list.Len(), mostElements) {
		texts = append(texts, m.Show(list.Index(i).Interface()))
	}
	if list.Len() > mostElements {
		texts = append(texts, fmt.Sprintf("and %d more", list.Len()-mostElements))
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

func evaluator[T any](m *Machine, compute func() T) func() (T, error) {
	return func() (T, error) {
		m.fuel = typed.MaxSteps
		result := compute()
		if m.undecided != nil {
			return result, m.takeUndecided()
		}
		return result, nil
	}
}

func (m *Machine) takeUndecided() (undecided error) {
	undecided, m.undecided = m.undecided, nil
	return undecided
}

// Report takes the error, if any, of a solver or of the store, and returns its cause. It concerns only
// one case unless it depends on the machine or the files, and then it is a failure.
func (m *Machine) Report(err error) error {
	m.report(err)
	return m.takeUndecided()
}

func (m *Machine) report(err error) {
	if err != nil {
		if m.undecided = m.cause(err); !isUndecided(m.undecided) {
			m.failure, m.fuel = cmp.Or(m.failure, m.undecided), 0
		}
	}
}

// undefined returns nothing in particular, and says why.
func undefined[T any](m *Machine, why error) (none T) {
	m.undecided = why
	return none
}

var (
	errSteps    = fmt.Errorf("it needs more than the limit of %s steps through lists", usertext.Count(typed.MaxSteps))
	errOverflow = errors.New("an integer overflows")
)

// spend uses up some steps, and reports whether the case may go on.
func (m *Machine) spend(steps int) bool {
	m.fuel -= steps
	if !m.Sound() {
		m.failure, m.fuel = m.Err(), -1
	}
	if m.fuel < 0 {
		m.undecided = errSteps
	}
	return m.fuel >= 0
}
