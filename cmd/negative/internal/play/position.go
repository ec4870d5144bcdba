package play

import (
	"fmt"
	"slices"
	"time"

	"negative/cmd/negative/internal/analysis"
	"negative/internal/lists"
	"negative/retro"
)

// A position is all that the page needs to show a game. page/api.js describes the fields.
type position struct {
	Start       retro.Board `json:"start"`
	Rules       retro.Rules `json:"rules"`
	Explanation string      `json:"explanation"`
	Valued      bool        `json:"valued"`
	First       string      `json:"first"`
	Opponent    opponent    `json:"opponent"`
	Seconds     float64     `json:"seconds"`
	Rows        int         `json:"rows"`
	Columns     int         `json:"columns"`
	Squares     []square    `json:"squares"`
	Moves       []move      `json:"moves"`
	Turn        string      `json:"turn"`
	Takes       string      `json:"takes"`
	Pass        *pass       `json:"pass"`
	Winner      string      `json:"winner"`
	joins
}

// A pass is the move that takes no square, under rules that began with one.
type pass struct {
	Name  string `json:"name"`
	Do    string `json:"do"`
	Legal bool   `json:"legal"`
}

// A square is one of the starting board's squares, as it stands now.
type square struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	retro.Place
	Colour string   `json:"colour"`
	Legal  bool     `json:"legal"`
	Flips  []string `json:"flips"`
}

func (g *game) position(longestSearch time.Duration) position {
	p := position{
		Start:       g.start,
		Rules:       g.begun,
		Explanation: explain(g.begun, g.start),
		Valued:      g.rules.HasValues(),
		First:       g.first.String(),
		Opponent:    g.opponent,
		Seconds:     g.opponent.limit(longestSearch).Seconds(),
		Rows:        g.start.Height(),
		Columns:     g.start.Width(),
		Squares:     g.squares(),
		joins:       joinsOf(g.start),
		Moves:       g.moves,
		Turn:        g.turn.String(),
		Takes:       g.rules.Takes(g.turn).String(),
	}
	if rule, ok := g.begun.Pass(); ok {
		p.Pass = &pass{Name: rule.Name, Do: rule.Do, Legal: slices.Contains(g.legal(), retro.Pass)}
	}
	if len(g.legal()) == 0 {
		p.Winner = g.turn.Opponent().String()
		if g.rules.Misere() {
			p.Winner = p.Turn
		}
	}
	return p
}

func (g *game) squares() []square {
	left := g.board.Places()
	colours := g.board.Colours()
	neighbours := g.board.Neighbours()
	legal := g.legal()
	return lists.Map(g.start.Places(), func(place retro.Place) square {
		s := square{Name: analysis.SquareName(place), Label: inWords(g.start, place), Place: place, Flips: []string{}}
		if now := slices.Index(left, place); now >= 0 {
			s.Colour = colours[now].String()
			s.Legal = slices.Contains(legal, now)
			s.Flips = g.names(neighbours[now]...)
		}
		return s
	})
}

// explain puts the rules in words.
func explain(rules retro.Rules, b retro.Board) string {
	who := fmt.Sprintf("Alice takes any %s off the board, and Bob any %s", rules.Takes(retro.Alice), rules.Takes(retro.Bob))
	if rules.Impartial() {
		who = fmt.Sprintf("Each takes any %s off the board", rules.Takes(retro.Alice))
	}
	stuck, end := "A player with nothing to take", "loses"
	if pass, ok := rules.Pass(); ok {
		stuck = pass.Sentence + " A player with no move"
	}
	if rules.Misere() {
		end = "wins"
	}
	return fmt.Sprintf("Alice and Bob take turns. %s. %s %s %s.", who, flipsInWords(b), stuck, end)
}
