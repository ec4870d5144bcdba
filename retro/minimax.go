package retro

import "negative/retro/cgt"

// Minimax solves boards straight from the rules, remembering every position that it meets. It is
// the oracle that the fast solvers are tested against, and is practical to about 16 squares. It is
// not safe for concurrent use.
type Minimax struct {
	rules      Rules
	wins       map[position]bool
	remoteness map[position]int
	values     map[boardInStore]cgt.Game
}

type boardInStore struct {
	board Board
	store *cgt.Store
}

type position struct {
	board Board
	mover Player
}

// NewMinimax returns a solver for the given rules.
func NewMinimax(rules Rules) *Minimax {
	return &Minimax{rules, map[position]bool{}, map[position]int{}, map[boardInStore]cgt.Game{}}
}

// WinsFirst reports whether a player wins the board moving first.
func (m *Minimax) WinsFirst(b Board, mover Player) bool {
	wins, known := m.wins[position{b, mover}]
	if known {
		return wins
	}
	moves := b.Moves(m.rules, mover)
	wins = len(moves) == 0 && m.rules.Misere()
	for _, square := range moves {
		wins = wins || !m.WinsFirst(b.Take(square), mover.Opponent())
	}
	m.wins[position{b, mover}] = wins
	return wins
}

// Outcome returns who wins the board.
func (m *Minimax) Outcome(b Board) Outcome {
	return OutcomeOf(m.WinsFirst(b, Alice), m.WinsFirst(b, Bob))
}

// WinningMoves returns the squares that a player can take and win.
func (m *Minimax) WinningMoves(b Board, mover Player) []int {
	var winning []int
	for _, square := range b.Moves(m.rules, mover) {
		if !m.WinsFirst(b.Take(square), mover.Opponent()) {
			winning = append(winning, square)
		}
	}
	return winning
}

// Remoteness returns the number of moves left when the winner hurries and the loser stalls.
func (m *Minimax) Remoteness(b Board, mover Player) int {
	length, known := m.remoteness[position{b, mover}]
	if known {
		return length
	}
	moves, hurries := b.Moves(m.rules, mover), m.WinsFirst(b, mover)
	if hurries {
		moves = m.WinningMoves(b, mover)
	}
	for i, square := range moves {
		after := 1 + m.Remoteness(b.Take(square), mover.Opponent())
		if i == 0 || (after < length) == hurries {
			length = after
		}
	}
	m.remoteness[position{b, mover}] = length
	return length
}

// Value returns the game whose options are the values of the board's moves, with Alice as Left. It
// says who wins only if [Rules.HasValues].
func (m *Minimax) Value(store *cgt.Store, b Board) cgt.Game {
	value, known := m.values[boardInStore{b, store}]
	if known {
		return value
	}
	var options [2][]cgt.Game
	for _, p := range []Player{Alice, Bob} {
		for _, square := range b.Moves(m.rules, p) {
			options[p] = append(options[p], m.Value(store, b.Take(square)))
		}
	}
	value = store.FromOptions(options[Alice], options[Bob])
	m.values[boardInStore{b, store}] = value
	return value
}
