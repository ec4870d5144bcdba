package block

import (
	"math/bits"

	"negative/internal/lang/typed"
	"negative/retro"
	"negative/retro/cgt"
)

// A fraction is the form of a value that is always a number, as a bidding value is: an integer over a
// fixed power of two. Such values are nearly all different, so it pays not to make a game of each.
type fraction struct {
	numerator integer
	exponent  int
}

// bidding compiles the reading of a board's bidding value. It is nil if no table holds that.
func (c *compiler) bidding(b *board) form {
	b = b.sorted().canonical()
	table, held := lookUp(c, retro.Bidding, retro.Bidding.Key(retro.Partisan, b.shape()))
	if !held {
		return nil
	}
	g := newByteGather(indexOf(b.squares))
	c.spend(2000)
	return fraction{func(wanted Mask) column {
		if c.planning {
			c.setAside(wanted)
			return column{}
		}
		base := g.at(c.first)
		for at := range Each(wanted) {
			c.integers[at] = int64(table[base^g.words[at/64]^g.low[at%64]])
		}
		numerators, _ := c.pack(wanted, &c.integers) // which are small enough
		return numerators
	}, len(b.squares) + 1}
}

func (c *compiler) asFraction(f form) (_ fraction, ok bool) {
	if fixed, ok := f.(constant); ok {
		x, ok := c.m.Store().AsNumber(fixed.value.(cgt.Game))
		small := -widest < x.Numerator() && x.Numerator() < widest
		return fraction{func(Mask) column { return column{base: x.Numerator()} }, bits.TrailingZeros64(uint64(x.Denominator()))}, ok && small
	}
	whole, ok := f.(fraction)
	return whole, ok
}

// ofFractions compiles a sum, difference, max, min or comparison of fractions. It is nil for any other call.
func (c *compiler) ofFractions(n *typed.Node, args []form) form {
	name := n.Function.Name
	if len(args) != 2 || n.Args[0].Type != typed.Value || n.Args[1].Type != typed.Value {
		return nil
	}
	a, okA := c.asFraction(args[0])
	b, okB := c.asFraction(args[1])
	if !okA || !okB {
		return nil
	}
	exponent := max(a.exponent, b.exponent)
	terms := []form{c.over(a, exponent), c.over(b, exponent)}
	if name == "==" || name == "!=" {
		return c.equality(name, typed.Integer, terms)
	}
	result := c.arithmetic(name, terms)
	if numerator, ok := result.(integer); ok {
		return fraction{numerator, exponent}
	}
	return result
}

// over returns a fraction's numerator over a power of two that is no less than its own.
func (c *compiler) over(f fraction, exponent int) integer {
	return func(wanted Mask) column { return c.doubled(wanted, f.numerator(wanted), exponent-f.exponent) }
}
