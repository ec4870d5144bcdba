package cgt

import (
	"fmt"
	"strconv"
	"strings"

	"negative/internal/valuetex"
)

// maxText is the most bytes of text that are printed or read. Text can be exponentially longer
// than the form that it spells.
const maxText = 16 << 20

// String returns g in CGSuite's plain notation, such as 1*, +-1, Tiny(2) or {2||1|0}. Past
// 16 MiB it panics with [ErrTooLong].
func (s *Store) String(g Game) string { return s.printer(plain).whole(s.value(g)) }

// Brief is [Store.String], but text of more than limit bytes is cut there and ends in "…".
func (s *Store) Brief(g Game, limit int) string {
	limit = min(max(limit, 0), maxText)
	text := s.printer(plain).print(s.value(g), limit)
	if len(text) > limit {
		return text[:limit] + "…"
	}
	return text
}

// CGSuite is [Store.String] in a form that CGSuite accepts as input, such as 1+* or +-(1/2).
func (s *Store) CGSuite(g Game) string { return s.printer(input).whole(s.value(g)) }

type style uint8

const (
	plain style = iota
	input
	braced
)

// A printer adds to an arena, and copies from there any value that it has written before.
type printer struct {
	*sorter
	style style
	text  *textArena

	// For the value in hand:
	limit  int // the length past which nothing more need be written
	chains int // how many more forms with several bars it can have, and not pass the limit
}

// printed is what a printer knows of a node. Each field is 0 until it is needed.
type printed struct {
	spelling spelling
	bars     uint8
	text     span // without braces
}

// known returns what the printer knows of a node. Only the input style shares a sorter with another.
func (p *printer) known(n *node) *printed { return &n.printed[p.style&input] }

func (s *Store) printer(style style) *printer {
	return &printer{sorter: &sorter{Store: s}, style: style, text: new(textArena)}
}

func (p *printer) whole(v value) string {
	text := p.print(v, maxText)
	if len(text) > maxText {
		panic(exceeded(ErrTooLong, "it has over %d characters", maxText))
	}
	return text
}

// print stops once the text passes limit bytes.
func (p *printer) print(v value, limit int) string {
	p.text.makeRoom()
	start := p.text.Len()
	p.limit, p.chains = start+limit, max(limit/4, 1<<12) // each takes over four bytes
	p.enclosed(p.node(v))
	return p.text.String()[start:]
}

// maxBars is the longest run of bars. A form that needs it takes braces, and the count starts anew.
const maxBars = 4

// A spelling is one way to write a value.
type spelling uint8

const (
	asUptimal spelling = iota + 1
	asSwitch
	asTiny
	asMiny
	asOptions
)

func (p *printer) spelling(n *node) spelling {
	known := p.known(n)
	if known.spelling == 0 {
		known.spelling = p.chooseSpelling(n.value)
	}
	return known.spelling
}

func (p *printer) chooseSpelling(v value) spelling {
	if p.isNamed(v) {
		return asUptimal
	}
	if p.style != braced && v == v.neg() {
		return asSwitch
	}
	if p.style == plain && v.numberish() {
		if u, ok := p.asUptimal(v); ok && (u.isPower() || u.isPowerSum()) {
			return asUptimal
		}
		if _, ok := p.tinyOf(v); ok {
			return asTiny
		}
		if _, ok := p.tinyOf(v.neg()); ok {
			return asMiny
		}
	}
	return asOptions
}

// tinyOf returns G if v is a number plus {0 || 0 | −G}, and the mean of G is positive.
func (s *Store) tinyOf(v value) (value, bool) {
	mine, theirs := s.list(v.form), s.list(v.form.neg())
	if len(mine) != 1 || len(theirs) != 1 || mine[0] != (value{}) || theirs[0].isNumber() {
		return value{}, false
	}
	threats, answers := s.lefts(theirs[0]), s.rights(theirs[0])
	if len(threats) != 1 || len(answers) != 1 || answers[0] != (value{}) {
		return value{}, false
	}
	return threats[0], s.less(0, threats[0].right) || s.thermograph(threats[0]).foot.Value.Sign() > 0
}

// enclosed writes a value that shows no bars outside braces.
func (p *printer) enclosed(n *node) {
	if p.spelling(n) != asOptions {
		p.bare(n)
		return
	}
	p.text.WriteByte('{')
	p.bare(n)
	p.text.WriteByte('}')
}

