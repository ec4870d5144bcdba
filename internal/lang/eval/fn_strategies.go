package eval

import (
	"cmp"
	"errors"
	"slices"

	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
)

var errPick = errors.New("a strategy picks a board that is not one of options(#)")

// starters says who starts, in each function that plays a strategy of Alice's.
var starters = map[string]retro.Player{"wins_first_by": retro.Alice, "wins_second_by": retro.Bob}

func init() {
	for name := range starters {
		for _, picks := range []typed.Type{typed.ListOf + typed.Board, typed.Board} {
			defineForm(name, []typed.Type{typed.Board, picks, typed.Rules}, func(m *Machine, n *typed.Node) func() bool {
				s := newStrategy(m, n)
				return func() bool { return s.defeat() < 0 }
			}).vetted(hasNoPass).Plays = true
		}
	}
}

// A strategy walks through every game in which Alice makes any move that it picks, and Bob any at all.
type strategy struct {
	walk
	m        *Machine
	rules    retro.Rules
	starter  retro.Player
	start    func() packed.Board
	position *packed.Board // the value of #
	picks    func() []packed.Board
}

func newStrategy(m *Machine, n *typed.Node) *strategy {
	s := &strategy{
		walk: walk{alternate: true}, m: m, rules: n.Rules(),
		starter: starters[n.Function.Name], start: code[packed.Board](m, n.Args[0]), position: Cell[packed.Board](m, n.Variable),
	}
	if n.Args[1].Type.IsList() {
		s.picks = code[[]packed.Board](m, n.Args[1])
	} else {
		s.picks = listOf[packed.Board](m, n.Args[1:2])
	}
	return s
}

// defeat returns a stop at which Alice has lost, or -1. A position at which the strategy is
// undecided matters only if there is none.
func (s *strategy) defeat() int {
	m, start := s.m, s.start()
	if m.undecided != nil {
		return -1
	}
	s.restart()
	s.reach(stop{start, -1, s.starter.Opponent()})
	var undecided error
	for pending := []int{0}; len(pending) > 0 && m.spend(1) && m.hold(&s.held, s.bytes); {
		at := pending[len(pending)-1] // depth first, which meets the end of a game soonest
		pending = pending[:len(pending)-1]
		moves, lost := s.moves(s.stops[at])
		if m.undecided != nil {
			undecided = cmp.Or(undecided, m.takeUndecided())
			continue
		} else if lost {
			return at
		}
		for _, b := range moves {
			before := len(s.stops)
			s.reach(stop{b, int32(at), s.toMove(s.stops[at])})
			if len(s.stops) > before {
				pending = append(pending, before)
			}
		}
	}
	m.undecided = cmp.Or(undecided, m.undecided)
	return -1
}

// moves returns where play may go from a stop, and whether Alice has lost there.
func (s *strategy) moves(at stop) (_ []packed.Board, lost bool) {
	mover := s.toMove(at)
	if s.next = s.m.options(s.next[:0], at.board, s.rules.Takes(mover)); len(s.next) == 0 {
		return nil, (mover == retro.Alice) != s.rules.Misere()
	} else if mover == retro.Bob {
		return s.next, false
	}
	*s.position = at.board
	picks := s.picks()
	for i := 0; i < len(picks) && s.m.undecided == nil; i++ {
		if !slices.ContainsFunc(s.next, picks[i].Equal) {
			s.m.undecided = errPick
		}
	}
	return picks, len(picks) == 0
}

// Defeat visits the moves of a game that a call's strategy loses, and reports whether there is one.
func (m *Machine) Defeat(call *typed.Node, visit func(retro.Player, packed.Board)) bool {
	s := newStrategy(m, call)
	defer func() { m.room += s.held }() // the walk is not kept
	m.fuel = typed.MaxSteps
	at := s.defeat()
	s.follow(at, visit)
	return m.takeUndecided() == nil && at >= 0
}
