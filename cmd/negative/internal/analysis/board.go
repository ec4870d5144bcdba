package analysis

import (
	"context"
	"slices"
	"strings"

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
	AliceMoves      []Step          `json:"alice_moves"`
	BobMoves        []Step          `json:"bob_moves"`
	Moves           []Move          `json:"moves"`
	AliceRemoteness *int            `json:"alice_remoteness"`
	BobRemoteness   *int            `json:"bob_remoteness"`
	AliceLine       []Step          `json:"alice_line"`
	BobLine         []Step          `json:"bob_line"`
	Place           *int            `json:"place,omitempty"`
	Bidding         *cgt.Dyadic     `json:"bidding,omitempty"`
	LightsOut       *LightsOut      `json:"lights_out"`
	Reduction       *laws.Reduction `json:"reduction,omitempty"`
	LeftOut         []Omission      `json:"left_out"`
}

// A Step is a square that is taken, or a pass, and the board that is left.
type Step struct {
	retro.Place
	Board retro.Board `json:"board"`
	Pass  string      `json:"pass,omitempty"` // "pass" or "button", for a move that takes no square and so has no place
}

func stepOf(b retro.Board, rules retro.Rules, move int) Step {
	if pass, _ := rules.Pass(); move == retro.Pass {
		return Step{Board: b, Pass: pass.Name}
	}
	return Step{Place: b.Places()[move], Board: b.Take(move)}
}

// A Move is a step that a player may take, with its result.
type Move struct {
	Player string `json:"player"`
	Step
	Outcome retro.Outcome `json:"outcome"`
	Wins    bool          `json:"wins"`
	Value   *string       `json:"value"`
	Grundy  *int          `json:"grundy"`
}

// LightsOut holds a shortest sequence of presses of each kind, or nil where there is none.
type LightsOut struct {
	Free  []retro.Place `json:"free"`
	White []retro.Place `json:"white"`
}

// Solve returns a board's outcome, and as much more as is within reach.
func (a *Analyser) Solve(ctx context.Context, b retro.Board) (*Board, error) {
	return withRetry(a, func() (*Board, error) {
		outcome, err := a.allow(outcomeSteps).Outcome(ctx, a.Rules, b)
		if err != nil {
			return nil, err
		}
		s := solving{a.inquire(ctx), ctx, &Board{Board: b, Rules: a.Rules, Outcome: outcome}, b.Places()}
		valued := a.Rules.HasValues() && s.value()
		s.answer.AliceMoves, s.answer.BobMoves = s.winningMoves(retro.Alice), s.winningMoves(retro.Bob)
		s.variations()
		if !a.Brief {
			s.moves(valued)
			s.answer.AliceLine, s.answer.AliceRemoteness = s.bestLine(retro.Alice)
			s.answer.BobLine, s.answer.BobRemoteness = s.bestLine(retro.Bob)
			s.lightsOut()
		}
		s.answer.LeftOut = s.leftOut
		return s.answer, s.err
	})
}

type solving struct {
	*inquiry
	ctx    context.Context
	answer *Board
	places []retro.Place
}

var players = []retro.Player{retro.Alice, retro.Bob}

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

func (s solving) winningMoves(p retro.Player) (steps []Step) {
	if !s.answer.Outcome.WinsFirst(p) {
		return []Step{}
	}
	s.try(p.String()+"'s winning moves", func() error {
		squares, err := s.allow(winningSteps).WinningMoves(s.ctx, s.Rules, s.answer.Board, p)
		if err != nil {
			return err
		}
		steps = make([]Step, len(squares))
		for i, square := range squares {
			steps[i] = stepOf(s.answer.Board, s.Rules, square)
		}
		return nil
	})
	return steps
}

func (s solving) moves(valued bool) {
	s.try("list of moves", func() error {
		if !valued && s.Rules.HasValues() {
			return search.ErrTooHard
		}
		if valued && s.answer.Outcome == retro.P { // the search that the value did without finds those of the moves
			if _, err := s.searchValue(); err != nil {
				return err
			}
		}
		all := []Move{}
		for _, p := range players {
			moves, err := s.allow(extraSteps).Moves(s.ctx, s.Rules, s.answer.Board, p)
			if err != nil {
				return err
			}
			for _, m := range moves {
				all = append(all, s.move(p, m))
			}
		}
		s.answer.Moves = all
		return nil
	})
	if s.Rules.HasValues() && !s.Rules.Impartial() && slices.ContainsFunc(s.answer.Moves, func(m Move) bool { return m.Value == nil }) {
		s.leftOut = append(s.leftOut, Omission{"longest values of moves", "effort"})
	}
}

func (s solving) move(p retro.Player, m search.Move) Move {
	move := Move{Player: p.String(), Step: stepOf(s.answer.Board, s.Rules, m.Square), Outcome: m.Outcome, Wins: m.Outcome.WinsSecond(p)}
	switch {
	case !s.Rules.HasValues():
	case s.Rules.Impartial():
		move.Grundy = s.grundy(m.Value)
	default:
		if text := s.view.Brief(m.Value, int(min(s.scaled(intricate), 1<<24))); !strings.HasSuffix(text, "…") {
			move.Value = &text
		}
	}
	return move
}

func (s solving) bestLine(p retro.Player) (line []Step, remoteness *int) {
	s.try("best play from "+p.String(), func() error {
		b, rules := s.answer.Board, s.Rules
		squares, err := s.allow(extraSteps).BestLine(s.ctx, s.Rules, b, p)
		if err != nil {
			return err
		}
		line, remoteness = make([]Step, len(squares)), new(len(squares))
		for i, square := range squares {
			line[i] = stepOf(b, rules, square)
			b, rules = line[i].Board, rules.After(square)
		}
		return nil
	})
	return line, remoteness
}

// variations adds the results, of those that no rules change, that were asked for.
func (s solving) variations() {
	if s.ThreePlayers {
		s.try("place", func() error {
			place, err := s.allow(outcomeSteps).Place(s.ctx, s.answer.Board)
			if err == nil {
				s.answer.Place = &place
			}
			return err
		})
	}
	if s.Bidding {
		s.try("bidding value", func() error {
			value, err := s.allow(outcomeSteps).Bidding(s.ctx, s.answer.Board)
			if err == nil {
				s.answer.Bidding = &value
			}
			return err
		})
	}
}

func (s solving) lightsOut() {
	b := s.answer.Board
	if b.Squares() > lightsout.MaxSquares {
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
		s.answer.LightsOut = &LightsOut{s.placesOf(solution.Free), s.placesOf(solution.White)}
		return err
	})
}

func (s solving) placesOf(squares []int) []retro.Place {
	if squares == nil {
		return nil
	}
	places := make([]retro.Place, len(squares))
	for i, square := range squares {
		places[i] = s.places[square]
	}
	return places
}
