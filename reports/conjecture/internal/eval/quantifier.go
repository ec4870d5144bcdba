package eval

import (
	"cmp"

	"negative/internal/packed"
	"negative/reports/conjecture/internal/typed"
	"negative/retro"
)

// defineQuantifier adds a quantifier over a list of T. An element that is undecided matters only if
// no other is what is wanted.
func defineQuantifier[T any](name string, q typed.Quantifier) {
	f := defineEach(name, func(m *Machine, test func(T) bool) func([]T) bool {
		return func(list []T) bool {
			var undecided error
			for _, element := range list {
				if test(element) == q.Wanted && m.undecided == nil {
					return q.Found
				}
				if undecided = cmp.Or(undecided, m.takeUndecided()); m.fuel < 0 {
					undecided = cmp.Or(undecided, errSteps)
					break
				}
			}
			m.undecided = undecided
			return !q.Found
		}
	})
	throughList := f.Code.(builder)
	f.Code = builder(func(m *Machine, n *typed.Node) any {
		plain := throughList(m, n).(func() bool)
		if walk := n.Walk(); walk != nil {
			return newRecursion(m, n, walk, q).orElse(plain)
		}
		return plain
	})
}

const (
	maxRemembered = 1 << 21 // the most positions that it keeps from one case to the next
	leadBytes     = 40      // for each of them
)

// A recursion evaluates a quantifier over the positions within reach of a line. A position leads to
// one that is wanted if it is one or if an option leads to one. Remembering that from case to case
// makes all strips of n squares cost 3^n tests, where lists would cost nearly 4^n.
type recursion struct {
	typed.Quantifier
	m         *Machine
	start     func() packed.Board
	test      func() bool
	element   *packed.Board
	rules     retro.Rules
	alternate bool

	leads   map[uint64]bool
	options []packed.Board // a stack
}

func newRecursion(m *Machine, n, walk *typed.Node, q typed.Quantifier) *recursion {
	m.recursions++
	return &recursion{
		Quantifier: q, m: m, start: code[packed.Board](m, walk.Args[0]), test: code[bool](m, n.Args[1]),
		element: &cellOf[packed.Board](m, n.Variable).value, rules: walk.Rules(), alternate: typed.Walks[walk.Function.Name],
		leads: map[uint64]bool{},
	}
}

// orElse returns the quantifier's closure, which leaves to plain whatever is large or undecided.
func (r *recursion) orElse(plain func() bool) func() bool {
	return func() bool {
		m, b := r.m, r.start()
		if _, line := b.Short(); m.undecided != nil {
			return false
		} else if !line || width(b) > typed.MaxRecurring {
			return plain()
		}
		if !m.spend(1 << b.Squares()) {
			return false
		}
		if len(r.leads) > maxRemembered || int64(len(r.leads))*leadBytes > m.cacheRoom/int64(m.recursions) {
			clear(r.leads)
		}
		fuel := m.fuel
		leads := r.from(b, retro.Alice) || r.alternate && m.undecided == nil && r.from(b, retro.Bob)
		if m.fuel = fuel; m.takeUndecided() != nil {
			return plain()
		}
		return leads == r.Found
	}
}

// from reports whether a position leads to one that is wanted. If the players do not take turns,
// the mover is always Alice.
func (r *recursion) from(b packed.Board, mover retro.Player) bool {
	key, _ := b.Short()
	key = key<<1 | uint64(mover)
	leads, known := r.leads[key]
	if known {
		return leads
	}
	if mover == retro.Alice {
		*r.element, r.m.fuel = b, typed.MaxSteps // its own fuel, so that no case depends on what is remembered
		leads = r.test() == r.Wanted
	}
	first, next := len(r.options), mover.Opponent()
	if r.options = b.Options(r.options, r.rules.Takes(mover)); !r.alternate {
		r.options, next = b.Options(r.options, r.rules.Takes(retro.Bob)), retro.Alice
	}
	for i := first; i < len(r.options) && !leads && r.m.undecided == nil; i++ {
		leads = r.from(r.options[i], next)
	}
	if r.options = r.options[:first]; r.m.undecided == nil {
		r.leads[key] = leads
	}
	return leads
}
