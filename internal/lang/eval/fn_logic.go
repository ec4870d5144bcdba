package eval

import (
	"cmp"
	"errors"
	"slices"

	"negative/internal/lang/syntax"
	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
	"negative/retro/cgt"
)

func init() {
	define1("!", func(_ *Machine, a bool) bool { return !a })
	defineConnective("&&", false, false)
	defineConnective("||", true, true)
	defineConnective("implies", false, true)

	defineEquality(sameBoard)
	defineEquality(same[int64])
	defineEquality(same[bool])
	defineEquality(same[retro.Outcome])
	defineEquality(same[cgt.Game])
}

func same[T comparable](_ *Machine, a, b T) bool { return a == b }

var errNumbering = errors.New("whether a graph equals a board that is no graph depends on how its vertices are numbered; " +
	"compare their squares, edges or values")

func sameBoard(m *Machine, b, c packed.Board) bool {
	same, known := b.Same(c)
	if !known {
		return undefined[bool](m, errNumbering)
	}
	return same
}

// defineConnective adds an operator whose result is settled if its left operand is decisive, or if
// its right operand is that result, whatever is known of the other.
func defineConnective(name string, decisive, settled bool) {
	defineForm(name, []typed.Type{typed.Condition, typed.Condition}, func(m *Machine, n *typed.Node) func() bool {
		left, right := code[bool](m, n.Args[0]), code[bool](m, n.Args[1])
		return func() bool {
			switch a := left(); {
			case m.undecided != nil:
			case a == decisive:
				return settled
			default:
				return right()
			}
			undecided := m.takeUndecided()
			if right() != settled || m.undecided != nil {
				m.undecided = undecided
			}
			return settled
		}
	})
}

// defineEquality adds what every type has.
func defineEquality[T any](equal func(m *Machine, a, b T) bool) {
	define2("==", equal)
	define2("!=", func(m *Machine, a, b T) bool { return !equal(m, a, b) })
	define2("in", func(m *Machine, a T, list []T) bool {
		found := m.spend(len(list)) && slices.ContainsFunc(list, func(b T) bool { return equal(m, a, b) })
		if found {
			m.undecided = nil // whatever is known of the other elements
		}
		return found
	})
	sameList := func(m *Machine, a, b []T) bool {
		if len(a) != len(b) || !m.spend(len(a)) {
			return false
		}
		var undecided error
		for i := range a {
			if !equal(m, a[i], b[i]) && m.undecided == nil {
				return false // whatever is known of the other elements
			}
			undecided = cmp.Or(undecided, m.takeUndecided())
		}
		m.undecided = undecided
		return true
	}
	define2("==", sameList)
	define2("!=", func(m *Machine, a, b []T) bool { return !sameList(m, a, b) })
	defineChoice[T]()
	defineChoice[[]T]()
}

func defineChoice[T any]() {
	defineForm(syntax.Choice, []typed.Type{typed.Condition, typeOf[T](), typeOf[T]()}, func(m *Machine, n *typed.Node) func() T {
		condition, yes, no := code[bool](m, n.Args[0]), code[T](m, n.Args[1]), code[T](m, n.Args[2])
		return func() (none T) {
			switch holds := condition(); {
			case m.undecided != nil:
				return none
			case holds:
				return yes()
			}
			return no()
		}
	}).sized(func(args []extent) extent { return args[1].Or(args[2]) }).keepingNumbers(1, 2)
}
