package cgt

import (
	"strconv"
	"strings"
)

// UptimalExpansion writes g as CGSuite does, if it is a number plus a nimber plus multiples of the
// powers of up: 0.102 is ↑ + 2·↑<3>, and 1/2*.01- is 1/2 + ∗ − ↑<2>. A digit is 0 to 9, A to Z or
// an integer in brackets. [Store.Parse] reads it within Uptimal(…).
func (s *Store) UptimalExpansion(g Game) (string, bool) {
	u, ok := (&sorter{Store: s}).asUptimal(s.value(g))
	if !ok {
		return "", false
	}
	text := s.String(s.game(s.shift(s.named(name{0, u.nim}), u.number))) + "."
	if len(u.ups) == 0 {
		return text + "0", true
	}
	for _, n := range u.ups {
		if size := max(n, -n); size < digitBase {
			text += strings.ToUpper(strconv.FormatInt(int64(size), digitBase))
		} else {
			text += "(" + strconv.Itoa(size) + ")"
		}
		if n < 0 {
			text += "-"
		}
	}
	return text, true
}

const digitBase = 36

// expansion reads an uptimal expansion in brackets. Its star may also come last, as books have it.
func (p *parser) expansion() (v value) {
	p.expect("(")
	p.skipSpace()
	if p.peek() != '*' && p.peek() != '.' {
		negative := p.follows("-")
		start := p.at
		if v = number(p.num(p.numeral())); negative && v.left == 0 {
			p.failAt(start-1, "the sign belongs to the number alone; for the negative of an uptimal write -Uptimal(…)")
		} else if negative {
			v = v.neg()
		}
	}
	v = p.add(v, p.star())
	p.expect(".")
	for order := 1; order == 1 || !p.comes(")") && p.peek() != '*'; order++ {
		if order > maxPower {
			p.failAt(p.at, "a power of up must be from 1 to %d", maxPower)
		}
		v = p.metered().add(v, p.metered().multiple(p.coefficient(), p.power(order)))
	}
	v = p.metered().add(v, p.star())
	p.expect(")")
	return v
}

// coefficient reads one digit of an expansion, with the minus that may follow it.
func (c *scanner) coefficient() int64 {
	n, err := strconv.ParseInt(string(c.peek()), digitBase, 64)
	if err == nil {
		c.at++
	} else if c.follows("(") {
		n = int64(c.count())
		c.expect(")")
	} else {
		c.expected("a digit")
	}
	if c.follows("-") {
		return -n
	}
	return n
}
