package eval

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"negative/internal/lang/typed"
	"negative/internal/usertext"
	"negative/retro"
	"negative/retro/cgt"
)

// MaxMultiple is the most copies of a value that is not a number that can be added up, and the
// largest nimber that can be asked for.
const MaxMultiple = 4096

var (
	errNotDyadic = errors.New("a quotient is not a fraction with a power of two below the line")
	errNotNumber = errors.New("a value that must be a number is not one")
	errMultiple  = fmt.Errorf("a multiple passes the limit of %s copies", usertext.Count(MaxMultiple))
	errNimber    = fmt.Errorf("nimber takes an integer from 0 to %s", usertext.Count(MaxMultiple))
	errWeight    = errors.New("a value has no atomic weight")
	errCooling   = errors.New("a value cannot be cooled by that temperature")
)

func init() {
	define1("game", func(m *Machine, text typed.ValueText) cgt.Game {
		g, err := m.store.Parse(string(text))
		m.report(err)
		return g
	})
	define2("game", func(m *Machine, left, right []cgt.Game) cgt.Game {
		m.spend(len(left) + len(right))
		return m.store.FromOptions(left, right)
	})
	define1("value", func(m *Machine, n int64) cgt.Game { return m.store.Integer(n) }).givingNumber()
	defineForm("value", []typed.Type{typed.ListOf + typed.Integer}, func(m *Machine, n *typed.Node) func() []cgt.Game {
		integers, values := code[[]int64](m, n.Args[0]), gather(m, m.store.Integer)
		return guarded(m, func() []cgt.Game { return values(integers()) })
	}).sized(func(args []extent) extent { return args[0] }).Result = typed.ListOf + typed.Number
	define1("nimber", func(m *Machine, n int64) cgt.Game {
		if n < 0 || n > MaxMultiple {
			return undefined[cgt.Game](m, errNimber)
		}
		return m.store.Nimber(int(n))
	})

	define2("+", addValues).mixing().keepingNumbers(0, 1)
	define2("-", func(m *Machine, g, h cgt.Game) cgt.Game { return m.store.Sub(g, h) }).mixing().keepingNumbers(0, 1)
	define1("-", func(m *Machine, g cgt.Game) cgt.Game { return m.store.Neg(g) }).mixing().keepingNumbers(0)
	define2("*", multiple).keepingNumbers(1)
	define2("*", func(m *Machine, g cgt.Game, n int64) cgt.Game { return multiple(m, n, g) }).keepingNumbers(0)
	define2("/", quotient).vetted(nonZeroDivisor).givingNumber()
	define1("abs", func(m *Machine, x cgt.Game) cgt.Game { return greater(m, x, m.store.Neg(x)) }).onNumbers(0)
	define2("max", greater).onNumbers(0, 1)
	define2("min", lesser).onNumbers(0, 1)

	order := func(name string) function {
		holds := Relations[name]
		return define2(name, func(m *Machine, g, h cgt.Game) bool { return slices.Contains(holds, m.store.Compare(g, h)) })
	}
	order("<")
	order("<=")
	order(">")
	order(">=")
	order("confused").mixing()

	dyadic := func(name string, of func(*Machine, cgt.Game) cgt.Dyadic) {
		define1(name, func(m *Machine, g cgt.Game) cgt.Game { return m.store.Number(of(m, g)) }).mixing().givingNumber()
	}
	dyadic("temperature", func(m *Machine, g cgt.Game) cgt.Dyadic { return m.describer.Temperature(g) })
	dyadic("mean", func(m *Machine, g cgt.Game) cgt.Dyadic { return m.describer.Mean(g) })
	dyadic("left_stop", func(m *Machine, g cgt.Game) cgt.Dyadic { left, _ := m.store.Stops(g); return left })
	dyadic("right_stop", func(m *Machine, g cgt.Game) cgt.Dyadic { _, right := m.store.Stops(g); return right })
	define1("birthday", func(m *Machine, g cgt.Game) int64 { return m.describer.Birthday(g) }).mixing()
	define1("reduced", func(m *Machine, g cgt.Game) cgt.Game { return m.describer.Reduced(g) }).mixing()
	defineProperty("is_infinitesimal", (*cgt.Store).IsInfinitesimal)
	defineProperty("is_number", func(s *cgt.Store, g cgt.Game) bool { _, ok := s.AsNumber(g); return ok })
	defineProperty("is_integer", func(s *cgt.Store, g cgt.Game) bool { _, ok := s.AsInteger(g); return ok })
	defineProperty("is_nimber", func(s *cgt.Store, g cgt.Game) bool { _, ok := s.AsNimber(g); return ok })
	define1("atomic_weight", func(m *Machine, g cgt.Game) cgt.Game {
		if weight, ok := m.store.AtomicWeight(g); ok {
			return weight
		}
		return undefined[cgt.Game](m, errWeight)
	}).mixing()
	define2("cool", cool).mixing()

	outcome := func(s *cgt.Store, g cgt.Game) retro.Outcome { return retro.Outcome(s.Outcome(g)) }
	define1("outcome", func(m *Machine, g cgt.Game) retro.Outcome { return outcome(m.store, g) })
	define1("wins_first", func(m *Machine, g cgt.Game) bool { return outcome(m.store, g).WinsFirst(retro.Alice) })
	define1("wins_second", func(m *Machine, g cgt.Game) bool { return outcome(m.store, g).WinsSecond(retro.Alice) })
}

// defineProperty adds a function of a value, which takes a board too.
func defineProperty[R any](name string, of func(*cgt.Store, cgt.Game) R) {
	define1(name, func(m *Machine, g cgt.Game) R { return of(m.store, g) }).mixing()
}

func addValues(m *Machine, g, h cgt.Game) cgt.Game { return m.store.Add(g, h) }

// greater returns the greater of two numbers.
func greater(m *Machine, x, y cgt.Game) cgt.Game {
	if m.store.LessEq(x, y) {
		return y
	}
	return x
}

// lesser returns the lesser of two numbers.
func lesser(m *Machine, x, y cgt.Game) cgt.Game {
	if m.store.LessEq(x, y) {
		return x
	}
	return y
}

func multiple(m *Machine, n int64, g cgt.Game) cgt.Game {
	if _, number := m.store.AsNumber(g); !number && (n > MaxMultiple || n < -MaxMultiple) {
		return undefined[cgt.Game](m, errMultiple)
	}
	return m.store.Multiple(n, g)
}

func quotient(m *Machine, g cgt.Game, divisor int64) cgt.Game {
	x, number := m.store.AsNumber(g)
	if divisor == 0 {
		return undefined[cgt.Game](m, errDivision)
	}
	twos := bits.TrailingZeros64(uint64(divisor))
	switch odd := divisor >> twos; {
	case !number:
		return undefined[cgt.Game](m, errNotNumber)
	case x.Numerator()%odd != 0:
		return undefined[cgt.Game](m, errNotDyadic)
	default:
		return m.store.Number(cgt.NewDyadic(x.Numerator()/odd, uint(twos+bits.TrailingZeros64(uint64(x.Denominator())))))
	}
}

func cool(m *Machine, g, by cgt.Game) cgt.Game {
	temperature, number := m.store.AsNumber(by)
	if !number {
		return undefined[cgt.Game](m, errNotNumber)
	}
	cooled, err := m.store.Cool(g, temperature)
	if limit := new(cgt.LimitError); err != nil && !errors.As(err, &limit) {
		return undefined[cgt.Game](m, errCooling)
	}
	m.report(err)
	return cooled
}
