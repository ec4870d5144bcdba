package cgt

import (
	"cmp"
	"strings"
	"unicode"

	"negative/internal/usertext"
)

// This file reads CGSuite's operations. From the loosest to the tightest they are G:H, n*G and
// G.Method(H).

// DefaultSteps is how many steps the operations in one text may take, unless [Store.WithSteps] says.
const DefaultSteps = 25_000_000

// WithSteps returns a view of the same games in which the multiples, ordinal sums and methods of one
// text stop, with [ErrSteps], after that many steps. Sums and braces take none.
func (s *Store) WithSteps(steps int64) *Store {
	return &Store{shared: s.shared, ctx: s.ctx, steps: steps}
}

// charge counts some options that are looked at as steps, in a view that has only so many.
func (s *Store) charge(options int) {
	if s.stepsLeft != nil {
		if *s.stepsLeft -= int64(options); *s.stepsLeft < 0 {
			panic(tooManySteps)
		}
	}
}

var tooManySteps = &LimitError{ErrSteps}

// metered returns the view in which the text's operations are done.
func (p *parser) metered() *Store {
	if p.meter == nil {
		p.meter = &Store{shared: p.shared, ctx: p.ctx, stepsLeft: new(cmp.Or(p.steps, DefaultSteps))}
	}
	return p.meter
}

// term reads products joined by ":".
func (p *parser) term() value {
	signed := p.comes("-") || p.comes("+-") || p.comes("±")
	v := p.product()
	if signed && p.comes(":") {
		p.failAt(p.at, "the sign could belong to the first game or to the ordinal sum; write (-G):H or -(G:H)")
	}
	for p.accept(":") {
		v = p.metered().ordinalSum(v, p.product())
	}
	return v
}

// product reads factors joined by "*". A star that is part of a factor, as in 3*5, is already read.
func (p *parser) product() value {
	v := p.factor()
	for p.comes("*") {
		p.skipSpace()
		star := p.at
		p.at++
		if p.peek() == '*' {
			p.failAt(star, "there is no operator **; for a multiple of a nimber write 3 * *2")
		}
		w := p.factor()
		if n, ok := p.asInteger(v); ok {
			v = p.metered().multiple(n, w)
		} else if n, ok := p.asInteger(w); ok {
			v = p.metered().multiple(n, v)
		} else {
			p.failAt(star, "one side of * must be an integer; for other multiples write G.NortonProduct(U)")
		}
	}
	return v
}

// atTimes reports whether the star that follows a number is the sign of a multiple: a game comes
// after it, which is neither the size of a nimber nor begins with a sign.
func (c *scanner) atTimes() bool {
	defer func(at int) { c.at = at }(c.at)
	if !c.follows("*") || c.atDigit() {
		return false
	}
	c.skipSpace()
	return strings.ContainsRune(`0123456789({"'^v*tmu`, c.peek())
}

// atMethod reports whether a full stop and a name come next.
func (c *scanner) atMethod() bool {
	defer func(at int) { c.at = at }(c.at)
	return c.accept(".") && unicode.IsLetter(c.peek())
}

// A method is given its game and then its arguments.
type method struct {
	name, params string
	apply        func(p *parser, at int, g value, args []value) value
}

var methods = []method{
	{"Cool", "t", (*parser).cool},
	{"Heat", "T", func(p *parser, _ int, g value, args []value) value { return p.metered().heated(g, args[0]) }},
	{"Overheat", "S, T", func(p *parser, _ int, g value, args []value) value {
		return p.metered().overheated(g, args[0], args[1])
	}},
	{"NortonProduct", "U", func(p *parser, _ int, g value, args []value) value { return p.metered().nortonProduct(g, args[0]) }},
	{"OrdinalSum", "H", func(p *parser, _ int, g value, args []value) value { return p.metered().ordinalSum(g, args[0]) }},
	{"Pow", "n", (*parser).pow},
	{"PowTo", "n", func(p *parser, at int, g value, args []value) value { return p.powTo(g, p.exponentOf(args[0], at)) }},
}

// withMethods applies the methods that follow a game.
func (p *parser) withMethods(v value) value {
	for p.atMethod() {
		p.accept(".")
		start := p.at
		m := p.method()
		var args []value
		if p.accept("(") {
			for more := true; more; more = p.accept(",") {
				args = append(args, p.expression())
			}
			p.expect(")")
		}
		if len(args) != strings.Count(m.params, ",")+1 {
			p.failAt(start, "write G.%s(%s)", m.name, m.params)
		}
		v = m.apply(p, start, v, args)
	}
	return v
}

func (p *parser) method() method {
	start := p.at
	for unicode.IsLetter(p.peek()) {
		p.at++
	}
	name := string(p.text[start:p.at])
	for _, m := range methods {
		if strings.EqualFold(m.name, name) {
			return m
		}
	}
	names := mapped(methods, func(m method) string { return m.name })
	p.failAt(start, "unknown method %q; there are %s", usertext.Clip(name), strings.Join(names, ", "))
	return method{}
}

func (p *parser) cool(at int, g value, args []value) value {
	if !args[0].isNumber() {
		p.failAt(at, "a game is cooled by a number")
	}
	cooled, err := p.metered().Cool(p.game(g), p.dyadic(args[0].left))
	if err != nil {
		p.failAt(at, "%w", err)
	}
	return p.value(cooled)
}

func (p *parser) exponentOf(v value, at int) int64 {
	n, _ := p.asInteger(v)
	if n < 1 || n > maxPower {
		p.failAt(at, "a power must be an integer from 1 to %d", maxPower)
	}
	return n
}

// powTo returns g:(n − 1). For up, that is the sum of the first n powers.
func (p *parser) powTo(g value, n int64) value {
	if n == 0 {
		return value{}
	}
	return p.metered().ordinalSum(g, number(p.num(Int(n-1))))
}

// pow returns the nth power of g = {0|H}, which is {0 | H − g.PowTo(n − 1)}.
func (p *parser) pow(at int, g value, args []value) value {
	if lefts := p.lefts(g); len(lefts) != 1 || lefts[0] != (value{}) || len(p.rights(g)) != 1 {
		p.failAt(at, "only a game of the form {0|H} has powers")
	}
	n := p.exponentOf(args[0], at)
	s := p.metered()
	return s.fromOptions([]value{{}}, []value{s.add(p.rights(g)[0], p.powTo(g, n-1).neg())})
}
