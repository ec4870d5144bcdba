package cgt

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"negative/internal/usertext"
)

// maxExponent bounds a denominator, so that it fits an int64.
const maxExponent = 62

// A Dyadic is an exact fraction whose denominator is a power of two. In lowest terms, both parts
// are less than 2^63 in size; arithmetic that leaves this range panics with [ErrOverflow]. The
// zero value is 0, and == compares values.
type Dyadic struct {
	numerator int64
	exponent  uint8
}

// Int returns an integer as a Dyadic.
func Int(n int64) Dyadic { return NewDyadic(n, 0) }

// NewDyadic returns numerator / 2^exponent.
func NewDyadic(numerator int64, exponent uint) Dyadic {
	if numerator == 0 {
		return Dyadic{}
	}
	common := min(uint(bits.TrailingZeros64(uint64(numerator))), exponent)
	numerator, exponent = numerator>>common, exponent-common
	if numerator == math.MinInt64 || exponent > maxExponent {
		panic(numberOverflow())
	}
	return Dyadic{numerator, uint8(exponent)}
}

func numberOverflow() *LimitError {
	return exceeded(ErrOverflow, "a numerator or denominator reaches 2^63")
}

// ParseDyadic reads an integer or a fraction, such as -3/8.
func ParseDyadic(text string) (d Dyadic, err error) {
	defer Catch(&err)
	above, below, isFraction := strings.Cut(text, "/")
	if !isFraction {
		below = "1"
	}
	numerator, err1 := strconv.ParseInt(strings.TrimSpace(above), 10, 64)
	denominator, err2 := strconv.ParseUint(strings.TrimSpace(below), 10, 63)
	if err := cmp.Or(err1, err2); err != nil {
		if strings.HasSuffix(err.Error(), strconv.ErrRange.Error()) {
			return d, numberOverflow()
		}
		return d, fmt.Errorf("%q is not an integer or a fraction", usertext.Clip(text))
	}
	exponent := bits.TrailingZeros64(denominator)
	odd := int64(denominator >> exponent)
	if odd == 0 || numerator%odd != 0 {
		return d, fmt.Errorf("the denominator of %s is not a power of two", usertext.Clip(text))
	}
	return NewDyadic(numerator/odd, uint(exponent)), nil
}

// Numerator returns the numerator in lowest terms.
func (d Dyadic) Numerator() int64 { return d.numerator }

// Denominator returns the denominator in lowest terms.
func (d Dyadic) Denominator() int64 { return 1 << d.exponent }

// isInteger reports whether the denominator is 1.
func (d Dyadic) isInteger() bool { return d.exponent == 0 }

// Floor returns the greatest integer that is at most d.
func (d Dyadic) Floor() int64 { return d.numerator >> d.exponent }

// fraction returns d − Floor(d) in units of 2^-64.
func (d Dyadic) fraction() uint64 { return uint64(d.numerator) << (64 - d.exponent) }

// Sign returns -1, 0 or 1.
func (d Dyadic) Sign() int { return cmp.Compare(d.numerator, 0) }

// Cmp returns the sign of d − e.
func (d Dyadic) Cmp(e Dyadic) int {
	return cmp.Or(cmp.Compare(d.Floor(), e.Floor()), cmp.Compare(d.fraction(), e.fraction()))
}

// Neg returns −d.
func (d Dyadic) Neg() Dyadic { return Dyadic{-d.numerator, d.exponent} }

// Add returns d + e.
func (d Dyadic) Add(e Dyadic) Dyadic {
	fraction, carry := bits.Add64(d.fraction(), e.fraction(), 0)
	a, b := d.Floor(), e.Floor()
	whole := a + b + int64(carry)
	exponent := uint(64 - bits.TrailingZeros64(fraction))
	if (a^whole)&(b^whole) < 0 || whole<<exponent>>exponent != whole {
		panic(numberOverflow())
	}
	return NewDyadic(whole<<exponent|int64(fraction>>(64-exponent)), exponent)
}

// Sub returns d − e.
func (d Dyadic) Sub(e Dyadic) Dyadic { return d.Add(e.Neg()) }

// Half returns d / 2.
func (d Dyadic) Half() Dyadic { return NewDyadic(d.numerator, uint(d.exponent)+1) }

// Float64 returns the nearest float64.
func (d Dyadic) Float64() float64 { return math.Ldexp(float64(d.numerator), -int(d.exponent)) }

func (d Dyadic) String() string {
	text := strconv.FormatInt(d.numerator, 10)
	if d.isInteger() {
		return text
	}
	return text + "/" + strconv.FormatInt(d.Denominator(), 10)
}

// MarshalText writes the number as [Dyadic.String] does.
func (d Dyadic) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what [Dyadic.MarshalText] writes. A dataset stores a thermograph in that form.
func (d *Dyadic) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDyadic(string(text))
	return err
}

// unit returns 1 / Denominator: a fraction's options stand that far to either side of it.
func (d Dyadic) unit() Dyadic { return Dyadic{1, d.exponent} }
