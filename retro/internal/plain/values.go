// Package plain values boards straight from the rules, for tests to hold the solvers to.
package plain

import (
	"negative/retro"
	"negative/retro/cgt"
)

// Values returns a function from a board to its value. It works on whole boards, with no sums and no
// symmetry, and remembers every one.
func Values(rules retro.Rules, store *cgt.Store) (value func(retro.Board) cgt.Game) {
	known := map[retro.Board]cgt.Game{}
	value = func(b retro.Board) cgt.Game {
		g, found := known[b]
		if !found {
			var options [2][]cgt.Game
			for _, player := range []retro.Player{retro.Alice, retro.Bob} {
				for _, square := range b.Moves(rules, player) {
					options[player] = append(options[player], value(b.Take(square)))
				}
			}
			g = store.FromOptions(options[retro.Alice], options[retro.Bob])
			known[b] = g
		}
		return g
	}
	return value
}
