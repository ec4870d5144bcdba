package eval

import (
	"negative/retro/cgt"
)

func init() {
	for name, side := range map[string]int{"left_options": 0, "right_options": 1} {
		define1(name, func(m *Machine, g cgt.Game) []cgt.Game {
			left, right := m.store.Options(g)
			m.spend(len(left) + len(right))
			return [...][]cgt.Game{left, right}[side]
		}).mixing().giving(extent{Length: typicalOptions})
	}
	defineProperty("is_switch", isSwitch)
	defineProperty("is_all_small", (*cgt.Store).IsAllSmall)
	define1("denominator", func(m *Machine, g cgt.Game) int64 {
		if x, number := m.store.AsNumber(g); number {
			return x.Denominator()
		}
		return undefined[int64](m, errNotNumber)
	}).mixing()
}

// typicalOptions is about how many options a player has in a board's canonical form.
const typicalOptions = 3

// isSwitch reports whether g is {a|b} for numbers a > b, which are then its stops.
func isSwitch(s *cgt.Store, g cgt.Game) bool {
	a, b := s.Stops(g)
	return a != b && g == s.FromOptions([]cgt.Game{s.Number(a)}, []cgt.Game{s.Number(b)})
}
