package analysis

import (
	"context"
	"fmt"
	"slices"
	"strings"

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
	g, player := newGame(a.Rules, b), first
	for _, move := range moves {
		g.play(move, player.String())
		player = player.Opponent()
	}
	if !a.Rules.Misere() {
		player = player.Opponent()
	}
	g.last().Caption = player.String() + " wins"
	return plot.DrawPlay(fmt.Sprintf("Best play from %s, with %s first", b, first), g.frames), nil
}

// DrawMoves draws some moves from a board. Each is a square such as r2c3, or the name of a pass. The
// players need not take turns, so a move's caption names a player only if the other could not make it.
func DrawMoves(rules retro.Rules, b retro.Board, names []string) (plot.Picture, error) {
	g := newGame(rules, b)
	for i, name := range names {
		board, move := g.last().Board, retro.Pass
		if pass, ok := rules.Pass(); !ok || !strings.EqualFold(name, pass.Name) {
			move = slices.IndexFunc(board.Places(), func(at retro.Place) bool { return strings.EqualFold(name, square(at)) })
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
	return plot.DrawPlay("A line of play from "+b.String(), g.frames), nil
}

// A game is the frames of a line of play so far, and the rules that hold in the last.
type game struct {
	rules  retro.Rules
	frames []plot.Frame
}

func newGame(rules retro.Rules, b retro.Board) *game {
	return &game{rules: rules, frames: []plot.Frame{{Board: b}}}
}

func (g *game) last() *plot.Frame { return &g.frames[len(g.frames)-1] }

func (g *game) play(move int, player string) {
	before := g.last()
	before.Caption = fmt.Sprintf("%d. %s", len(g.frames), player)
	before.Marked = []int{move}
	if pass, _ := g.rules.Pass(); move == retro.Pass {
		before.Caption = strings.TrimSpace(before.Caption) + " (" + pass.Name + ")"
	}
	g.rules = g.rules.After(move)
	g.frames = append(g.frames, plot.Frame{Board: before.Board.Take(move)})
}

// DrawThermograph draws the thermograph of the result.
func (c *Calculation) DrawThermograph() (plot.Picture, error) {
	name := c.Expression
	if c.Value.Value != nil {
		name = *c.Value.Value
	}
	return plot.DrawThermograph(usertext.Clip(name), c.thermograph)
}
