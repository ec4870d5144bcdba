package lang

import (
	"errors"

	"negative/reports/conjecture/internal/answer"
	"negative/reports/conjecture/internal/packed"
	"negative/retro"
	"negative/retro/cgt"
)

var errUnsolvable = errors.New("no presses solve the board (add solvable(x) to the hypothesis)")

func init() {
	define2("outcome", (*Machine).outcome).asking(answer.Outcomes)
	define2("wins_first", func(m *Machine, b packed.Board, rules retro.Rules) bool {
		return m.winsFirst(b, rules, retro.Alice)
	}).asking(answer.Outcomes)
	define2("wins_second", func(m *Machine, b packed.Board, rules retro.Rules) bool {
		return !m.winsFirst(b, rules, retro.Bob)
	}).asking(answer.Outcomes)

	define2("value", func(m *Machine, b packed.Board, rules retro.Rules) cgt.Game {
		if rules.Impartial() {
			return m.store.Nimber(int(m.grundy(b, rules)))
		}
		g, err := m.answers.Value(b)
		m.report(err)
		return g
	}).asking(answer.Values).vetted(normalPlay)
	define2("grundy", (*Machine).grundy).asking(answer.Grundy).vetted(normalPlay)

	define1("presses", func(m *Machine, b packed.Board) int64 { return m.solved(m.presses(b).Free) }).asking(answer.Presses)
	define1("white_presses", func(m *Machine, b packed.Board) int64 { return m.solved(m.presses(b).White) }).asking(answer.Presses)
	define1("solvable", func(m *Machine, b packed.Board) bool { return m.presses(b).Free >= 0 }).asking(answer.Presses)
}

func (m *Machine) winsFirst(b packed.Board, rules retro.Rules, mover retro.Player) bool {
	wins, err := m.answers.WinsFirst(b, rules, mover)
	if err != nil {
		m.report(err)
	}
	return wins
}

func (m *Machine) outcome(b packed.Board, rules retro.Rules) retro.Outcome {
	alice := m.winsFirst(b, rules, retro.Alice)
	return retro.OutcomeOf(alice, m.doubt == nil && m.winsFirst(b, rules, retro.Bob))
}

func (m *Machine) grundy(b packed.Board, _ retro.Rules) int64 {
	g, err := m.answers.Grundy(b)
	m.report(err)
	return int64(g)
}

func (m *Machine) presses(b packed.Board) answer.Fewest {
	fewest, err := m.answers.Presses(b)
	m.report(err)
	return fewest
}

func (m *Machine) solved(presses int) int64 {
	if presses < 0 && m.doubt == nil {
		return undefined[int64](m, errUnsolvable)
	}
	return int64(presses)
}

// rules returns the rules of a call that takes some.
func (n *Node) rules() retro.Rules { return n.args[len(n.args)-1].constant.(retro.Rules) }

func normalPlay(n *Node) *Error {
	if n.rules().Misere() {
		return n.errorf("under %s rules a board has no value and no Grundy value, since misère outcomes do not add; use outcome(b)", n.rules())
	}
	return nil
}
