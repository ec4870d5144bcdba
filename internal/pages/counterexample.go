package pages

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"negative/internal/document"
	"negative/internal/graph"
	"negative/internal/lang"
	"negative/internal/plot"
	"negative/reports/conjecture"
	"negative/retro"
)

const defaultRules = retro.Partisan

// counterexamples draws a verdict's examples, explains the first, and folds away the explanations
// of the rest. Its pictures go in the given folder.
func (p *page) counterexamples(v conjecture.Verdict, folder string) {
	if len(v.Examples) == 0 {
		return
	}
	rules, err := retro.ParseRules(cmp.Or(v.Spec.Rules, defaultRules.String()))
	p.fail(err)
	prefix := func(example int) string { return fmt.Sprintf("%s%d-", folder, example+1) }

	gallery := newTable("Counterexample", "Board", "Outcomes", "Play it")
	hasOutcomes := false
	for i, example := range v.Examples {
		var drawn, commands []span
		for j, board := range p.boardsOf(example) {
			drawn = append(drawn, p.board(fmt.Sprintf("%sboard-%d.svg", prefix(i), j+1), board))
			if board.Squares() > 0 {
				commands = append(commands, playCommand(board, rules))
			}
		}
		notes := boardNotes(example)
		hasOutcomes = hasOutcomes || notes != nil
		gallery.Add(bindings(example.Bindings), join(drawn, " \u2002 "), notes, join(commands, document.Break))
	}
	p.tableUnder(2, "Smallest counterexamples", gallery)
	if hasOutcomes {
		p.Paragraph(outcomeKey)
	}

	for i, example := range v.Examples {
		if i > 0 {
			p.Fold("Why "+example.Bindings.String()+" fails", func() { p.explain(example, prefix(i)) })
			continue
		}
		p.Heading(2, textf("Why %s fails", cmp.Or(onlyIf(len(example.Bindings) > 0, bindings(example.Bindings)), "it")))
		p.Paragraph("Each expression is followed by its parts. In a line of play, a circle marks the square that is taken next.")
		p.explain(example, prefix(i))
	}
}

// boardsOf returns the boards that a counterexample is about: its variables or, if none of them is
// a board, where its first line of play starts or the first board in its formula.
func (p *page) boardsOf(example lang.Example) (boards []retro.Board) {
	for _, name := range []string{"x", "y"} {
		if notation, ok := example.Bindings[name]; ok {
			board, err := retro.ParseBoard(notation)
			p.fail(err)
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
// It is nil if there are none.
func boardNotes(example lang.Example) span {
	const most = 4
	var notes []span
	listed := map[string]bool{}
	for _, step := range example.Steps {
		if key := step.Value + step.Note; step.Type == "board" && step.Note != "" && !listed[key] {
			listed[key] = true
			notes = append(notes, textf("%s: %s", code(step.Value), step.Note))
		}
	}
	if len(notes) > most {
		return "see below"
	}
	return onlyIf(notes != nil, join(notes, document.Break))
}

// explain shows the parts of a counterexample's formula, and its lines of play.
func (p *page) explain(example lang.Example, prefix string) {
	for _, sentence := range edgeSentences(example.Bindings) {
		p.Paragraph("%s The drawings number them from 1.", sentence)
	}
	steps := newTable("Expression", "Value", "Note")
	for _, step := range example.Steps {
		steps.Add(indented(step), result(step.Value), step.Note)
	}
	p.longTable(steps, 16)
	for i, line := range example.Lines {
		p.lineOfPlay(line, fmt.Sprintf("%splay-%d.svg", prefix, i+1))
	}
}

// edgeSentences gives the edges of each variable that is a graph, since nobody can read those from graph6.
func edgeSentences(variables conjecture.Bindings) (sentences []span) {
	for _, name := range []string{"x", "y"} {
		b, err := retro.ParseBoard(variables[name])
		if err != nil || !strings.HasPrefix(variables[name], graph.Prefix) {
			continue
		}
		var edges []string
		for v, around := range b.Neighbours() {
			for _, w := range around {
				if v < w {
					edges = append(edges, fmt.Sprintf("%d-%d", v, w))
				}
			}
		}
		sentence := textf("%s has the edges %s, with its vertices numbered from 0.", code(name), strings.Join(edges, ", "))
		if edges == nil {
			sentence = textf("%s has no edges, and its vertices are numbered from 0.", code(name))
		}
		sentences = append(sentences, sentence)
	}
	return sentences
}

// indented returns a step's expression, set further in than the expression of which it is a part.
func indented(step lang.Step) span {
	return document.Text{words(strings.Repeat("\u2003", step.Depth)), code(step.Expression)}
}

func (p *page) lineOfPlay(line lang.Line, picture string) {
	frames := []plot.Frame{{Board: line.Start}}
	positions := []span{code(line.Start.String())}
	for i, move := range line.Moves {
		before := &frames[i]
		before.Caption = fmt.Sprintf("%d. %s", i+1, move.Player)
		if move.Pass != "" {
			before.Caption += ": " + move.Pass
			positions = append(positions, move.Pass)
		} else {
			before.Marked = []int{slices.Index(before.Board.Places(), move.Place)}
			positions = append(positions, code(move.Board.String()))
		}
		frames = append(frames, plot.Frame{Board: move.Board})
	}
	frames[len(frames)-1].Caption = "End"

	p.Add(line.Caption)
	if drawable(line.Start) {
		p.Add(p.image(picture, line.Caption, plot.DrawPlay(line.Caption, frames)))
	}
	tryIt := textf(" Try it with %s.", playCommand(line.Start, line.Rules))
	p.Paragraph("%s.%s", join(positions, " → "), onlyIf(line.Start.Squares() > 0, tryIt))
}

// board returns a picture of a board, or nothing if it is too large to make out.
func (p *page) board(path string, b retro.Board) span {
	if !drawable(b) {
		return nil
	}
	return p.image(path, b.String(), plot.DrawBoard(b))
}

func drawable(b retro.Board) bool { return b.Width() <= 48 && b.Height() <= 16 }

// playCommand returns the command that opens a board in the browser.
func playCommand(b retro.Board, rules retro.Rules) code {
	args := []string{b.String()}
	if rules != defaultRules {
		args = append(args, "--rules", rules.String())
	}
	return code(command(math.MaxInt, "play", args...))
}
