package analysis

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"negative/internal/lists"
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
	b.writeStrikes(&p)
	if b.Reduction != nil {
		p.WriteString("\nBy proved rules\n  " + strings.Join(b.Reduction.Lines(), "\n  ") + "\n")
	}
	p.leftOut(b.LeftOut)
	return p.String()
}

func (b *Board) writeStrikes(p *labelledText) {
	if len(b.Struck) == 0 {
		return
	}
	p.WriteString("\nStruck out, since a move in one square of a pair is answered in the other\n")
	for _, strike := range b.Struck {
		label := "  Involution"
		if len(strike.Pairs) == 1 {
			label = "  Twins"
		}
		pairs := lists.Map(strike.Pairs, func(pair [2]retro.Place) string { return SquareName(pair[0]) + "-" + SquareName(pair[1]) })
		p.line(label, strings.Join(pairs, " "))
	}
	left := b.Struck[len(b.Struck)-1].Board
	if left.Squares() == 0 {
		p.line("  Leaving", "nothing")
	} else {
		p.line("  Leaving", left)
	}
}

// writePlay writes the moves and lines. Under impartial rules Bob's are Alice's, and are not repeated.
func (b *Board) writePlay(p *labelledText) {
	var lines strings.Builder
	write := func(label string, player retro.Player, winning, line []Move) {
		result, how := "wins", ""
		switch {
		case !b.Outcome.WinsFirst(player):
			result = "loses"
		case len(winning) > 0:
			how = " by " + squares(winning)
		case winning != nil:
			how = " by having no move"
		}
		p.line(label, result+how)
		switch {
		case len(line) > 0:
			fmt.Fprintf(&lines, "  %-13s%s in %s: %s\n", label, result, usertext.Plural(len(line), "move"), squares(line))
		case line != nil:
			fmt.Fprintf(&lines, "  %-13s%s at once\n", label, result)
		}
	}
	if b.Rules.Impartial() {
		write("Moving first", retro.Alice, b.AliceMoves, b.AliceLine)
	} else {
		write("Alice first", retro.Alice, b.AliceMoves, b.AliceLine)
		write("Bob first", retro.Bob, b.BobMoves, b.BobLine)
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
	table := tabwriter.NewWriter(p, 0, 0, 2, ' ', 0)
	defer table.Flush()
	heading := "\tValue"
	if !b.Rules.HasValues() {
		heading = ""
	} else if b.Rules.Impartial() {
		heading = "\tGrundy value"
	}
	fmt.Fprintln(table, "\nMoves\tLeaves\tOutcome"+heading)
	for _, m := range b.Moves {
		who, result := m.Player+" ", m.Outcome.String()
		if b.Rules.Impartial() {
			who = ""
			if m.Player != retro.Alice.String() {
				break
			}
		}
		if m.Wins {
			result += ", wins"
		}
		switch {
		case m.Value != nil:
			result += "\t" + usertext.Clip(*m.Value)
		case m.Grundy != nil:
			result += fmt.Sprint("\t", *m.Grundy)
		case b.Rules.HasValues():
			result += "\t…"
		}
		fmt.Fprintf(table, "  %s%s\t%s\t%s\n", who, m.name(), usertext.Clip(m.Board.String()), result)
	}
}

// SquareName names a square by its place, such as r1c3, which no move changes.
func SquareName(at retro.Place) string { return fmt.Sprintf("r%dc%d", at.Row, at.Column) }

func (m Move) name() string { return cmp.Or(m.Pass, SquareName(m.Place)) }

func squares(moves []Move) string { return strings.Join(lists.Map(moves, Move.name), " ") }

func presses(places []retro.Place) string {
	switch {
	case places == nil:
		return "no solution"
	case len(places) == 0:
		return "solved already"
	case len(places) == 1:
		return "1 press: " + SquareName(places[0])
	}
	return fmt.Sprint(len(places), " presses: ", strings.Join(lists.Map(places, SquareName), " "))
}
