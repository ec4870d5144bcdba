package eval

import (
	"errors"

	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
)

var errUnsolvable = errors.New("no presses solve the board (add solvable(x) to the hypothesis)")

func init() {
	defineResult("outcome", retro.Outcomes, (*reader).Outcome)
	defineResult("wins_first", retro.Outcomes, func(r *reader, b packed.Board, rules retro.Rules) (bool, error) {
		return r.WinsFirst(b, rules, retro.Alice)
	})
	defineResult("wins_second", retro.Outcomes, func(r *reader, b packed.Board, rules retro.Rules) (bool, error) {
		bob, err := r.WinsFirst(b, rules, retro.Bob)
		return !bob, err
	})
	defineResult("remoteness", retro.Remoteness, (*reader).movesLeft).
		sized(func(args []extent) extent { return typed.Between(0, args[0].Most+1) }) // with a pass
	defineResult("value", retro.Values, (*reader).Value).vetted(hasValues)
	defineResult("grundy", retro.Grundy, (*reader).nimValue).vetted(hasValues)

	defineRuleless("place", retro.Places, (*reader).place).giving(typed.Between(1, 3))
	defineRuleless("bidding", retro.Bidding, (*reader).bidding).givingNumber()

	definePuzzle("presses", func(m *Machine, f fewest) int64 { return m.solved(f.Free) })
	definePuzzle("white_presses", func(m *Machine, f fewest) int64 { return m.solved(f.White) })
	definePuzzle("solvable", func(_ *Machine, f fewest) bool { return f.Free >= 0 })
}

// defineResult adds a function of a board and rules, whose results are in a kind of table.
func defineResult[T, R any](name string, kind retro.Kind[T], ask func(*reader, packed.Board, retro.Rules) (R, error)) function {
	return define2(name, func(m *Machine, b packed.Board, rules retro.Rules) R {
		result, err := ask(&m.reader, b, rules)
		m.report(err)
		return result
	}).asking(string(kind))
}

// defineRuleless is [defineResult] for a kind that no rules change.
func defineRuleless[T, R any](name string, kind retro.Kind[T], ask func(*reader, packed.Board) (R, error)) function {
	return define1(name, func(m *Machine, b packed.Board) R {
		result, err := ask(&m.reader, b)
		m.report(err)
		return result
	}).asking(string(kind))
}

func definePuzzle[R any](name string, of func(*Machine, fewest) R) {
	define1(name, func(m *Machine, b packed.Board) R {
		presses, err := m.fewestPresses(b)
		m.report(err)
		return of(m, presses)
	}).asking(string(retro.Presses))
}

func (m *Machine) solved(presses int) int64 {
	if presses < 0 && m.undecided == nil {
		return undefined[int64](m, errUnsolvable)
	}
	return int64(presses)
}

func hasValues(n *typed.Node) *typed.Error {
	if !n.Rules().HasValues() {
		return n.Errorf("under %s rules a board has no value and no Grundy value, since their outcomes do not add; use outcome(b)", n.Rules())
	}
	return nil
}
