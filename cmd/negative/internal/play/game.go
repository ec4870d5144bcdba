package play

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"negative/internal/usertext"
	"negative/retro"
)

// maxCells is the most cells, gaps included, that the page draws.
const maxCells = 400

// A game is a starting board and the moves made on it. The page sends it with every request, so the
// server keeps no games.
type game struct {
	rules retro.Rules
	start retro.Board
	first retro.Player
	moves []move
	board retro.Board // after the moves
	turn  retro.Player

	opponent opponent
}

type move struct {
	Player string `json:"player"`
	Square string `json:"square"`
	retro.Place
}

// readGame replays the game in a request's fields.
func readGame(fields url.Values) (game, error) {
	rules, err := retro.ParseRules(fields.Get("rules"))
	if err != nil {
		return game{}, err
	}
	first, err := readPlayer(fields.Get("first"))
	if err != nil {
		return game{}, err
	}
	start, err := retro.ParseBoard(fields.Get("board"))
	if err != nil {
		return game{}, err
	}
	if err := CheckBoard(start); err != nil {
		return game{}, err
	}
	g := game{rules: rules, start: start, first: first, moves: []move{}, board: start, turn: first}
	if g.opponent, err = readOpponent(fields.Get("opponent"), rules, start); err != nil {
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
		return fmt.Errorf("the board has no squares")
	}
	if cells := b.Height() * b.Width(); cells > maxCells {
		return fmt.Errorf("the board is too large to show: it has %s and the limit is %d",
			usertext.Plural(cells, "cell"), maxCells)
	}
	return nil
}

// take makes a move for the player whose turn it is.
func (g *game) take(name string) error {
	square := slices.Index(squareNames(g.board), name)
	if square < 0 {
		return fmt.Errorf("there is no square %q on %s", usertext.Clip(name), usertext.Clip(g.board.String()))
	}
	if !slices.Contains(g.legal(), square) {
		return fmt.Errorf("%s cannot take %s, which is %s", g.turn, name, g.board.Colours()[square])
	}
	g.moves = append(g.moves, move{g.turn.String(), name, g.board.Places()[square]})
	g.board, g.turn = g.board.Take(square), g.turn.Opponent()
	return nil
}

// legal returns the squares that can be taken now.
func (g *game) legal() []int { return g.board.Moves(g.rules, g.turn) }

// squareNames names each square by its place, such as r1c3, which no move changes.
func squareNames(b retro.Board) []string {
	var names []string
	for _, place := range b.Places() {
		names = append(names, fmt.Sprintf("r%dc%d", place.Row, place.Column))
	}
	return names
}

// pick returns the names of some squares. It is never nil, so that it is a list in JSON.
func pick(names []string, squares []int) []string {
	picked := []string{}
	for _, square := range squares {
		picked = append(picked, names[square])
	}
	return picked
}
