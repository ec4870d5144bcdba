package play

import (
	"fmt"
	"slices"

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
	Estimated   bool        `json:"estimated"`
	Rows        int         `json:"rows"`
	Columns     int         `json:"columns"`
	Squares     []square    `json:"squares"`
	Joins       []join      `json:"rings"`
	Moves       []move      `json:"moves"`
	Turn        string      `json:"turn"`
	Takes       string      `json:"takes"`
	Pass        *pass       `json:"pass"`
	Winner      string      `json:"winner"`
}

// A pass is the move that takes no square, under rules that began with one.
type pass struct {
	Name  string `json:"name"`
	Do    string `json:"do"`
	Legal bool   `json:"legal"`
}

// A square is one of the starting board's squares, as it stands now.
type square struct {
	Name string `json:"name"`
	retro.Place
	Colour string   `json:"colour"`
	Legal  bool     `json:"legal"`
	Flips  []string `json:"flips"`
}

// A join gives the columns of two neighbours that do not stand side by side.
type join struct {
	From int `json:"from"`
	To   int `json:"to"`
}

func (g *game) position() position {
	p := position{
		Start:       g.start,
		Rules:       g.begun,
		Explanation: explain(g.begun),
		Valued:      g.rules.HasValues(),
		First:       g.first.String(),
		Opponent:    g.opponent,
		Estimated:   canEstimate(g.begun, g.start),
		Rows:        g.start.Height(),
		Columns:     g.start.Width(),
		Squares:     g.squares(),
		Joins:       joins(g.start),
		Moves:       g.moves,
		Turn:        g.turn.String(),
		Takes:       g.rules.Takes(g.turn).String(),
	}
	if rule, ok := g.begun.Pass(); ok {
		p.Pass = &pass{rule.Name, rule.Do, slices.Contains(g.legal(), retro.Pass)}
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
	left, colours, neighbours, legal := squareNames(g.board), g.board.Colours(), g.board.Neighbours(), g.legal()
	names := squareNames(g.start)
	squares := make([]square, len(names))
	for i, place := range g.start.Places() {
		squares[i] = square{Name: names[i], Place: place, Flips: []string{}}
		if now := slices.Index(left, names[i]); now >= 0 {
			squares[i].Colour = colours[now].String()
			squares[i].Legal = slices.Contains(legal, now)
			squares[i].Flips = pick(left, neighbours[now])
		}
	}
	return squares
}

func joins(b retro.Board) []join {
	found := []join{}
	for _, ends := range b.Joins() {
		found = append(found, join{ends[0].Column, ends[1].Column})
	}
	return found
}

// explain puts the rules in words.
func explain(rules retro.Rules) string {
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
	return fmt.Sprintf("Alice and Bob take turns. %s. The squares that shared a side with it flip: "+
		"A becomes B, and B becomes A. %s %s.", who, stuck, end)
}
