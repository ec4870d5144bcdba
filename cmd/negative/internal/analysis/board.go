package analysis

import (
	"context"
	"slices"
	"strings"

	"negative/internal/lists"
	"negative/internal/solver/lightsout"
	"negative/internal/solver/search"
	"negative/reports/laws"
	"negative/retro"
	"negative/retro/cgt"
)

// A Board is all that is said of one board. What does not apply, or is in LeftOut, is nil.
type Board struct {
	Board   retro.Board   `json:"board"`
	Rules   retro.Rules   `json:"rules"`
	Outcome retro.Outcome `json:"outcome"`
	Value
	Bounds          *Bounds         `json:"bounds,omitempty"`
	Grundy          *int            `json:"grundy"`
	AliceMoves      []Move          `json:"alice_moves"`
	BobMoves        []Move          `json:"bob_moves"`
	Moves           []Option        `json:"moves"`
	AliceRemoteness *int            `json:"alice_remoteness"`
	BobRemoteness   *int            `json:"bob_remoteness"`
	AliceLine       []Move          `json:"alice_line"`
	BobLine         []Move          `json:"bob_line"`
	Place           *int            `json:"place,omitempty"`
	Bidding         *cgt.Dyadic     `json:"bidding,omitempty"`
	LightsOut       *LightsOut      `json:"lights_out"`
	Reduction       *laws.Reduction `json:"reduction,omitempty"`
	Struck          []Strike        `json:"struck,omitempty"`
	LeftOut         []Omission      `json:"left_out"`
}

// A Move is a square that is taken, or a pass, and the board that is left.
type Move struct {
	retro.Place
	Board retro.Board `json:"board"`
	Pass  string      `json:"pass,omitempty"` // "pass" or "button", for a move that takes no square and so has no place
}

func moveOf(b retro.Board, rules retro.Rules, move int) Move {
	if pass, _ := rules.Pass(); move == retro.Pass {
		return Move{Board: b, Pass: pass.Name}
	}
	return Move{Place: b.Places()[move], Board: b.Take(move)}
}

// An Option is a move that a player may make, with its result.
type Option struct {
	Player string `json:"player"`
	Move
	Outcome retro.Outcome `json:"outcome"`
	Wins    bool          `json:"wins"`
	Value   *string       `json:"value"`
	Grundy  *int          `json:"grundy"`
}

// A Strike is an involution: the pairs of squares that it exchanges, and the board of the same value without them.
type Strike struct {
	Pairs [][2]retro.Place `json:"pairs"`
	Board retro.Board      `json:"board"`
}

// LightsOut holds a shortest sequence of presses of each kind, or nil where there is none.
type LightsOut struct {
	Free  []retro.Place `json:"free"`
	White []retro.Place `json:"white"`
}

// Solve returns a board's outcome, and as much more as is within reach.
func (a *Analyser) Solve(ctx context.Context, b retro.Board) (*Board, error) {
	return withRetry(a, func() (*Board, error) {
		steps := outcomeSteps
		if a.OutcomeOnly {
			steps = onlyOutcomeSteps
		}
		outcome, err := a.allow(steps).Outcome(ctx, a.Rules, b)
		if err != nil {
			return nil, err
		}
		s := solving{inquiry: a.inquire(ctx), answer: &Board{Board: b, Rules: a.Rules, Outcome: outcome}}
		return s.details()
	})
}

// Explain is [Analyser.SolveOrBound], with the squares that involutions strike out and, for a strip, its
// reduction by proved rules.
func (a *Analyser) Explain(ctx context.Context, b retro.Board) (*Board, error) {
	solved, err := a.SolveOrBound(ctx, b)
	if err != nil {
		return nil, err
	}
	strikes, _ := search.Strikes(a.Rules, b)
	left := b
	for _, pairs := range strikes {
		for _, pair := range pairs {
			left = left.Take(slices.Index(left.Places(), pair[0]))
			left = left.Take(slices.Index(left.Places(), pair[1]))
		}
		solved.Struck = append(solved.Struck, Strike{Pairs: pairs, Board: left})
	}
	if b.Shape().Family() != retro.Strip {
		return solved, nil
	}
	if a.reducer == nil {
		if a.reducer, err = laws.NewReducer(ctx, a.Rules); err != nil {
			return nil, err
		}
	}
	reduction, err := a.reducer.Reduce(b.Canonical())
	solved.Reduction = &reduction
	return solved, err
}

// A solving is the inquiry into one board.
type solving struct {
	*inquiry
	answer *Board
}

var players = []retro.Player{retro.Alice, retro.Bob}

// details adds all else that is asked for to an answer that has its outcome.
func (s solving) details() (*Board, error) {
	b := s.answer
	if s.OutcomeOnly {
		b.LeftOut = s.leftOut
		return b, nil
	}
	valued := s.Rules.HasValues() && s.value()
	b.AliceMoves, b.BobMoves = s.winningMoves(retro.Alice), s.winningMoves(retro.Bob)
	if s.ThreePlayers {
		b.Place = searchFor(s, "place", s.solver.Place)
	}
	if s.Bidding {
		b.Bidding = searchFor(s, "bidding value", s.solver.Bidding)
	}
	if !s.Brief {
		s.moves(valued)
		b.AliceLine, b.AliceRemoteness = s.bestLine(retro.Alice)
		b.BobLine, b.BobRemoteness = s.bestLine(retro.Bob)
		s.lightsOut()
	}
	b.LeftOut = s.leftOut
	return b, s.err
}

