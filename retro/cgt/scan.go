package cgt

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// A SyntaxError says where text stops being a game, and why.
type SyntaxError struct {
	Column int // in characters, from 1
	Err    error
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("column %d: %v", e.Column, e.Err) }
func (e *SyntaxError) Unwrap() error { return e.Err }

// A scanner reads characters. It reports a fault by panicking with a *SyntaxError.
type scanner struct {
	text []rune
	at   int
}

const endOfText = -1

// lookalikes are the characters of typeset text that stand for plain ones.
var lookalikes = map[rune]rune{
	'−': '-', '–': '-', '∗': '*', '↑': '^', '↓': 'v', '“': '"', '”': '"', '‘': '\'', '’': '\'', '\uFEFF': ' ',
}

func (c *scanner) peek() rune {
	if c.at >= len(c.text) {
		return endOfText
	}
	r := c.text[c.at]
	if r > unicode.MaxASCII && lookalikes[r] != 0 {
		return lookalikes[r]
	}
	return unicode.ToLower(r)
}

func (c *scanner) skipSpace() {
	for unicode.IsSpace(c.peek()) {
		c.at++
	}
}

// follows consumes a word if it comes at once.
func (c *scanner) follows(word string) bool {
	start := c.at
	for _, r := range word {
		if c.peek() != r {
			c.at = start
			return false
		}
		c.at++
	}
	return true
}

// accept consumes a word if it comes after any spaces.
func (c *scanner) accept(word string) bool {
	c.skipSpace()
	return c.follows(word)
}

// comes reports whether a word comes after any spaces, and consumes nothing.
func (c *scanner) comes(word string) bool {
	defer func(at int) { c.at = at }(c.at)
	return c.accept(word)
}

func (c *scanner) expect(word string) {
	if !c.accept(word) {
		c.expected(strconv.Quote(word))
	}
}

func (c *scanner) expected(what string) {
	if c.peek() == endOfText {
		c.failAt(c.at, "expected %s, but the text ends", what)
	}
	c.failAt(c.at, "expected %s, not %q", what, string(c.text[c.at]))
}

func (c *scanner) failAt(at int, format string, args ...any) {
	panic(&SyntaxError{at + 1, fmt.Errorf(format, args...)})
}

func (c *scanner) atDigit() bool { return '0' <= c.peek() && c.peek() <= '9' }

func (c *scanner) digits() string {
	start := c.at
	for c.atDigit() {
		c.at++
	}
	if c.at == start {
		c.expected("a digit")
	}
	return string(c.text[start:c.at])
}

// count reads the size of a nimber, or a count of ups.
func (c *scanner) count() int {
	start := c.at
	n, err := strconv.ParseInt(c.digits(), 10, 32)
	if err != nil {
		c.failAt(start, "%w: a nimber or a count of ups must be less than 2^31", ErrOverflow)
	}
	return int(n)
}

// fraction reads a number without its sign.
func (c *scanner) fraction() Dyadic {
	x := c.numeral()
	if c.peek() == '.' && !c.atMethod() {
		c.failAt(c.at, "write a number as a fraction, such as 1/2, and an uptimal as Uptimal(0.12)")
	}
	return x
}

// numeral is fraction, whatever comes after it.
func (c *scanner) numeral() Dyadic {
	start := c.at
	text := c.digits()
	if c.comes("/") {
		c.accept("/")
		c.skipSpace()
		text += "/" + c.digits()
	}
	x, err := ParseDyadic(text)
	if err != nil {
		c.failAt(start, "%w", err)
	}
	return x
}

// quoted reads the text between two quotes.
func (c *scanner) quoted() string {
	start, quote := c.at, c.peek()
	var text strings.Builder
	for c.at++; c.peek() != quote; c.at++ {
		if c.peek() == endOfText {
			c.failAt(start, "the quote is never closed")
		}
		text.WriteRune(c.text[c.at])
	}
	c.at++
	return text.String()
}
