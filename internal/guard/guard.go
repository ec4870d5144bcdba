// Package guard keeps the process within a budget of memory.
//
// Prices refuse early what plainly cannot fit, but they are wrong for some inputs. So the guard measures
// what the process holds, which is its heap and the solvers' own mappings. The pages of mapped files do not
// count, as the system takes those back at need. As the budget fills, the guard does three things in turn:
//
//  1. It has the collector run more often, so that garbage never fills the budget.
//  2. When what is live leaves the collector too little room, it cancels the context of the work.
//  3. If the process reaches the budget even so, it has the program end at once.
package guard

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"negative/internal/usertext"
)

const (
	// Idle is what the program holds before it reads or solves anything.
	Idle = 40 << 20

	leastBudget = 64 << 20 // a smaller budget is watched as this one is
	tick        = 5 * time.Millisecond
)

// ErrBudget matches the error of work that the guard has stopped.
var ErrBudget = errors.New("this needs more memory than it is allowed")

// Mapped counts the bytes that the solvers have mapped for themselves, outside the heap.
var Mapped atomic.Int64

// Spare returns the part of a budget that work can plan to use.
func Spare(budget int64) int64 { return max(budget-Idle, budget/4) }

type guard struct {
	budget   int64
	refusal  error
	stop     atomic.Pointer[context.CancelCauseFunc] // of the innermost scope
	cautious atomic.Bool                             // whether that is a [CautiousScope]
}

type contextKey struct{}

// Run does work as a [Scope], under a guard that the work finds through its context. If the process
// reaches the budget, the guard calls abandon with its refusal, and that should end the program.
func Run(ctx context.Context, budget int64, abandon func(error), work func(context.Context) error) error {
	g := &guard{
		budget:  max(budget, leastBudget),
		refusal: fmt.Errorf("%w, which is %s; allow more with --memory", ErrBudget, usertext.Bytes(float64(budget))),
	}
	return Scope(context.WithValue(ctx, contextKey{}, g), func(ctx context.Context) error {
		done := make(chan struct{})
		defer close(done)
		go g.watch(done, abandon)
		return work(ctx)
	})
}

// Scope does work that the guard may stop without stopping what comes after it. The error is then
// [ErrBudget], and the work must have let go of its memory. Scopes may nest, but not run side by side.
func Scope(ctx context.Context, work func(context.Context) error) error {
	g, guarded := ctx.Value(contextKey{}).(*guard)
	if !guarded {
		return work(ctx)
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	outer := g.stop.Swap(&stop)
	defer g.stop.Store(outer)
	err := work(ctx)
	if errors.Is(context.Cause(ctx), ErrBudget) {
		debug.FreeOSMemory() // so that later work is not blamed for it
		return g.refusal
	}
	return err
}

// CautiousScope is a [Scope] whose end must not be the program's. Work goes on allocating for a moment after
// it is cancelled, so the guard stops a heap of many pointers while there is still room for that.
func CautiousScope(ctx context.Context, work func(context.Context) error) error {
	if g, guarded := ctx.Value(contextKey{}).(*guard); guarded {
		defer g.cautious.Store(g.cautious.Swap(true))
	}
	return Scope(ctx, work)
}

// Ask refuses an allocation for which the budget has no room, if the context has a guard.
func Ask(ctx context.Context, bytes int64) error {
	g, guarded := ctx.Value(contextKey{}).(*guard)
	if !guarded || g.hasRoom(bytes) {
		return nil
	}
	debug.FreeOSMemory()
	if g.hasRoom(bytes) {
		return nil
	}
	return g.refusal
}

func (g *guard) hasRoom(bytes int64) bool {
	m := newMeter(g.budget)
	defer m.close()
	m.measure()
	return !m.passes(m.held, bytes)
}

func (g *guard) watch(done <-chan struct{}, abandon func(error)) {
	m := newMeter(g.budget)
	defer m.close()
	for ticks := time.Tick(tick); ; {
		stop := g.stop.Load() // before measuring, so that what one scope held stops no other
		mustStop, mustEnd := g.lookPastGarbage(m)
		if mustStop && stop != nil {
			(*stop)(g.refusal)
		}
		if mustEnd {
			abandon(g.refusal)
		}
		select {
		case <-done:
			return
		case <-ticks:
		}
	}
}

// lookPastGarbage is look, but believes bad news only if it outlasts fresh collections. The runtime slows
// work down in proportion to the pointers that it must follow. So if those are few, and a busy machine holds
// the collector up, garbage can pass any limit for a moment, and some of it is counted as live.
func (g *guard) lookPastGarbage(m *meter) (mustStop, mustEnd bool) {
	const (
		collections = 2
		fewPointers = 8 << 20 // bytes, which take some milliseconds to follow
	)
	mustStop, mustEnd = g.look(m)
	for i := 0; i < collections && (mustStop || mustEnd) && m.pointers < fewPointers; i++ {
		debug.FreeOSMemory()
		mustStop, mustEnd = g.look(m)
	}
	return mustStop, mustEnd
}

// look measures the process, paces the collector, and says whether the work must stop and the program end.
func (g *guard) look(m *meter) (mustStop, mustEnd bool) {
	const leastGarbage = 4 << 20 // so that the collector does not run without a break
	m.measure()
	garbage := max((m.room-m.live)/4*3, leastGarbage)
	debug.SetMemoryLimit(m.live - m.mapped + garbage)
	full := m.passes(m.live, m.collector)
	nearlyFull := g.cautious.Load() && m.passes(m.live, 4*m.collector)
	stillAllocates := full && m.held > m.room // which shows before the new pages are touched
	return full || nearlyFull, stillAllocates || m.passes(m.held, 0)
}
