package eval

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"negative/internal/lang/typed"
	"negative/internal/lists"
	"negative/internal/usertext"
)

// This file evaluates the definitions that call themselves.
//
// No verdict may depend on which calls happen to be remembered. So each call has steps of its own, and its
// result is kept with how deep it went, which counts against the limit at each later use. And a call that
// meets a loop or that limit is abandoned with all that are in hand, even if other operands could settle them.

// MaxDepth is the most calls that can be in hand at once. So that it bounds the stack, a call counts once for
// every levelParts parts of its definition, or fewer.
const MaxDepth = 20_000

const levelParts = 50

// partBytes is about what one part of a definition takes at each depth, in closures and on the stack.
const partBytes = 256

var errDepth = fmt.Errorf("its definitions call one another more than the limit of %s deep", usertext.Count(MaxDepth))

// calls is what a machine knows of the calls that are in hand.
type calls struct {
	recursions map[*typed.Recursion]any // of *recursion
	ownMemos   *memos                   // nil until [Machine.Forget]
	stack      []call
	depth      int   // of the stack, as it counts against the limit
	deepest    int   // that the call on top has needed so far
	abandoned  error // why none of them will have a result
}

type call struct {
	*typed.Recursion
	args []argument
}

// A recursion is one machine's code for a definition.
type recursion[T any] struct {
	*typed.Recursion
	maySearch bool
	shared    *memo[T]
	recent    recentResults[T] // of the shared memo
	own       func(T) T        // copies a list out of its buffer
	open      map[string]int   // the place on the stack of each of its calls that is in hand
	frames    []frame[T]       // one for each of those, and spares
}

// A frame is a compiled copy of a definition's body. It has its own variables and buffers, so it serves one call at a time.
type frame[T any] struct {
	cells []any
	body  func() T
}

// recursiveCall returns the closure that evaluates a call of a definition.
func recursiveCall[T any](m *Machine, n *typed.Node) func() T {
	d := n.Function.Recursion
	if m.recursions[d] == nil {
		m.recursions[d] = &recursion[T]{
			Recursion: d, maySearch: d.Body.MaySearch(), shared: memoOf[T](m.source.memos, d),
			own: types[n.Type].(ops[T]).own, open: map[string]int{},
		}
	}
	r := m.recursions[d].(*recursion[T])
	args := lists.Map(n.Args, func(arg *typed.Node) argument { return types[arg.Type].argument(m, arg) })
	var key []byte
	return func() (none T) {
		key = key[:0]
		for _, arg := range args {
			key = arg.evaluate(key)
			if m.undecided != nil {
				return none
			}
		}
		if m.abandoned != nil {
			return undefined[T](m, m.abandoned)
		}
		found, known := r.recall(m, key)
		if !known {
			found = r.compute(m, key, args)
		}
		m.reach(m.depth + int(found.height))
		m.undecided = cmp.Or(m.abandoned, found.undecided)
		if len(m.stack) == 0 {
			m.abandoned = nil
		}
		return found.value
	}
}

// memo returns where a machine keeps the definition's calls.
func (r *recursion[T]) memo(m *Machine) *memo[T] {
	if r.maySearch && m.ownMemos != nil {
		return memoOf[T](m.ownMemos, r.Recursion)
	}
	return r.shared
}

func (r *recursion[T]) recall(m *Machine, key []byte) (found result[T], known bool) {
	if memo := r.memo(m); memo != r.shared {
		return memo.get(key)
	}
	return r.recent.get(r.shared, key)
}

// reach notes that the call in hand needs some depth.
func (c *calls) reach(depth int) {
	c.deepest = max(c.deepest, depth)
	if depth > MaxDepth && c.abandoned == nil {
		c.abandoned = errDepth
	}
}

// compute works out a call that is not remembered.
func (r *recursion[T]) compute(m *Machine, key []byte, args []argument) (found result[T]) {
	if first, loops := r.open[string(key)]; loops {
		m.abandoned = m.loop(slices.Concat(m.stack[first:], m.stack[first:first+1]))
		return found
	}
	depth, deepest, fuel := m.depth, m.deepest, m.fuel
	m.depth += (r.Parts + levelParts - 1) / levelParts
	m.deepest, m.fuel = 0, typed.MaxSteps
	m.reach(m.depth)
	if m.abandoned == nil && m.spend(1) {
		found.value = r.evaluate(m, string(key), args)
	}
	found.undecided, found.height = m.takeUndecided(), int32(m.deepest-depth)
	m.depth, m.deepest, m.fuel = depth, deepest, fuel

	isAlwaysTooDeep := found.height > MaxDepth
	switch {
	case !m.Sound():
		m.abandoned = errSteps // the check is over, so any reason will do
	case m.abandoned == nil || isAlwaysTooDeep:
		m.report(r.memo(m).put(key, found))
		m.undecided = nil
	}
	return found
}

// evaluate evaluates the body in the first frame that is free.
func (r *recursion[T]) evaluate(m *Machine, key string, args []argument) (none T) {
	if len(r.open) == len(r.frames) {
		if !m.hold(new(int64), int64(r.Parts)*partBytes) {
			return none
		}
		r.frames = append(r.frames, r.compile(m))
	}
	f := r.frames[len(r.open)]
	for i, arg := range args {
		arg.pass(f.cells[i])
	}
	r.open[key], m.stack = len(m.stack), append(m.stack, call{Recursion: r.Recursion, args: args})
	value := f.body()
	delete(r.open, key)
	m.stack = m.stack[:len(m.stack)-1]
	return r.own(value)
}

func (r *recursion[T]) compile(m *Machine) (f frame[T]) {
	cells, closures := m.cells, m.code
	m.cells, m.code = map[*typed.Variable]any{}, map[*typed.Node]any{}
	f.body = code[T](m, r.Body)
	f.cells = lists.Map(r.Variables, func(v *typed.Variable) any { return m.cells[v] })
	m.cells, m.code = cells, closures
	return f
}

// loop says that each of some calls needs the next, and that the last is the first.
func (m *Machine) loop(path []call) error {
	const mostShown = 6
	var texts []string
	for i, c := range path {
		if i < mostShown || i == len(path)-1 {
			args := lists.Map(c.args[:c.Params], func(arg argument) string { return m.Show(arg.last()) })
			texts = append(texts, c.Name+"("+strings.Join(args, ", ")+")")
		} else if i == mostShown {
			texts = append(texts, usertext.Plural(len(path)-1-mostShown, "more call"))
		}
	}
	return errors.New("a call depends on itself: " + strings.Join(texts, " needs "))
}

// An argument is one of those of a call of a definition.
type argument interface {
	// evaluate appends the argument's value to a key.
	evaluate(key []byte) []byte
	// pass gives that value to a cell, which is nil if the definition never reads it.
	pass(to any)
	last() any
}

type argumentOf[T any] struct {
	compute func() T
	encode  func(T, []byte) []byte
	value   T
}

func (a *argumentOf[T]) evaluate(key []byte) []byte {
	a.value = a.compute()
	return a.encode(a.value, key)
}

func (a *argumentOf[T]) pass(to any) {
	if c, isRead := to.(*cell[T]); isRead {
		c.value = a.value
	}
}

func (a *argumentOf[T]) last() any { return a.value }
