package analysis

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"negative/internal/usertext"
	"negative/retro"
	"negative/retro/cgt"
)

// A Calculation is the result of an expression. That of a comparison is the difference of its
// two sides, with their order and whether the comparison holds.
type Calculation struct {
	Expression string        `json:"expression"`
	Holds      *bool         `json:"holds,omitempty"`
	Order      string        `json:"order,omitempty"`
	Outcome    retro.Outcome `json:"outcome"`
	Value
	Uptimal *string    `json:"uptimal"`
	LeftOut []Omission `json:"left_out"`

	thermograph cgt.Thermograph
}

// trueFor lists, for each order of two values, the comparisons that hold. The operator ? only asks the order.
var trueFor = map[cgt.Order]string{
	cgt.Equal:    "= == <= ≤ >= ≥",
	cgt.Less:     "!= ≠ < <= ≤ <|",
	cgt.Greater:  "!= ≠ > >= ≥ |>",
	cgt.Confused: "!= ≠ <> <| |>",
}

// operator matches a comparison. No value holds one.
var operator = regexp.MustCompile(`[=!<>]=|<[>|]|\|>|[=<>≠≤≥?]`)

// Calculate evaluates an expression of values and quoted boards, or a comparison of two.
func (a *Analyser) Calculate(ctx context.Context, expression string) (*Calculation, error) {
	return withRetry(a, func() (_ *Calculation, err error) {
		defer cgt.Catch(&err)
		g, c := a.inquire(ctx), &Calculation{Expression: expression}
		game, err := g.evaluate(c)
		if err != nil {
			return nil, err
		}
		if a.Brief && c.Order != "" {
			c.LeftOut = g.leftOut
			return c, nil
		}
		return c, g.complete(c, game)
	})
}

// complete describes the value that a calculation has come to.
func (g *inquiry) complete(c *Calculation, game cgt.Game) error {
	c.Outcome = retro.Outcome(g.view.Outcome(game))
	c.thermograph = g.view.Thermograph(game)
	c.Value = g.describe(game)
	if c.Value.Value != nil { // if it could be printed, its expansion is within reach
		if expansion, ok := g.view.UptimalExpansion(game); ok {
			c.Uptimal = &expansion
		}
	}
	c.LeftOut = g.leftOut
	return g.err
}

// noOperator matches what only seems to hold a comparison: a value such as ^<2>, or a graph's graph6.
var noOperator = regexp.MustCompile(`(?i)[\^v↑↓]<\d+>|graph\s*::?[?-~]+:`)

// evaluate returns the value of a calculation's expression, and notes the result of a comparison.
func (g *inquiry) evaluate(c *Calculation) (cgt.Game, error) {
	text := usertext.Plain(c.Expression)
	blanked := noOperator.ReplaceAllStringFunc(text, func(match string) string { return strings.Repeat(" ", len(match)) })
	operators := operator.FindAllStringIndex(blanked, 2)
	switch len(operators) {
	case 0:
		return g.parse(text, 0)
	case 2:
		return 0, &cgt.SyntaxError{Column: utf8.RuneCountInString(text[:operators[1][0]]) + 1, Err: errors.New("give one comparison at a time")}
	}
	start, end := operators[0][0], operators[0][1]
	left, err := g.parse(text[:start], 0)
	if err != nil {
		return 0, err
	}
	right, err := g.parse(text[end:], utf8.RuneCountInString(text[:end]))
	if err != nil {
		return 0, err
	}
	order := g.view.Compare(left, right)
	c.Order = order.String()
	if comparison := text[start:end]; comparison != "?" {
		c.Holds = new(slices.Contains(strings.Fields(trueFor[order]), comparison))
	}
	if g.Brief { // the difference can be far longer than both sides
		c.Outcome = retro.Outcome(order)
		return 0, nil
	}
	return g.view.Sub(left, right), nil
}

// parse evaluates text that stands after a number of columns. An error that is the fault of the
// text is a [*cgt.SyntaxError].
func (g *inquiry) parse(text string, columns int) (cgt.Game, error) {
	var failure error // of the solver, which is no fault of the text
	store := g.view.WithSteps(g.scaled(cgt.DefaultSteps))
	game, err := store.ParseWith(strings.Repeat(" ", columns)+text, func(quoted string) (game cgt.Game, err error) {
		b, err := retro.ParseBoard(quoted)
		if err != nil {
			return 0, err
		}
		game, failure = g.allow(outcomeSteps).Value(g.ctx, g.Rules, b)
		return game, failure
	})
	return game, cmp.Or(failure, err)
}
