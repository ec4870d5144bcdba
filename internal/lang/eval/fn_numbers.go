package eval

import (
	"errors"
	"math"
	"math/bits"

	"negative/internal/lang/typed"
)

var errDivision = errors.New("it divides by zero")

func init() {
	define2("+", add).sized(func(a []extent) extent { return typed.Between(a[0].Least+a[1].Least, a[0].Most+a[1].Most) })
	define2("-", subtract).sized(func(a []extent) extent { return typed.Between(a[0].Least-a[1].Most, a[0].Most-a[1].Least) })
	define2("*", multiply).sized(func(a []extent) extent {
		return typed.Between(a[0].Least*a[1].Least, a[0].Least*a[1].Most, a[0].Most*a[1].Least, a[0].Most*a[1].Most)
	})
	define1("-", func(m *Machine, a int64) int64 { return subtract(m, 0, a) }).
		sized(func(a []extent) extent { return typed.Between(-a[0].Least, -a[0].Most) })
	define1("+", func(_ *Machine, a int64) int64 { return a }).sized(func(a []extent) extent { return a[0] })
	define1("abs", func(m *Machine, a int64) int64 { return subtract(m, max(a, 0), min(a, 0)) }).
		sized(func(a []extent) extent { return typed.Between(0, a[0].Magnitude()) })
	define2("%", func(m *Machine, a, b int64) int64 { _, r := divide(m, a, b); return r }).
		sized(func(a []extent) extent { return typed.Between(0, a[1].Magnitude()-1) }).vetted(nonZeroDivisor)
	define2("div", func(m *Machine, a, b int64) int64 { q, _ := divide(m, a, b); return q }).
		sized(func(a []extent) extent {
			if a[0].Least >= 0 && a[1].Least >= 1 {
				return typed.Between(0, math.Floor(a[0].Most/a[1].Least))
			}
			return typed.Between(-a[0].Magnitude(), a[0].Magnitude())
		}).vetted(nonZeroDivisor)
	define2("**", power)
	define2("^", power).vetted(typed.PowerOfGrundy)
	define2("xor", xor)
	define2("max", greaterInteger).sized(func(a []extent) extent { return a[0].Or(a[1]) })
	define2("min", lesserInteger).
		sized(func(a []extent) extent { return typed.Between(min(a[0].Least, a[1].Least), min(a[0].Most, a[1].Most)) })

	define2("<", func(_ *Machine, a, b int64) bool { return a < b })
	define2("<=", func(_ *Machine, a, b int64) bool { return a <= b })
	define2(">", func(_ *Machine, a, b int64) bool { return a > b })
	define2(">=", func(_ *Machine, a, b int64) bool { return a >= b })
}

func greaterInteger(_ *Machine, a, b int64) int64 { return max(a, b) }
func lesserInteger(_ *Machine, a, b int64) int64  { return min(a, b) }
func xor(_ *Machine, a, b int64) int64            { return a ^ b }

func add(m *Machine, a, b int64) int64 {
	if (a+b > a) != (b > 0) {
		return undefined[int64](m, errOverflow)
	}
	return a + b
}

func subtract(m *Machine, a, b int64) int64 {
	if (a-b < a) != (b > 0) {
		return undefined[int64](m, errOverflow)
	}
	return a - b
}

func multiply(m *Machine, a, b int64) int64 {
	if a != 0 && (a*b/a != b || a == -1 && b == math.MinInt64) {
		return undefined[int64](m, errOverflow)
	}
	return a * b
}

// divide returns q and r such that a = q·b + r and 0 ≤ r < |b|.
func divide(m *Machine, a, b int64) (q, r int64) {
	switch {
	case b == 0:
		return undefined[int64](m, errDivision), 0
	case b == -1:
		return subtract(m, 0, a), 0
	case a%b >= 0:
		return a / b, a % b
	case b > 0:
		return a/b - 1, a%b + b
	}
	return a/b + 1, a%b - b
}

var errPower = errors.New("a power has a negative exponent")

func power(m *Machine, base, exponent int64) int64 {
	if exponent < 0 {
		return undefined[int64](m, errPower)
	}
	result := int64(1)
	for bit := bits.Len64(uint64(exponent)) - 1; bit >= 0; bit-- {
		result = multiply(m, result, result)
		if exponent>>bit&1 == 1 {
			result = multiply(m, result, base)
		}
	}
	return result
}

func nonZeroDivisor(n *typed.Node) *typed.Error {
	if n.Args[1].Constant == int64(0) {
		return n.Args[1].Errorf("this divides by zero")
	}
	return nil
}