// bare writes a value without braces round its options.
func (p *printer) bare(n *node) {
	known, start := p.known(n), p.text.Len()
	switch {
	case start > p.limit:
	case known.text.end > 0:
		p.text.WriteString(p.text.read(known.text))
	default:
		p.spell(n)
		if p.text.Len() <= p.limit && p.chains >= 0 {
			known.text = p.text.since(start)
		}
	}
}

func (p *printer) spell(n *node) {
	switch p.spelling(n) {
	case asUptimal:
		u, _ := p.asUptimal(n.value)
		p.uptimal(u)
	case asSwitch:
		p.plusMinus(n)
	case asTiny:
		p.tiny(n.left, "Tiny(", n.value)
	case asMiny:
		p.tiny(n.left, "Miny(", n.neg())
	case asOptions:
		left, right := p.options(n)
		p.side(left)
		p.text.WriteString("||||"[:p.bars(n)])
		p.side(right)
	}
}

func (p *printer) side(options []ref) {
	if p.openBars(options) > 0 {
		p.bare(p.at(options[0]))
		return
	}
	for i, option := range options {
		if i > 0 {
			p.text.WriteByte(',')
		}
		p.enclosed(p.at(option))
	}
}

// bars returns how many bars part the options of a value: one more than any that stand open.
func (p *printer) bars(n *node) uint8 {
	known := p.known(n)
	if known.bars > 0 {
		return known.bars
	}
	left, right := p.options(n)
	bars := 1 + max(p.openBars(left), p.openBars(right))
	if bars > 1 {
		p.chains--
	}
	if p.chains >= 0 {
		known.bars = bars
	}
	return bars
}

// openBars returns the bars that a player's options show outside braces. Only a lone one shows any.
// The search stops once the text is sure to be cut.
func (p *printer) openBars(options []ref) uint8 {
	if len(options) != 1 || p.style == braced || p.chains < 0 || p.spelling(p.at(options[0])) != asOptions {
		return 0
	}
	return p.bars(p.at(options[0])) % maxBars
}

func (p *printer) plusMinus(n *node) {
	left, _ := p.options(n)
	p.text.WriteString("+-")
	switch {
	case len(left) > 1:
		p.text.WriteByte('{')
		p.side(left)
		p.text.WriteByte('}')
	case p.compact(p.at(left[0])):
		p.enclosed(p.at(left[0]))
	default:
		p.text.WriteByte('(')
		p.enclosed(p.at(left[0]))
		p.text.WriteByte(')')
	}
}

// compact reports whether a value follows +- without brackets.
func (p *printer) compact(n *node) bool {
	if p.style == input {
		_, ok := p.asInteger(n.value)
		return ok
	}
	if p.spelling(n) == asUptimal {
		u, _ := p.asUptimal(n.value)
		return n.isNumber() || u.number == 0 && (u.ups == nil || u.nim == 0)
	}
	return p.spelling(n) == asOptions || p.spelling(n) == asSwitch
}

func (p *printer) tiny(number num, word string, tiny value) {
	if number != 0 {
		p.text.WriteString(p.dyadic(number).String())
	}
	of, _ := p.tinyOf(tiny)
	p.text.WriteString(word)
	p.enclosed(p.node(of))
	p.text.WriteByte(')')
}

func (p *printer) uptimal(u uptimal) {
	isNumber := u.ups == nil && u.nim == 0
	if u.number != 0 || isNumber {
		p.text.WriteString(p.dyadic(u.number).String())
		if p.style == input && !isNumber {
			p.text.WriteByte('+')
		}
	}
	arrow, count := "^", 0
	if u.ups != nil {
		count = u.ups[len(u.ups)-1]
	}
	if count < 0 {
		arrow, count = "v", -count
	}
	switch {
	case u.isPower():
		fmt.Fprintf(p.text, "%s<%d>", arrow, len(u.ups))
	case u.isPowerSum():
		fmt.Fprintf(p.text, "%s[%d]", arrow, len(u.ups))
	case count > 2:
		p.text.WriteString(arrow + strconv.Itoa(count))
	default:
		p.text.WriteString(strings.Repeat(arrow, count))
	}
	if u.nim > 0 {
		p.text.WriteByte('*')
	}
	if u.nim > 1 {
		p.text.WriteString(strconv.Itoa(u.nim))
	}
}

// LaTeX is [Store.String] in the notation of the field's books, such as 1{\ast}, \pm1, {+}_{2} or
// \{2 \mathrel{||} 1 \mid 0\}. It is for math mode, and needs no package.
func (s *Store) LaTeX(g Game) string {
	math, _ := valuetex.Of(s.String(g))
	return math
}
