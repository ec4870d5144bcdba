package retro

// Minimax finds who wins a board straight from the rules, remembering every position that it meets. It is
// the oracle that the fast solvers are tested against, and is practical to about 16 squares. It is
// not safe for concurrent use.
type Minimax struct {
	rules Rules
	wins  map[position]bool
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
	return &Minimax{rules: rules, wins: map[position]bool{}}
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
func (m *Minimax) WinningMoves(b Board, mover Player) (winning []int) {
	p := position{b, m.rules, mover}
	for _, move := range p.moves() {
		if !m.moverWins(p.after(move)) {
			winning = append(winning, move)
		}
	}
	return winning
}
