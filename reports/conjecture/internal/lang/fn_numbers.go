package lang

import (
	"errors"
	"math"
	"math/bits"
)

var errDivision = errors.New("it divides by zero")

func init() {
	define2("+", add).sized(func(a []extent) extent { return between(a[0].least+a[1].least, a[0].most+a[1].most) })
	define2("-", subtract).sized(func(a []extent) extent { return between(a[0].least-a[1].most, a[0].most-a[1].least) })
	define2("*", multiply).sized(func(a []extent) extent {
		return between(a[0].least*a[1].least, a[0].least*a[1].most, a[0].most*a[1].least, a[0].most*a[1].most)
	})
	define1("-", func(m *Machine, a int64) int64 { return subtract(m, 0, a) }).
		sized(func(a []extent) extent { return between(-a[0].least, -a[0].most) })
	define1("+", func(_ *Machine, a int64) int64 { return a }).sized(func(a []extent) extent { return a[0] })
	define1("abs", func(m *Machine, a int64) int64 { return subtract(m, max(a, 0), min(a, 0)) }).
		sized(func(a []extent) extent { return between(0, a[0].magnitude()) })
	define2("%", func(m *Machine, a, b int64) int64 { _, r := divide(m, a, b); return r }).
		sized(func(a []extent) extent { return between(0, a[1].magnitude()-1) }).vetted(nonZeroDivisor)
	define2("div", func(m *Machine, a, b int64) int64 { q, _ := divide(m, a, b); return q }).
		sized(func(a []extent) extent {
			if a[0].least >= 0 && a[1].least >= 1 {
				return between(0, math.Floor(a[0].most/a[1].least))
			}
			return between(-a[0].magnitude(), a[0].magnitude())
		}).vetted(nonZeroDivisor)
	define2("**", power)
	define2("^", power).vetted(powerOfGrundy)
	define2("xor", func(_ *Machine, a, b int64) int64 { return a ^ b })
	define2("max", func(_ *Machine, a, b int64) int64 { return max(a, b) }).sized(func(a []extent) extent { return a[0].or(a[1]) })
	define2("min", func(_ *Machine, a, b int64) int64 { return min(a, b) }).
		sized(func(a []extent) extent { return between(min(a[0].least, a[1].least), min(a[0].most, a[1].most)) })

	define2("<", func(_ *Machine, a, b int64) bool { return a < b })
	define2("<=", func(_ *Machine, a, b int64) bool { return a <= b })
	define2(">", func(_ *Machine, a, b int64) bool { return a > b })
	define2(">=", func(_ *Machine, a, b int64) bool { return a >= b })
}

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
		if result = multiply(m, result, result); exponent>>bit&1 == 1 {
			result = multiply(m, result, base)
		}
	}
	return result
}

func nonZeroDivisor(n *Node) *Error {
	if n.args[1].constant == int64(0) {
		return n.args[1].errorf("this divides by zero")
	}
	return nil
}
