package analysis

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"negative/internal/usertext"
	"negative/retro"
)

// A labelledText is text with its labels in one column.
type labelledText struct{ strings.Builder }

func (p *labelledText) line(label string, text any) { fmt.Fprintf(p, "%-15s%v\n", label, text) }

// lineIf writes a line for something that may be missing.
func lineIf[T any](p *labelledText, label string, known *T) {
	if known != nil {
		p.line(label, *known)
	}
}

var meanings = [...]string{
	retro.L: "Alice wins, whoever starts", retro.R: "Bob wins, whoever starts",
	retro.N: "the first player wins", retro.P: "the second player wins",
}

func (p *labelledText) outcome(o retro.Outcome) { p.line("Outcome", o.String()+": "+meanings[o]) }

func (p *labelledText) properties(v Value) {
	lineIf(p, "Temperature", v.Temperature)
	lineIf(p, "Mean", v.Mean)
	if v.LeftStop != nil {
		p.line("Stops", fmt.Sprintf("left %s, right %s", v.LeftStop, v.RightStop))
	}
	if v.Reduced != nil && *v.Reduced != *v.Value {
		p.line("Reduced form", *v.Reduced)
	}
	lineIf(p, "Atomic weight", v.AtomicWeight)
	lineIf(p, "Birthday", v.Birthday)
}

var remedies = []struct{ reason, text string }{
	{"effort", "Raise --effort for more."},
	{"memory", "Raise --memory for more."},
	{"length", "It is too long to print."},
	{"overflow", "A number in it is too large."},
}

func (p *labelledText) leftOut(omissions []Omission) {
	for _, remedy := range remedies {
		var things []string
		for _, o := range omissions {
			if o.Reason == remedy.reason {
				things = append(things, o.What)
			}
		}
		if things != nil {
			fmt.Fprintf(p, "\nLeft out: %s. %s\n", strings.Join(things, ", "), remedy.text)
		}
	}
}

// Text lays out a calculation for reading.
func (c *Calculation) Text() string {
	var p labelledText
	p.line("Expression", usertext.Clip(c.Expression))
	if c.Order != "" {
		lineIf(&p, "Holds", c.Holds)
		p.line("Order", "left "+c.Order+" right")
		lineIf(&p, "Difference", c.Value.Value)
	} else {
		lineIf(&p, "Value", c.Value.Value)
	}
	lineIf(&p, "For CGSuite", c.CGSuite)
	if c.Uptimal != nil && !strings.HasSuffix(*c.Uptimal, ".0") {
		p.line("Uptimal", *c.Uptimal)
	}
	p.outcome(c.Outcome)
	p.properties(c.Value)
	p.leftOut(c.LeftOut)
	return p.String()
}

// Text lays out the answer for reading.
func (b *Board) Text() string {
	var p labelledText
	p.line("Board", b.Board)
	text := b.Board.String()
	if rows := strings.Split(text[strings.LastIndexByte(text, ':')+1:], "/"); len(rows) > 1 && !strings.Contains(text, "+") {
		for _, row := range rows {
			p.line("", strings.Join(strings.Split(row, ""), " "))
		}
	}
	p.line("Rules", b.Rules)
	p.outcome(b.Outcome)
	lineIf(&p, "Value", b.Value.Value)
	lineIf(&p, "Bounds", b.Bounds)
	if pass, ok := b.Rules.Pass(); ok {
		p.line("Value", "none, since outcomes with a "+pass.Name+" do not add")
	} else if !b.Rules.HasValues() {
		p.line("Value", "none, since misère outcomes do not add")
	}
	p.properties(b.Value)
	lineIf(&p, "Grundy value", b.Grundy)
	if b.Place != nil {
		p.line("Place", fmt.Sprint(*b.Place, " of three players, for the one to move"))
	}
	lineIf(&p, "Bidding value", b.Bidding)
	b.writePlay(&p)
	if l := b.LightsOut; l != nil {
		p.WriteString("\nLights Out\n")
		p.line("  Any square", presses(l.Free))
		p.line("  White only", presses(l.White))
	}
	if b.Reduction != nil {
		p.WriteString("\nBy proved rules\n  " + strings.Join(b.Reduction.Lines(), "\n  ") + "\n")
	}
	p.leftOut(b.LeftOut)
	return p.String()
}

// writePlay writes the moves and lines. Under impartial rules Bob's are Alice's, and are not repeated.
func (b *Board) writePlay(p *labelledText) {
	names := []string{"Alice", "Bob"}
	if b.Rules.Impartial() {
		names = []string{"Moving"}
	}
	var lines strings.Builder
	for i, name := range names {
		winning, line := b.AliceMoves, b.AliceLine
		if players[i] == retro.Bob {
			winning, line = b.BobMoves, b.BobLine
		}
		result, how := "wins", ""
		switch {
		case !b.Outcome.WinsFirst(players[i]):
			result = "loses"
		case len(winning) > 0:
			how = " by " + squares(winning)
		case winning != nil:
			how = " by having no move"
		}
		p.line(name+" first", result+how)
		switch {
		case len(line) > 0:
			fmt.Fprintf(&lines, "  %-13s%s in %s: %s\n", name+" first", result, usertext.Plural(len(line), "move"), squares(line))
		case line != nil:
			fmt.Fprintf(&lines, "  %-13s%s at once\n", name+" first", result)
		}
	}
	b.writeMoves(p)
	if lines.Len() > 0 {
		p.WriteString("\nBest play, when the winner hurries and the loser stalls\n" + lines.String())
	}
}

func (b *Board) writeMoves(p *labelledText) {
	if len(b.Moves) == 0 {
		return
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	heading := "Value"
	if !b.Rules.HasValues() {
		heading = ""
	} else if b.Rules.Impartial() {
		heading = "Grundy value"
	}
	fmt.Fprintln(table, "Moves\tLeaves\tOutcome\t"+heading)
	for _, m := range b.Moves {
		who, outcome, value := m.Player+" ", m.Outcome.String(), ""
		if b.Rules.Impartial() {
			who = ""
			if m.Player != retro.Alice.String() {
				break
			}
		}
		if m.Wins {
			outcome += ", wins"
		}
		switch {
		case m.Value != nil:
			value = usertext.Clip(*m.Value)
		case m.Grundy != nil:
			value = fmt.Sprint(*m.Grundy)
		case b.Rules.HasValues():
			value = "…"
		}
		fmt.Fprintf(table, "  %s%s\t%s\t%s\t%s\n", who, m.name(), usertext.Clip(m.Board.String()), outcome, value)
	}
	table.Flush()
	p.WriteString("\n")
	for line := range strings.Lines(text.String()) {
		p.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
}

func square(at retro.Place) string { return fmt.Sprintf("r%dc%d", at.Row, at.Column) }

func (s Move) name() string {
	if s.Pass != "" {
		return s.Pass
	}
	return square(s.Place)
}

func squares(moves []Move) string {
	words := make([]string, len(moves))
	for i, move := range moves {
		words[i] = move.name()
	}
	return strings.Join(words, " ")
}

func presses(places []retro.Place) string {
	switch {
	case places == nil:
		return "no solution"
	case len(places) == 0:
		return "solved already"
	}
	text := fmt.Sprint(len(places), " presses:")
	if len(places) == 1 {
		text = "1 press:"
	}
	for _, at := range places {
		text += " " + square(at)
	}
	return text
}
