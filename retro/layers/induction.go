package layers

import (
	"context"

	"negative/retro"
)

// This file is the backward induction. A bit of a table says that the player to move wins that
// colouring. The players take turns by layer, so that one's tables follow directly from the other's.

// takes returns the colour that the mover of layer k removes.
func (p *Plan) takes(k int) retro.Colour { return p.rules.Takes(retro.Player(k % 2)) }

// A step solves shapes of layer k, as far as some children in the layer below decide them.
type step struct {
	*Plan
	k           int
	here, below *shelf
	first, end  int  // the children to use
	fresh       bool // whether the tables have yet to be started
}

// solve marks the colourings of a shape in which the mover can take a square of his colour, and so
// leave his opponent a lost position.
func (s *step) solve(ctx context.Context, crew crew, shape int) error {
	moves, children := crew.room()
	for square := range s.k {
		move := &moves[len(children)]
		if child := s.take(move, s.layers[s.k].key(shape), square, s.takes(s.k)); s.first <= child && child < s.end {
			children = append(children, child)
		}
	}
	for plane := range planes(s.remoteness, s.k) {
		if plane == s.k {
			children = nil // this plane's game ends here
		}
		for i, child := range children {
			moves[i].From = s.below.table(child, plane)
		}
		if err := crew.apply(ctx, s.here.table(shape, plane), s.start(plane), moves[:len(children)]); err != nil {
			return err
		}
	}
	return nil
}

// start returns what a table holds before any move is tried. In just one colouring the mover is
// stuck, with no square of his colour: he loses that, or under misère rules wins it.
//
// Plane 0 is the game itself. Plane f, which only remoteness needs, is the game cut short at layer
// f, where a mover who is not stuck gets the opposite result to one who is.
func (s *step) start(plane int) start {
	stuck := uint64(0) // all A
	if s.takes(s.k) == retro.A {
		stuck = 1<<s.k - 1
	}
	misere := s.rules.Misere()
	return start{needed: s.fresh, squares: s.k, stuck: stuck, stuckWins: misere, othersWin: plane == s.k && !misere}
}

// A start is a table in which every colouring but one has the same result.
type start struct {
	needed               bool
	squares              int
	stuck                uint64
	stuckWins, othersWin bool
}

// write fills the words of a table from the given one on.
func (s start) write(words []uint64, first int) {
	if !s.needed {
		return
	}
	clear(words)
	if s.othersWin {
		for i := range words {
			words[i] = 1<<(1<<min(s.squares, 6)) - 1
		}
	}
	if at := int(s.stuck/64) - first; s.stuckWins != s.othersWin && 0 <= at && at < len(words) {
		words[at] ^= 1 << (s.stuck % 64)
	}
}
