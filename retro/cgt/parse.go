package cgt

import (
	"fmt"
	"slices"
)

// Parse returns the value of an expression: games in any notation that this package prints, joined
// by +, - and +-, with brackets, multiples n*G, ordinal sums G:H, and CGSuite's methods Cool, Heat,
// Overheat, NortonProduct, OrdinalSum, Pow and PowTo. A fault is a [*SyntaxError], which wraps any
// [*LimitError]. The text may have up to 16 MiB and be nested 4,096 deep.
//
// A minus sign before a number is part of it, so -1^ is -1 + ^. The two signs of +- stand
// together, so 3+-1 is {4|2} and 3 + -1 is 2. 3*5 is 3 + *5, as it is printed, and 3 * 5 is 15.
func (s *Store) Parse(text string) (Game, error) { return s.ParseWith(text, nil) }

// MustParse is [Store.Parse] for text that is known to be right. It panics on an error.
func (s *Store) MustParse(text string) Game {
	g, err := s.Parse(text)
	if err != nil {
		panic(err)
	}
	return g
}

// ParseWith is [Store.Parse] with a function that gives the value of text in quotes, such as a
// board.
func (s *Store) ParseWith(text string, quoted func(text string) (Game, error)) (g Game, err error) {
	if len(text) > maxText {
		return 0, &SyntaxError{1, fmt.Errorf("the text has over %d bytes", maxText)}
	}
	p := parser{Store: s, scanner: scanner{text: []rune(text)}, valueOf: quoted}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *SyntaxError:
			err = cause
		case *LimitError:
			err = &SyntaxError{max(p.at, 1), cause}
		default:
			panic(cause)
		}
	}()
	v := p.expression()
	p.skipSpace()
	if p.peek() != endOfText {
		p.expected("+, - or the end")
	}
	return s.game(v), nil
}

type parser struct {
	*Store
	scanner
	valueOf func(string) (Game, error)
	depth   int
	meter   *Store // see [parser.metered]
}

func (p *parser) expression() value {
	sum := p.term()
	for {
		switch {
		case p.comes("+-") || p.comes("±") || p.accept("+"):
			sum = p.add(sum, p.term())
		case p.accept("-"):
			sum = p.add(sum, p.term().neg())
		default:
			return sum
		}
	}
}

func (p *parser) enter() {
	if p.depth++; p.depth > maxDepth+1 {
		p.failAt(p.at, "the text is nested over %d deep", maxDepth)
	}
}

func (p *parser) leave() { p.depth-- }

// factor reads a game with its signs and methods.
func (p *parser) factor() value {
	p.enter()
	defer p.leave()
	switch {
	case p.accept("+-") || p.accept("±"):
		v := p.plusMinus()
		if p.atMethod() || p.comes("*") {
			p.failAt(p.at, "the +- could apply before this operation or after it; add brackets, as in (+-1).Heat(1)")
		}
		return v
	case p.accept("+"):
		return p.factor()
	case p.accept("-"):
		p.skipSpace()
		if !p.atDigit() {
			return p.factor().neg()
		}
		return p.withMethods(p.withInfinitesimal(p.fraction().Neg()))
	}
	return p.withMethods(p.primary())
}

func (p *parser) primary() value {
	switch {
	case p.accept("uptimal"):
		return p.expansion()
	case p.accept("("):
		return p.bracketed()
	case p.accept("{"):
		return p.fromSides(p.sides())
	case p.atDigit():
		return p.withInfinitesimal(p.fraction())
	case p.valueOf != nil && (p.peek() == '"' || p.peek() == '\''):
		start := p.at
		g, err := p.valueOf(p.quoted())
		if err != nil {
			p.failAt(start, "%w", err)
		}
		return p.value(g)
	}
	start := p.at
	v := p.infinitesimal()
	if p.at == start {
		p.expected("a game")
	}
	return v
}

func (p *parser) bracketed() value {
	v := p.expression()
	p.expect(")")
	return v
}

// plusMinus reads what follows +-: a game, or a list of them in braces.
func (p *parser) plusMinus() value {
	var options []value
	if p.comes("-") || p.comes("+") || p.comes("±") {
		options = []value{p.factor()}
	} else if !p.accept("{") {
		options = []value{p.primary()}
	} else if sides := p.sides(); len(sides) == 1 {
		options = sides[0].options
	} else {
		options = []value{p.fromSides(sides)}
	}
	return p.fromOptions(options, mapped(options, value.neg))
}

func (p *parser) withInfinitesimal(x Dyadic) value {
	if p.atTimes() {
		return number(p.num(x))
	}
	return p.shift(p.infinitesimal(), p.num(x))
}

// infinitesimal reads a tiny, a miny, or ups and a nimber. It may read nothing.
func (p *parser) infinitesimal() (v value) {
	switch {
	case p.follows("tiny"):
		return p.tiny()
	case p.follows("miny"):
		return p.tiny().neg()
	case p.follows("^"):
		v = p.ups("^")
	case p.follows("v"):
		v = p.ups("v").neg()
	}
	return p.add(v, p.star())
}

// star reads a nimber, or nothing.
func (p *parser) star() value {
	switch {
	case !p.follows("*"):
		return value{}
	case p.atDigit():
		return p.named(name{0, p.count()})
	}
	return p.named(name{0, 1})
}

func (p *parser) tiny() value {
	p.expect("(")
	zero := []value{{}}
	return p.fromOptions(zero, []value{p.fromOptions(zero, []value{p.bracketed().neg()})})
}

// ups reads what follows an arrow, as if it pointed up.
func (p *parser) ups(arrow string) value {
	switch {
	case p.atDigit():
		return p.named(name{p.count(), 0})
	case p.follows("["):
		return p.powerSum(p.order("]"))
	case p.follows("<"):
		return p.power(p.order(">"))
	}
	count := 1
	for p.follows(arrow) {
		count++
	}
	return p.named(name{count, 0})
}

func (p *parser) order(closing string) int {
	start := p.at
	order := p.count()
	if order < 1 || order > maxPower {
		p.failAt(start, "a power of up must be from 1 to %d", maxPower)
	}
	p.expect(closing)
	return order
}

// A side is a list of games in braces, with the run of bars that follows it.
type side struct {
	options  []value
	bars, at int
}

// sides reads up to a closing brace.
func (p *parser) sides() (sides []side) {
	for {
		var next side
		p.skipSpace()
		if p.peek() != '|' && p.peek() != '}' {
			for more := true; more; more = p.accept(",") {
				next.options = append(next.options, p.expression())
			}
		}
		for next.at = p.at; p.follows("|"); {
			next.bars++
		}
		sides = append(sides, next)
		if next.bars == 0 {
			if !p.follows("}") {
				p.expected(`",", "|" or "}"`)
			}
			return sides
		}
	}
}

// fromSides parts the sides at the longest run of bars.
func (p *parser) fromSides(sides []side) value {
	if len(sides) == 1 {
		p.failAt(sides[0].at, `expected "|" between Left's options and Right's`)
	}
	p.enter()
	defer p.leave()
	runs := mapped(sides[:len(sides)-1], func(s side) int { return s.bars })
	longest := slices.Max(runs)
	at := slices.Index(runs, longest)
	if again := slices.Index(runs[at+1:], longest); again >= 0 {
		p.failAt(sides[at+1+again].at, "two runs of bars are equally long; lengthen one, or add braces")
	}
	options := func(sides []side) []value {
		if len(sides) == 1 {
			return sides[0].options
		}
		return []value{p.fromSides(sides)}
	}
	return p.fromOptions(options(sides[:at+1]), options(sides[at+1:]))
}
