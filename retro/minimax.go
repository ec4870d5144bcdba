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
	places     map[Board]int
	bidding    map[Board]cgt.Dyadic
}

type boardInStore struct {
	board Board
	store *cgt.Store
}

type position struct {
	board Board
	rules Rules
	mover Player
}

func (p position) moves() []int { return p.board.Moves(p.rules, p.mover) }

func (p position) after(move int) position {
	return position{p.board.Take(move), p.rules.After(move), p.mover.Opponent()}
}

// NewMinimax returns a solver for the given rules.
func NewMinimax(rules Rules) *Minimax {
	return &Minimax{rules, map[position]bool{}, map[position]int{}, map[boardInStore]cgt.Game{}, map[Board]int{}, map[Board]cgt.Dyadic{}}
}

// WinsFirst reports whether a player wins the board moving first.
func (m *Minimax) WinsFirst(b Board, mover Player) bool {
	return m.moverWins(position{b, m.rules, mover})
}

func (m *Minimax) moverWins(p position) bool {
	wins, known := m.wins[p]
	if known {
		return wins
	}
	moves := p.moves()
	wins = len(moves) == 0 && p.rules.Misere()
	for _, move := range moves {
		wins = wins || !m.moverWins(p.after(move))
	}
	m.wins[p] = wins
	return wins
}

// Outcome returns who wins the board.
func (m *Minimax) Outcome(b Board) Outcome {
	return OutcomeOf(m.WinsFirst(b, Alice), m.WinsFirst(b, Bob))
}

// WinningMoves returns those of [Board.Moves] with which a player wins.
func (m *Minimax) WinningMoves(b Board, mover Player) []int {
	return m.winningMoves(position{b, m.rules, mover})
}

func (m *Minimax) winningMoves(p position) (winning []int) {
	for _, move := range p.moves() {
		if !m.moverWins(p.after(move)) {
			winning = append(winning, move)
		}
	}
	return winning
}

// Remoteness returns the number of moves left when the winner hurries and the loser stalls. A pass
// counts as one.
func (m *Minimax) Remoteness(b Board, mover Player) int {
	return m.movesLeft(position{b, m.rules, mover})
}

func (m *Minimax) movesLeft(p position) int {
	length, known := m.remoteness[p]
	if known {
		return length
	}
	moves, hurries := p.moves(), m.moverWins(p)
	if hurries {
		moves = m.winningMoves(p)
	}
	for i, move := range moves {
		after := 1 + m.movesLeft(p.after(move))
		if i == 0 || (after < length) == hurries {
			length = after
		}
	}
	m.remoteness[p] = length
	return length
}

// Value returns the game whose options are the values of the squares taken, with Alice as Left. It
// says who wins only if [Rules.HasValues].
func (m *Minimax) Value(store *cgt.Store, b Board) cgt.Game {
	value, known := m.values[boardInStore{b, store}]
	if known {
		return value
	}
	var options [2][]cgt.Game
	for _, p := range []Player{Alice, Bob} {
		for _, square := range b.Moves(m.rules, p) {
			if square != Pass {
				options[p] = append(options[p], m.Value(store, b.Take(square)))
			}
		}
	}
	value = store.FromOptions(options[Alice], options[Bob])
	m.values[boardInStore{b, store}] = value
	return value
}

// Place returns the board's place among three players, as [Places] defines it, whatever the rules.
func (m *Minimax) Place(b Board) int {
	place, known := m.places[b]
	if known {
		return place
	}
	place = 3
	for _, square := range b.Moves(Impartial, Alice) {
		// The mover comes first if the next player is third, second if he is first, and third otherwise.
		place = min(place, m.Place(b.Take(square))%3+1)
	}
	m.places[b] = place
	return place
}

// Bidding returns the board's bidding value, as [Bidding] defines it, whatever the rules.
func (m *Minimax) Bidding(b Board) cgt.Dyadic {
	value, known := m.bidding[b]
	if known {
		return value
	}
	greatest, least := cgt.Int(0), cgt.Int(1)
	for square, colour := range b.Colours() {
		switch option := m.Bidding(b.Take(square)); {
		case colour == A && option.Cmp(greatest) > 0:
			greatest = option
		case colour == B && option.Cmp(least) < 0:
			least = option
		}
	}
	value = greatest.Add(least).Half()
	m.bidding[b] = value
	return value
}
