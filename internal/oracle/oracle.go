// Package oracle finds, straight from the rules, what [retro.Minimax] does not. The fast solvers are
// tested against it.
package oracle

import (
	"strings"

	"negative/internal/graph"
	"negative/retro"
	"negative/retro/cgt"
)

// Minimax is [retro.Minimax] with more to tell. It is not safe for concurrent use.
type Minimax struct {
	*retro.Minimax
	rules      retro.Rules
	afterPass  *Minimax               // nil if the rules have no pass
	remoteness [2]map[retro.Board]int // by the player to move
	values     map[boardInStore]cgt.Game
	places     map[retro.Board]int
	bidding    map[retro.Board]cgt.Dyadic
}

type boardInStore struct {
	board retro.Board
	store *cgt.Store
}

// NewMinimax returns a solver for the given rules.
func NewMinimax(rules retro.Rules) *Minimax {
	m := &Minimax{
		Minimax:    retro.NewMinimax(rules),
		rules:      rules,
		remoteness: [2]map[retro.Board]int{{}, {}},
		values:     map[boardInStore]cgt.Game{},
		places:     map[retro.Board]int{},
		bidding:    map[retro.Board]cgt.Dyadic{},
	}
	if pass, ok := rules.Pass(); ok {
		m.afterPass = NewMinimax(pass.To)
	}
	return m
}

// Remoteness returns the number of moves left when the winner hurries and the loser stalls. A pass
// counts as one.
func (m *Minimax) Remoteness(b retro.Board, mover retro.Player) int {
	length, known := m.remoteness[mover][b]
	if known {
		return length
	}
	moves, hurries := b.Moves(m.rules, mover), m.WinsFirst(b, mover)
	if hurries {
		moves = m.WinningMoves(b, mover)
	}
	for i, move := range moves {
		next := m
		if move == retro.Pass {
			next = m.afterPass
		}
		after := 1 + next.Remoteness(b.Take(move), mover.Opponent())
		if i == 0 || (after < length) == hurries {
			length = after
		}
	}
	m.remoteness[mover][b] = length
	return length
}

// Value returns the game whose options are the values of the squares taken, with Alice as Left. It
// says who wins only if [retro.Rules.HasValues].
func (m *Minimax) Value(store *cgt.Store, b retro.Board) cgt.Game {
	value, known := m.values[boardInStore{b, store}]
	if known {
		return value
	}
	var options [2][]cgt.Game
	for _, p := range []retro.Player{retro.Alice, retro.Bob} {
		for _, square := range b.Moves(m.rules, p) {
			if square != retro.Pass {
				options[p] = append(options[p], m.Value(store, b.Take(square)))
			}
		}
	}
	value = store.FromOptions(options[retro.Alice], options[retro.Bob])
	m.values[boardInStore{b, store}] = value
	return value
}

// Place returns the board's place among three players, as [retro.Places] defines it, whatever the rules.
func (m *Minimax) Place(b retro.Board) int {
	place, known := m.places[b]
	if known {
		return place
	}
	place = 3
	for _, square := range b.Moves(retro.Impartial, retro.Alice) {
		// The mover comes first if the next player is third, second if he is first, and third otherwise.
		place = min(place, m.Place(b.Take(square))%3+1)
	}
	m.places[b] = place
	return place
}

// Bidding returns the board's bidding value, as [retro.Bidding] defines it, whatever the rules.
func (m *Minimax) Bidding(b retro.Board) cgt.Dyadic {
	value, known := m.bidding[b]
	if known {
		return value
	}
	greatest, least := cgt.Int(0), cgt.Int(1)
	for square, colour := range b.Colours() {
		switch option := m.Bidding(b.Take(square)); {
		case colour == retro.A && option.Cmp(greatest) > 0:
			greatest = option
		case colour == retro.B && option.Cmp(least) < 0:
			least = option
		}
	}
	value = greatest.Add(least).Half()
	m.bidding[b] = value
	return value
}

// Press makes a move of Lights Out: a square and its neighbours change colour.
func Press(b retro.Board, square int) retro.Board {
	colours := b.Colours()
	for _, flipped := range append(b.Neighbours()[square], square) {
		colours[flipped] = retro.B - colours[flipped]
	}
	return b.Shape().Paint(colours)
}

// GraphShape returns the shape whose squares, in one row, have the given neighbours.
func GraphShape(neighbours [][]int) retro.Shape {
	return retro.MustParseBoard("graph:" + string(graph.Encode(neighbours)) + ":" + strings.Repeat("A", len(neighbours))).Shape()
}
