package cgt

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxText is the most bytes of text that are printed or read. Text can be exponentially longer
// than the form that it spells.
const MaxText = 16 << 20

// String returns g in CGSuite's plain notation, such as 1*, +-1, Tiny(2) or {2||1|0}. Past
// [MaxText] it panics with [ErrTooLong].
func (s *Store) String(g Game) string { return s.whole(g, plain) }

// Brief is [Store.String], but text of more than limit bytes is cut there and ends in "…".
func (s *Store) Brief(g Game, limit int) string {
	limit = min(max(limit, 0), MaxText)
	text := s.print(g, plain, limit)
	if len(text) > limit {
		return text[:limit] + "…"
	}
	return text
}

// CGSuite is [Store.String] in a form that CGSuite accepts as input, such as 1+* or +-(1/2).
func (s *Store) CGSuite(g Game) string { return s.whole(g, input) }

// Braced is [Store.String] with braces and one bar for every form but a number plus ups and a
// nimber, such as {2|{1*|0}}.
func (s *Store) Braced(g Game) string { return s.whole(g, braced) }

type style uint8

const (
	plain style = iota
	input
	braced
)

func (s *Store) whole(g Game, style style) string {
	text := s.print(g, style, MaxText)
	if len(text) > MaxText {
		panic(exceeded(ErrTooLong, "it has over %d characters", MaxText))
	}
	return text
}

// print stops soon after the text passes limit bytes.
func (s *Store) print(g Game, style style, limit int) string {
	p := printer{sorter: sorter{Store: s}, style: style, limit: limit}
	p.enclosed(s.value(g))
	return p.text.String()
}

type printer struct {
	sorter
	style  style
	limit  int
	text   strings.Builder
	barsOf map[value]int
}

// maxBars is the longest run of bars. A form that needs it takes braces, and the count starts anew.
const maxBars = 4

// A spelling is one way to write a value.
type spelling uint8

const (
	asUptimal spelling = iota
	asSwitch
	asTiny
	asMiny
	asOptions
)

func (p *printer) spelling(v value) spelling {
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
func (p *printer) enclosed(v value) {
	if p.text.Len() > p.limit {
		return
	}
	switch p.spelling(v) {
	case asUptimal:
		u, _ := p.asUptimal(v)
		p.uptimal(u)
	case asSwitch:
		p.plusMinus(v)
	case asTiny:
		p.tiny(v.left, "Tiny(", v)
	case asMiny:
		p.tiny(v.left, "Miny(", v.neg())
	case asOptions:
		p.text.WriteByte('{')
		p.bare(v)
		p.text.WriteByte('}')
	}
}

// bare writes the options of a value without braces round them.
func (p *printer) bare(v value) {
	left, right := p.options(v)
	p.side(left)
	p.text.WriteString("||||"[:p.bars(v)])
	p.side(right)
}

func (p *printer) side(options []value) {
	if len(options) == 1 && p.text.Len() <= p.limit && p.openBars(options[0]) > 0 {
		p.bare(options[0])
		return
	}
	for i, option := range options {
		if i > 0 {
			p.text.WriteByte(',')
		}
		p.enclosed(option)
	}
}

// bars returns how many bars part the options of a value: one more than any that stand open.
func (p *printer) bars(v value) int {
	if p.style == braced {
		return 1
	}
	bars, ok := p.barsOf[v]
	if !ok {
		for _, w := range [...]value{v, v.neg()} {
			if list := p.list(w.form); len(list) == 1 {
				bars = max(bars, p.openBars(p.shift(list[0], w.right)))
			}
		}
		if bars++; bars > 1 {
			if p.barsOf == nil {
				p.barsOf = map[value]int{}
			}
			p.barsOf[v] = bars
		}
	}
	return bars
}

// openBars returns the bars that a player's only option shows outside braces. Each form in barsOf
// takes over four bytes, so with enough of them the text is sure to be cut, and the search stops.
func (p *printer) openBars(v value) int {
	if p.style == braced || len(p.barsOf) > max(p.limit/4, 1<<12) || p.spelling(v) != asOptions {
		return 0
	}
	return p.bars(v) % maxBars
}

func (p *printer) plusMinus(v value) {
	left, _ := p.options(v)
	p.text.WriteString("+-")
	switch {
	case len(left) > 1:
		p.text.WriteByte('{')
		p.side(left)
		p.text.WriteByte('}')
	case p.compact(left[0]):
		p.enclosed(left[0])
	default:
		p.text.WriteByte('(')
		p.enclosed(left[0])
		p.text.WriteByte(')')
	}
}

// compact reports whether a value follows +- without brackets.
func (p *printer) compact(v value) bool {
	if p.style == input {
		_, ok := p.asInteger(v)
		return ok
	}
	if p.spelling(v) == asUptimal {
		u, _ := p.asUptimal(v)
		return v.isNumber() || u.number == 0 && (u.ups == nil || u.nim == 0)
	}
	return p.spelling(v) == asOptions || p.spelling(v) == asSwitch
}

func (p *printer) tiny(number num, word string, tiny value) {
	if number != 0 {
		p.text.WriteString(p.dyadic(number).String())
	}
	of, _ := p.tinyOf(tiny)
	p.text.WriteString(word)
	p.enclosed(of)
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
		fmt.Fprintf(&p.text, "%s<%d>", arrow, len(u.ups))
	case u.isPowerSum():
		fmt.Fprintf(&p.text, "%s[%d]", arrow, len(u.ups))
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