func (s solving) value() bool {
	return s.try("value", func() (err error) {
		var game cgt.Game // which is 0, the value of every board that the second player wins
		if s.answer.Outcome != retro.P {
			if game, err = s.searchValue(); err != nil {
				return err
			}
		}
		if s.Rules.Impartial() {
			s.answer.Grundy = s.grundy(game)
		} else {
			s.answer.Value = s.describe(game)
		}
		return nil
	})
}

func (s solving) searchValue() (cgt.Game, error) {
	return s.allow(valueSteps).Value(s.ctx, s.Rules, s.answer.Board)
}

func (s solving) grundy(nimber cgt.Game) *int {
	n, _ := s.view.AsNimber(nimber)
	return &n
}

func (s solving) winningMoves(p retro.Player) (winning []Move) {
	if !s.answer.Outcome.WinsFirst(p) {
		return []Move{}
	}
	s.try(p.String()+"'s winning moves", func() error {
		squares, err := s.allow(winningSteps).WinningMoves(s.ctx, s.Rules, s.answer.Board, p)
		if err == nil {
			winning = lists.Map(squares, func(square int) Move { return moveOf(s.answer.Board, s.Rules, square) })
		}
		return err
	})
	return winning
}

func (s solving) moves(valued bool) {
	s.try("list of moves", func() error {
		if !valued && s.Rules.HasValues() {
			return search.ErrTooHard
		}
		if valued && s.answer.Outcome == retro.P { // the value 0 took no search, but the options' values need one
			if _, err := s.searchValue(); err != nil {
				return err
			}
		}
		all := []Option{}
		for _, p := range players {
			moves, err := s.allow(extraSteps).Moves(s.ctx, s.Rules, s.answer.Board, p)
			if err != nil {
				return err
			}
			for _, m := range moves {
				all = append(all, s.option(p, m))
			}
		}
		s.answer.Moves = all
		return nil
	})
	lacksValue := func(o Option) bool { return o.Value == nil }
	if s.Rules.HasValues() && !s.Rules.Impartial() && slices.ContainsFunc(s.answer.Moves, lacksValue) {
		s.leftOut = append(s.leftOut, Omission{What: "longest values of moves", Reason: "effort"})
	}
}

func (s solving) option(p retro.Player, m search.Move) Option {
	o := Option{Player: p.String(), Move: moveOf(s.answer.Board, s.Rules, m.Square), Outcome: m.Outcome, Wins: m.Outcome.WinsSecond(p)}
	switch {
	case !s.Rules.HasValues():
	case s.Rules.Impartial():
		o.Grundy = s.grundy(m.Value)
	default:
		if text := s.view.Brief(m.Value, int(min(s.scaled(intricate), 1<<24))); !strings.HasSuffix(text, "…") {
			o.Value = &text
		}
	}
	return o
}

func (s solving) bestLine(p retro.Player) (line []Move, remoteness *int) {
	s.try("best play from "+p.String(), func() error {
		b, rules := s.answer.Board, s.Rules
		squares, err := s.allow(extraSteps).BestLine(s.ctx, s.Rules, b, p)
		if err != nil {
			return err
		}
		line, remoteness = make([]Move, len(squares)), new(len(squares))
		for i, square := range squares {
			line[i] = moveOf(b, rules, square)
			b, rules = line[i].Board, rules.After(square)
		}
		return nil
	})
	return line, remoteness
}

// searchFor returns what a method of the solver finds for the board, or nil if that is out of reach.
func searchFor[T any](s solving, what string, find func(context.Context, retro.Board) (T, error)) (result *T) {
	s.try(what, func() error {
		s.allow(outcomeSteps)
		found, err := find(s.ctx, s.answer.Board)
		if err == nil {
			result = &found
		}
		return err
	})
	return result
}

func (s solving) lightsOut() {
	b := s.answer.Board
	if b.Squares() > lightsout.MaxSquares || s.givenUp != nil {
		return
	}
	s.try("Lights Out", func() (err error) {
		var table *retro.PressTable
		if s.tables != nil && b.Shape() == b.Shape().Canonical() {
			if table, err = retro.Presses.Get(s.tables, retro.Partisan, b.Shape()); err != nil {
				return err
			}
		}
		solution, err := lightsout.Solve(s.ctx, b, table)
		s.answer.LightsOut = &LightsOut{Free: placesOf(b, solution.Free), White: placesOf(b, solution.White)}
		return err
	})
}

func placesOf(b retro.Board, squares []int) []retro.Place {
	if squares == nil {
		return nil
	}
	all := b.Places()
	return lists.Map(squares, func(square int) retro.Place { return all[square] })
}
