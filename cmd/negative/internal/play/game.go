package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"negative/cmd/negative/internal/analysis"
	"negative/internal/lists"
	"negative/internal/solver/search"
	"negative/internal/usertext"
	"negative/retro"
)

// maxCells is the most cells, gaps included, that the page draws.
const maxCells = 400

// A game is a starting board and the moves made on it. The page sends it with every request, so the
// server keeps no games.
type game struct {
	begun retro.Rules // those of the first move
	rules retro.Rules // after the moves
	start retro.Board
	first retro.Player
	moves []move
	board retro.Board // after the moves
	turn  retro.Player

	opponent opponent
}

type move struct {
	Player string `json:"player"`
	Square string `json:"square"` // or the name of a pass
	Did    string `json:"did"`    // in words, such as "took row 1, column 3"
	retro.Place
}

// readGame replays the game in a request's fields.
func readGame(fields url.Values) (game, error) {
	rules, rulesErr := retro.ParseRules(fields.Get("rules"))
	first, firstErr := readPlayer(fields.Get("first"))
	start, boardErr := retro.ParseBoard(fields.Get("board"))
	err := cmp.Or(rulesErr, firstErr, boardErr, CheckBoard(start))
	if err != nil {
		return game{}, err
	}
	g := game{begun: rules, rules: rules, start: start, first: first, moves: []move{}, board: start, turn: first}
	if g.opponent, err = readOpponent(fields.Get("opponent")); err != nil {
		return game{}, err
	}
	for name := range strings.FieldsFuncSeq(fields.Get("moves"), func(r rune) bool { return r == ',' }) {
		if err := g.take(name); err != nil {
			return game{}, fmt.Errorf("move %d: %w", len(g.moves)+1, err)
		}
	}
	return g, nil
}

func readPlayer(name string) (retro.Player, error) {
	for _, p := range []retro.Player{retro.Alice, retro.Bob} {
		if name == "" || strings.EqualFold(name, p.String()) {
			return p, nil
		}
	}
	return 0, fmt.Errorf("unknown player %q; the choices are Alice, Bob", usertext.Clip(name))
}

// CheckBoard returns an error if the page cannot show a board.
func CheckBoard(b retro.Board) error {
	if b.Squares() == 0 {
		return errors.New("the board has no squares")
	}
	if cells := b.Height() * b.Width(); cells > maxCells {
		return fmt.Errorf("the board is too large to show: it has %s and the limit is %d",
			usertext.Plural(cells, "cell"), maxCells)
	}
	return nil
}

// take makes a move for the player whose turn it is.
func (g *game) take(name string) error {
	pass, hasPass := g.rules.Pass()
	square := slices.IndexFunc(g.board.Places(), func(at retro.Place) bool { return analysis.SquareName(at) == name })
	made := move{Player: g.turn.String(), Square: name}
	switch legal := g.legal(); {
	case hasPass && name == pass.Name:
		square, made.Did = retro.Pass, pass.Did
		if !slices.Contains(legal, square) {
			return fmt.Errorf("%s has no square to take, and so cannot use the %s", g.turn, name)
		}
	case slices.ContainsFunc(g.moves, func(m move) bool { return m.Square == name && m.Row == 0 }):
		return fmt.Errorf("the %s has been used", name)
	case square < 0:
		return fmt.Errorf("there is no square %q on %s", usertext.Clip(name), usertext.Clip(g.board.String()))
	case !slices.Contains(legal, square):
		return fmt.Errorf("%s cannot take %s, which is %s", g.turn, name, g.board.Colours()[square])
	default:
		made.Place = g.board.Places()[square]
		made.Did = "took " + inWords(g.start, made.Place)
	}
	g.moves = append(g.moves, made)
	*g = g.after(square)
	return nil
}

// after returns the game as a move leaves it. It does not add the move to the list of moves.
func (g game) after(move int) game {
	g.board = g.board.Take(move)
	g.rules = g.rules.After(move)
	g.turn = g.turn.Opponent()
	return g
}

// moverWins reports whether the player whose turn it is can force a win.
func (g game) moverWins(ctx context.Context, solver *search.Solver) (bool, error) {
	return solver.WinsFirst(ctx, g.rules, g.board, g.turn)
}

// name returns the name of a move that can be made now.
func (g game) name(move int) string {
	if pass, _ := g.rules.Pass(); move == retro.Pass {
		return pass.Name
	}
	return analysis.SquareName(g.board.Places()[move])
}

// names returns the names of some moves. It is never nil, so that it is a list in JSON.
func (g game) names(moves ...int) []string { return lists.Map(moves, g.name) }

// legal returns the moves that can be made now.
func (g game) legal() []int { return g.board.Moves(g.rules, g.turn) }
