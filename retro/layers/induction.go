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
	here, below *buffer
	first, end  int  // the children to use
	fresh, last bool // whether no other children come before them, and after
}

// solve marks the colourings of a shape in which the mover can take a square of his colour, and so
// leave his opponent a lost position.
func (s *step) solve(ctx context.Context, ws workers, number int) error {
	shape := s.layers[s.k].key(number)
	moves, children := ws[0].moves[:], ws[0].children[:0]
	mirrors, needless := s.mirrors(ws[0].mirrors[:0], shape, s.k)
	for square, child := range s.childrenOf(s.k, number) {
		if child := int(child); needless>>square&1 == 0 && s.first <= child && child < s.end {
			s.take(&moves[len(children)], shape, square, s.takes(s.k))
			children = append(children, child)
		}
	}
	if !s.last {
		mirrors = nil
	}
	for plane := range planes(s.remoteness, s.k) {
		if plane == s.k {
			children = nil // this plane's game ends here
		}
		for i, child := range children {
			moves[i].From = s.below.table(child, plane)
		}
		if err := ws.apply(ctx, s.here.table(number, plane), s.start(plane), moves[:len(children)], mirrors); err != nil {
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
