package lang

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"negative/internal/usertext"
	"negative/reports/conjecture/internal/answer"
	"negative/reports/conjecture/internal/packed"
	"negative/retro/cgt"
)

// MaxSteps is the most elements of lists that one expression may make or visit in one case.
const MaxSteps = 1 << 23

// A Machine evaluates a program's expressions. It is not safe for concurrent use.
type Machine struct {
	X, Y *packed.Board // the variables: set them, then evaluate
	N    *int64

	ctx     context.Context
	done    *atomic.Bool // whether ctx is, which is asked at every step
	answers *answer.Reader
	store   *cgt.Store
	cells   map[*variable]any
	code    map[*Node]any

	doubt   error // why the closure that just returned has no result
	failure error // what must end the whole check
	fuel    int

	room       int64 // the bytes left for lists
	cacheRoom  int64 // and those that the recursions share
	recursions int
}

// NewMachine returns a machine that asks the given source about boards.
func (p *Program) NewMachine(ctx context.Context, source *answer.Source) *Machine {
	done := new(atomic.Bool)
	context.AfterFunc(ctx, func() { done.Store(true) })
	m := &Machine{
		ctx: ctx, done: done, answers: source.NewReader(ctx), store: source.Store().WithContext(ctx),
		cells: map[*variable]any{}, code: map[*Node]any{}, room: source.Spare() / 4 * 3, cacheRoom: source.Spare() / 4,
	}
	m.X, m.Y, m.N = &cellOf[packed.Board](m, &p.x).value, &cellOf[packed.Board](m, &p.y).value, &cellOf[int64](m, &p.n).value
	return m
}

// Err returns the failure, such as a damaged table, after which no result may be used.
func (m *Machine) Err() error { return cmp.Or(m.failure, m.ctx.Err()) }

// Sound reports, cheaply, whether the machine has met no failure and has not been told to stop.
func (m *Machine) Sound() bool { return m.failure == nil && !m.done.Load() }

// Forget drops what the top-down solver has found.
func (m *Machine) Forget() { m.answers.Forget() }

// Condition returns the test of a condition. Its error says why a case is undecided.
func (m *Machine) Condition(n *Node) func() (bool, error) { return evaluator(m, code[bool](m, n)) }

// Integer is [Machine.Condition] for an integer, or for a condition that counts as 1 or 0.
func (m *Machine) Integer(n *Node) func() (int64, error) {
	if n.Type == Integer {
		return evaluator(m, code[int64](m, n))
	}
	holds := code[bool](m, n)
	return evaluator(m, func() int64 {
		if holds() {
			return 1
		}
		return 0
	})
}

func evaluator[T any](m *Machine, compute func() T) func() (T, error) {
	return func() (T, error) {
		m.fuel = MaxSteps
		result := compute()
		if m.doubt != nil {
			return result, m.takeDoubt()
		}
		return result, nil
	}
}

func code[T any](m *Machine, n *Node) func() T { return m.compile(n).(func() T) }

func (m *Machine) compile(n *Node) any {
	if m.code[n] != nil {
		return m.code[n]
	}
	var compiled any
	switch ops := types[n.Type]; n.kind {
	case constantNode:
		compiled = ops.constant(n.constant)
	case variableNode:
		compiled = ops.variable(m, n.variable)
	case letNode:
		compiled = ops.let(m, n)
	case namedNode:
		compiled = m.compile(n.args[0])
	case listNode:
		compiled = types[n.Type.element()].list(m, n)
	case callNode:
		compiled = n.function.build(m, n)
		if n.Type == Value || n.args[0].Type.element() == Value || n.args[len(n.args)-1].Type == Value {
			compiled = ops.guarded(m, compiled)
		}
	}
	if n.closed() && (n.kind == callNode || n.kind == listNode) {
		compiled = types[n.Type].once(m, compiled)
	}
	m.code[n] = compiled
	return compiled
}

func (m *Machine) takeDoubt() (doubt error) {
	doubt, m.doubt = m.doubt, nil
	return doubt
}

// report takes the error, if any, of a solver or of the store. It is a doubt about one case unless
// it depends on the machine or the files.
func (m *Machine) report(err error) {
	if err == nil {
		return
	}
	err = m.answers.Cause(err)
	if m.doubt = err; !answer.IsUndecided(err) {
		m.failure, m.fuel = cmp.Or(m.failure, err), 0
	}
}

// undefined returns nothing in particular, and says why.
func undefined[T any](m *Machine, why error) (none T) {
	m.doubt = why
	return none
}

var (
	errSteps    = fmt.Errorf("it needs more than the limit of %s steps through lists", usertext.Count(MaxSteps))
	errOverflow = errors.New("an integer overflows")
)

// spend uses up some steps, and reports whether the case may go on.
func (m *Machine) spend(steps int) bool {
	if m.fuel -= steps; !m.Sound() {
		m.failure, m.fuel = m.Err(), -1
	}
	if m.fuel < 0 {
		m.doubt = errSteps
	}
	return m.fuel >= 0
}
