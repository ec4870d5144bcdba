package analysis

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"negative/internal/guard"
	"negative/internal/plot"
	"negative/internal/usertext"
	"negative/retro"
)

// DrawBestPlay draws a whole game from a board, in which the winner hurries and the loser delays.
func (a *Analyser) DrawBestPlay(ctx context.Context, b retro.Board, first retro.Player) (plot.Picture, error) {
	moves, err := a.allow(outcomeSteps).BestLine(ctx, a.Rules, b, first)
	if err != nil {
		return plot.Picture{}, err
	}
	g, player := game{rules: a.Rules, board: b}, first
	for _, move := range moves {
		g.play(move, player.String())
		player = player.Opponent()
	}
	if !a.Rules.Misere() {
		player = player.Opponent()
	}
	return g.draw(ctx, fmt.Sprintf("Best play from %s, with %s first", b, first), player.String()+" wins")
}

// DrawMoves draws some moves from a board. Each is a square such as r2c3, or the name of a pass. The
// players need not take turns, so a move's caption names a player only if the other could not make it.
func DrawMoves(ctx context.Context, rules retro.Rules, b retro.Board, names []string) (plot.Picture, error) {
	g := game{rules: rules, board: b}
	for i, name := range names {
		board, move := g.board, retro.Pass
		if pass, ok := rules.Pass(); !ok || !strings.EqualFold(name, pass.Name) {
			move = slices.IndexFunc(board.Places(), func(at retro.Place) bool { return strings.EqualFold(name, SquareName(at)) })
			if move < 0 {
				return plot.Picture{}, fmt.Errorf("move %d: %s has no square %q; r1c2 is the one in row 1 and column 2",
					i+1, usertext.Clip(board.String()), usertext.Clip(name))
			}
		} else if g.rules != rules {
			return plot.Picture{}, fmt.Errorf("move %d: the %s has been used", i+1, pass.Name)
		}
		able := slices.DeleteFunc(slices.Clone(players), func(p retro.Player) bool { return !slices.Contains(board.Moves(g.rules, p), move) })
		switch len(able) {
		case 0:
			return plot.Picture{}, fmt.Errorf("move %d: %s is open to neither player in %s, under %s rules",
				i+1, name, usertext.Clip(board.String()), g.rules)
		case 1:
			g.play(move, able[0].String())
		default:
			g.play(move, "")
		}
	}
	return g.draw(ctx, "A line of play from "+b.String(), "")
}

// A game is a position, with a frame for each move that led to it.
type game struct {
	rules  retro.Rules
	board  retro.Board
	frames []plot.Frame
}

func (g *game) play(move int, player string) {
	caption := fmt.Sprintf("%d. %s", len(g.frames)+1, player)
	if pass, _ := g.rules.Pass(); move == retro.Pass {
		caption = strings.TrimSpace(caption) + " (" + pass.Name + ")"
	}
	g.frames = append(g.frames, plot.Frame{Board: g.board, Caption: caption, Marked: []int{move}})
	g.board, g.rules = g.board.Take(move), g.rules.After(move)
}

func (g *game) draw(ctx context.Context, title, lastCaption string) (plot.Picture, error) {
	const cellBytes = 200 // about, for its shape and the text that draws it
	frames := append(g.frames, plot.Frame{Board: g.board, Caption: lastCaption})
	if err := guard.Ask(ctx, int64(len(frames)*g.board.Height()*g.board.Width())*cellBytes); err != nil {
		return plot.Picture{}, err
	}
	return plot.DrawPlay(title, frames), nil
}

// DrawThermograph draws the thermograph of the result.
func (c *Calculation) DrawThermograph() (plot.Picture, error) {
	name := c.Expression
	if c.Value.Value != nil {
		name = *c.Value.Value
	}
	return plot.DrawThermograph(usertext.Clip(name), c.thermograph)
}
