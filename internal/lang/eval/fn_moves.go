package eval

import (
	"math"
	"slices"

	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
)

func init() {
	for name, player := range map[string]retro.Player{"options": retro.Alice, "bob_options": retro.Bob} {
		defineForm(name, []typed.Type{typed.Board, typed.Rules}, func(m *Machine, n *typed.Node) func() []packed.Board {
			var kept buffer[packed.Board]
			return apply2(m, n, func(m *Machine, b packed.Board, rules retro.Rules) []packed.Board {
				return kept.keep(m, m.options(kept.list[:0], b, rules.Takes(player)))
			})
		}).sized(func(args []extent) extent { return args[0].Played(1).Times(args[0].Most / 2) }).vetted(hasNoPass)
	}
	for name, alternate := range typed.Walks {
		defineForm(name, []typed.Type{typed.Board, typed.Rules}, func(m *Machine, n *typed.Node) func() []packed.Board {
			w := walk{alternate: alternate}
			return apply2(m, n, w.from)
		}).sized(func(args []extent) extent { return args[0].Played(0).Times(math.Pow(reachGrowth, args[0].Most)) }).vetted(hasNoPass)
	}
}

// hasNoPass refuses rules under which a board alone does not say what position a move leaves.
func hasNoPass(n *typed.Node) *typed.Error {
	rules := n.Rules()
	pass, ok := rules.Pass()
	if !ok {
		return nil
	}
	plain := retro.Partisan
	if rules.Impartial() {
		plain = retro.Impartial
	}
	return n.Errorf("%s cannot follow play under %s rules, since a board does not show whether the %s is still to come; "+
		`the squares that can be taken are options(b, "%s"), and the %[3]s leaves b with outcome(b, "%[5]s")`,
		n.Function.Name, rules, pass.Name, plain, pass.To)
}

// reachGrowth is roughly the factor by which one more square multiplies the positions within reach.
const reachGrowth = 1.85

// options appends the boards left by taking each square of a colour. Large boards cost more steps.
func (m *Machine) options(to []packed.Board, b packed.Board, colour retro.Colour) []packed.Board {
	height, width := b.Size()
	cells := height * width
	if b.Wraps() {
		cells *= 1 + height/8 // for finding the least cut of each
	}
	if !m.spend(b.Squares() * (1 + cells/16)) {
		return to
	}
	return b.Options(to, colour)
}

// A walk finds the positions that play can reach, nearest first.
type walk struct {
	alternate bool // the players take turns, and only the positions that Alice faces are listed

	stops  []stop
	seen   [2]map[packed.Key]struct{} // by the player to move
	listed []packed.Board
	next   []packed.Board

	bytes, held int64 // of this walk, and of the largest
}

// stopBytes is about what a walk holds for each stop, with the slack of its lists and maps.
const stopBytes = 200

// A stop is a position on a walk.
type stop struct {
	board packed.Board
	from  int32        // the stop before, or -1
	moved retro.Player // who moved to it
}

// toMove returns who moves at a stop of a walk that alternates. On any other it is always Alice.
func (w *walk) toMove(s stop) retro.Player {
	if w.alternate {
		return s.moved.Opponent()
	}
	return retro.Alice
}

func (w *walk) restart() {
	w.stops, w.listed, w.bytes = w.stops[:0], w.listed[:0], 0
	for p := range w.seen {
		w.seen[p] = map[packed.Key]struct{}{}
	}
}

func (w *walk) from(m *Machine, start packed.Board, rules retro.Rules) []packed.Board {
	w.restart()
	w.reach(stop{start, -1, retro.Bob})
	w.reach(stop{start, -1, retro.Alice})
	for i := 0; i < len(w.stops) && m.undecided == nil && m.hold(&w.held, w.bytes); i++ {
		for _, player := range [...]retro.Player{retro.Alice, retro.Bob} {
			if w.alternate && player != w.toMove(w.stops[i]) {
				continue
			}
			w.next = m.options(w.next[:0], w.stops[i].board, rules.Takes(player))
			for _, b := range w.next {
				w.reach(stop{b, int32(i), player})
			}
		}
	}
	return w.listed
}

func (w *walk) reach(s stop) {
	seen := w.seen[w.toMove(s)]
	before := len(seen)
	seen[s.board.Key()] = struct{}{}
	if len(seen) == before {
		return
	}
	w.bytes += stopBytes + s.board.LooseBytes()
	w.stops = append(w.stops, s)
	if w.toMove(s) == retro.Alice {
		w.listed = append(w.listed, s.board)
	}
}

// Route visits the moves of a shortest way to a position that reachable lists, or turns, if the
// players alternate. It visits none if that is undecided.
func (m *Machine) Route(start, to packed.Board, rules retro.Rules, alternate bool, visit func(retro.Player, packed.Board)) {
	w := walk{alternate: alternate}
	w.from(m, start, rules)
	if m.takeUndecided() != nil {
		return
	}
	w.follow(slices.IndexFunc(w.stops, func(s stop) bool { return w.toMove(s) == retro.Alice && s.board.Equal(to) }), visit)
}

// follow visits the moves that led to a stop, which may be -1.
func (w *walk) follow(at int, visit func(retro.Player, packed.Board)) {
	if at >= 0 && w.stops[at].from >= 0 {
		w.follow(int(w.stops[at].from), visit)
		visit(w.stops[at].moved, w.stops[at].board)
	}
}
