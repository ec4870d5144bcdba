package lang

import (
	"cmp"

	"negative/reports/conjecture/internal/packed"
	"negative/retro"
)

// A quantifier looks for an element whose test gives what is wanted. Its result is found if there
// is one, and the opposite if not.
type quantifier struct{ wanted, found bool }

var quantifiers = map[string]quantifier{"all": {false, false}, "any": {true, true}, "none": {true, false}}

// defineQuantifier adds a quantifier over a list of T. An element that is undecided matters only if
// no other is what is wanted.
func defineQuantifier[T any](name string, q quantifier) {
	f := defineEach(name, func(m *Machine, test func(T) bool) func([]T) bool {
		return func(list []T) bool {
			var doubt error
			for _, element := range list {
				if test(element) == q.wanted && m.doubt == nil {
					return q.found
				}
				if doubt = cmp.Or(doubt, m.takeDoubt()); m.fuel < 0 {
					doubt = cmp.Or(doubt, errSteps)
					break
				}
			}
			m.doubt = doubt
			return !q.found
		}
	})
	throughList := f.build
	f.build = func(m *Machine, n *Node) any {
		plain := throughList(m, n).(func() bool)
		if walk := recurs(n); walk != nil {
			return newRecursion(m, n, walk, q).orElse(plain)
		}
		return plain
	}
}

// recurs returns the call of reachable or turns that a quantifier goes through, if its test depends
// on nothing but the position.
func recurs(n *Node) *Node {
	_, quantifies := quantifiers[n.function.name]
	if list := n.args[0]; quantifies && list.kind == callNode && n.args[1].reads >= n.variable.depth {
		if _, isWalk := walks[list.function.name]; isWalk {
			return list
		}
	}
	return nil
}

const (
	maxRecurring  = 16      // the most cells of a line that a recursion takes
	maxRemembered = 1 << 21 // the most positions that it keeps from one case to the next
	leadBytes     = 40      // for each of them
	newGrowth     = 1.5     // with each square, of the positions that are new to a case
)

// A recursion evaluates a quantifier over the positions within reach of a line. A position leads to
// one that is wanted if it is one or if an option leads to one. Remembering that from case to case
// makes all strips of n squares cost 3^n tests, where lists would cost nearly 4^n.
type recursion struct {
	quantifier
	m         *Machine
	start     func() packed.Board
	test      func() bool
	element   *packed.Board
	rules     retro.Rules
	alternate bool

	leads   map[uint64]bool
	options []packed.Board // a stack
}

func newRecursion(m *Machine, n, walk *Node, q quantifier) *recursion {
	m.recursions++
	return &recursion{
		quantifier: q, m: m, start: code[packed.Board](m, walk.args[0]), test: code[bool](m, n.args[1]),
		element: &cellOf[packed.Board](m, n.variable).value, rules: walk.rules(), alternate: walks[walk.function.name],
		leads: map[uint64]bool{},
	}
}

// orElse returns the quantifier's closure, which leaves to plain whatever is large or undecided.
func (r *recursion) orElse(plain func() bool) func() bool {
	return func() bool {
		m, b := r.m, r.start()
		if _, line := b.Short(); m.doubt != nil {
			return false
		} else if !line || width(b) > maxRecurring {
			return plain()
		}
		if !m.spend(1 << b.Squares()) {
			return false
		}
		if len(r.leads) > maxRemembered || int64(len(r.leads))*leadBytes > m.cacheRoom/int64(m.recursions) {
			clear(r.leads)
		}
		fuel := m.fuel
		leads := r.from(b, retro.Alice) || r.alternate && m.doubt == nil && r.from(b, retro.Bob)
		if m.fuel = fuel; m.takeDoubt() != nil {
			return plain()
		}
		return leads == r.found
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
		*r.element, r.m.fuel = b, MaxSteps // its own fuel, so that no case depends on what is remembered
		leads = r.test() == r.wanted
	}
	first, next := len(r.options), mover.Opponent()
	if r.options = b.Options(r.options, r.rules.Takes(mover)); !r.alternate {
		r.options, next = b.Options(r.options, r.rules.Takes(retro.Bob)), retro.Alice
	}
	for i := first; i < len(r.options) && !leads && r.m.doubt == nil; i++ {
		leads = r.from(r.options[i], next)
	}
	if r.options = r.options[:first]; r.m.doubt == nil {
		r.leads[key] = leads
	}
	return leads
}
