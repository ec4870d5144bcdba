package pages

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"negative/internal/plot"
	"negative/reports/conjecture"
	"negative/retro"
)

const defaultRules retro.Rules = 0

// counterexamples draws a verdict's examples, explains the first, and folds away the explanations
// of the rest. Its pictures' names start with the given prefix.
func (p *page) counterexamples(v conjecture.Verdict, pictures string) {
	if len(v.Examples) == 0 {
		return
	}
	rules, err := retro.ParseRules(cmp.Or(v.Spec.Rules, defaultRules.String()))
	p.site.fail(err)
	prefix := func(example int) string { return fmt.Sprintf("%s%d-", pictures, example+1) }

	gallery := newTable("Counterexample", "Board", "Outcomes", "Play it")
	for i, example := range v.Examples {
		var drawn, commands []string
		for j, board := range p.boardsOf(example) {
			drawn = append(drawn, p.board(fmt.Sprintf("%sboard-%d.svg", prefix(i), j+1), board))
			if board.Squares() > 0 {
				commands = append(commands, playCommand(board, rules))
			}
		}
		gallery.add(bindings(example.Bindings), strings.Join(drawn, " &ensp; "), boardNotes(example), strings.Join(commands, "<br>"))
	}
	if gallery = gallery.withoutBlanks(); len(gallery.columns) > 0 {
		p.heading(2, "Smallest counterexamples")
		p.table(gallery)
		if slices.Contains(gallery.columns, "Outcomes") {
			p.paragraph(outcomeKey)
		}
	}

	for i, example := range v.Examples {
		if i > 0 {
			p.folded("Why "+example.Bindings.String()+" fails", func() { p.explain(example, prefix(i)) })
			continue
		}
		p.heading(2, "Why "+cmp.Or(bindings(example.Bindings), "it")+" fails")
		p.paragraph("Each expression is followed by its parts. In a line of play, a circle marks the square that is taken next.")
		p.explain(example, prefix(i))
	}
}

// boardsOf returns the boards that a counterexample is about: its variables or, if none of them is
// a board, where its first line of play starts or the first board in its formula.
func (p *page) boardsOf(example conjecture.Example) []retro.Board {
	var boards []retro.Board
	for _, name := range []string{"x", "y"} {
		if notation, ok := example.Bindings[name]; ok {
			board, err := retro.ParseBoard(notation)
			p.site.fail(err)
			boards = append(boards, board)
		}
	}
	if len(boards) > 0 {
		return boards
	}
	if len(example.Lines) > 0 {
		return []retro.Board{example.Lines[0].Start}
	}
	for _, step := range example.Steps {
		if board, err := retro.ParseBoard(step.Value); step.Type == "board" && err == nil {
			return []retro.Board{board}
		}
	}
	return nil
}

// boardNotes lists the boards in a counterexample's formula with their outcomes, if they are few.
func boardNotes(example conjecture.Example) string {
	const most = 4
	var notes []string
	for _, step := range example.Steps {
		if note := code(step.Value) + ": " + text(step.Note); step.Type == "board" && step.Note != "" && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	if len(notes) > most {
		return "see below"
	}
	return strings.Join(notes, "<br>")
}

func (p *page) explain(example conjecture.Example, pictures string) {
	steps := newTable("Expression", "Value", "Note")
	for _, step := range example.Steps {
		steps.add(strings.Repeat("&emsp;", max(0, step.Depth))+code(step.Expression), result(step.Value), text(step.Note))
	}
	p.longTable(steps.withoutBlanks(), 16)
	for i, line := range example.Lines {
		p.lineOfPlay(line, fmt.Sprintf("%splay-%d.svg", pictures, i+1))
	}
}

func (p *page) lineOfPlay(line conjecture.Line, picture string) {
	frames := []plot.Frame{{Board: line.Start}}
	positions := []string{code(line.Start.String())}
	for i, move := range line.Moves {
		before := &frames[i]
		before.Caption = fmt.Sprintf("%d. %s", i+1, move.Player)
		if move.Pass != "" {
			before.Caption += ": " + move.Pass
			positions = append(positions, text(move.Pass))
		} else {
			before.Marked = []int{slices.Index(before.Board.Places(), move.Place)}
			positions = append(positions, code(move.Board.String()))
		}
		frames = append(frames, plot.Frame{Board: move.Board})
	}
	frames[len(frames)-1].Caption = "End"

	p.paragraph("%s", text(line.Caption))
	if drawable(line.Start) {
		p.paragraph("%s", p.image(picture, line.Caption, plot.DrawPlay(line.Caption, frames)))
	}
	moves := strings.Join(positions, " → ") + "."
	if line.Start.Squares() > 0 {
		moves += " Try it with " + playCommand(line.Start, line.Rules) + "."
	}
	p.paragraph("%s", moves)
}

// board returns the markdown for a picture of a board, or nothing if it is too large to make out.
func (p *page) board(name string, b retro.Board) string {
	if !drawable(b) {
		return ""
	}
	return p.image(name, b.String(), plot.DrawBoard(b))
}

func drawable(b retro.Board) bool { return b.Width() <= 48 && b.Height() <= 16 }

// playCommand returns, as markdown, the command that opens a board in the browser.
func playCommand(b retro.Board, rules retro.Rules) string {
	args := []string{"play", b.String()}
	if rules != defaultRules {
		args = append(args, "--rules", rules.String())
	}
	return code(command(math.MaxInt, args...))
}
