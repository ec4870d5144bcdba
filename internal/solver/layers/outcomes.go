package layers

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"negative/internal/solver/kernel"
	"negative/retro"
)

// This file reads the planes of [twoPlayers].

// Outcomes returns the outcome of every colouring of a shape.
func (l *Layer) Outcomes(shape retro.Shape) (*retro.OutcomeTable, error) { return l.outcomes(shape, 0) }

// AfterPass returns the outcomes of a shape under the rules that a [retro.Pass] leads to.
func (l *Layer) AfterPass(shape retro.Shape) (*retro.OutcomeTable, error) {
	return l.outcomes(shape, 1)
}

func (l *Layer) outcomes(shape retro.Shape, passed int) (*retro.OutcomeTable, error) {
	g, at, err := locateFor[*twoPlayers](l, shape)
	if err != nil {
		return nil, err
	}
	of := planeGame{passes: len(g.phases) - 1 - passed}
	if of.passes < 0 {
		return nil, errors.New("the job's rules have no pass")
	}
	t := &retro.OutcomeTable{Rules: g.phases[of.passes].Rules, Squares: l.squares, AliceWinsFirst: retro.NewBits(l.squares)}
	if err = l.wins(t.AliceWinsFirst, g, at, retro.Alice, of); err == nil && !t.Rules.Symmetric() {
		t.BobWinsFirst = retro.NewBits(l.squares)
		err = l.wins(t.BobWinsFirst, g, at, retro.Bob, of)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

// wins marks the colourings that a player wins, moving first, in a game of either side.
func (l *Layer) wins(wins retro.Bits, g *twoPlayers, at *location, player retro.Player, of planeGame) error {
	k, m := l.squares, at.reorder(l.squares)
	if g.mover(k, of) != player {
		of.side = g.phases[of.passes].sides - 1
	}
	if g.takes(k, of) != g.phases[of.passes].Takes(player) {
		m.Flip = 1<<k - 1 // each wins what the other wins with the colours swapped
	}
	return l.apply(wins, at.number, g.plane(k, of), m)
}

// Remoteness returns, for every colouring of a shape, the number of moves left with Alice to move,
// when the winner hurries and the loser stalls. The job must have asked for it.
func (l *Layer) Remoteness(shape retro.Shape) ([]uint8, error) {
	g, at, err := locateFor[*twoPlayers](l, shape)
	if err != nil {
		return nil, err
	} else if !g.remoteness {
		return nil, errors.New("the job did not ask for remoteness")
	}
	// One player wins a game that ends at height f. He wins the game cut there just if he can force his
	// win at a height of at least f, so the highest such cut is where best play ends.
	passes := len(g.phases) - 1
	moves := make([]uint8, 1<<l.squares)
	wins, open := retro.NewBits(l.squares), retro.NewBits(l.squares)
	initialTable{needed: true, squares: l.squares, stuckWins: true, othersWin: true}.write(open, 0)
	for length := range l.squares + passes + 1 {
		clear(wins)
		if err := l.wins(wins, g, at, retro.Alice, planeGame{passes: passes, cut: l.squares + passes - length}); err != nil {
			return nil, err
		}
		aliceIsStuck := length%2 == 0
		for i, won := range wins {
			if aliceIsStuck != g.phases[passes].Misere() {
				won = ^won
			}
			for ends := won & open[i]; ends != 0; ends &= ends - 1 {
				moves[64*i+bits.TrailingZeros64(ends)] = uint8(length)
			}
			open[i] &^= won
		}
	}
	return moves, nil
}

// Takes returns the colourings in which taking a square wins for its owner. Under impartial rules
// it answers for a square of either colour, so the caller must leave out those that are A.
func (l *Layer) Takes(shape retro.Shape, square int) (retro.Bits, error) {
	g, at, err := locateFor[*twoPlayers](l, shape)
	if err != nil {
		return nil, err
	}
	if square < 0 || square >= l.squares {
		return nil, fmt.Errorf("%v has no square %d", shape, square)
	}
	r, k, of := l.run, l.squares, planeGame{passes: len(g.phases) - 1}
	var inner kernel.Move
	r.take(&inner, r.layers[k].key(at.number), slices.Index(at.bits[:k], uint8(k-1-square)), g.takes(k, of))
	child := int(r.childrenOf(k, at.number)[inner.Taken])
	m := kernel.Move{Bits: k - 1, Taken: k - 1 - square}
	for j, to := range inner.To[:k-1] {
		m.To[j] = at.bits[to]
	}
	for j, to := range at.bits[:k] {
		m.Flip |= inner.Flip >> j & 1 << to
	}
	wins := retro.NewBits(k)
	if err := l.apply(wins, child, g.plane(k-1, of), m); err != nil {
		return nil, err
	}
	// The square may have the other colour. Then it is the other player's, who has a side of his own or
	// the same game with the colours swapped; or, if both take the same colour, what is left is the same.
	if phase := g.phases[of.passes]; phase.sides == 1 && !phase.Impartial() {
		m.Flip ^= 1<<k - 1
	} else {
		m.Flip, of.side = m.Flip^1<<m.Taken, phase.sides-1
	}
	if err := l.apply(wins, child, g.plane(k-1, of), m); err != nil {
		return nil, err
	}
	return wins, nil
}
