package layers

import (
	"context"
	"slices"

	"negative/internal/solver"
	"negative/retro"
)

// twoPlayers is the backward induction of outcomes and remoteness. A bit of a plane says that the
// player to move wins that colouring.
//
// The height of a position is its squares plus the passes still to be made, so every move lowers it by
// one. The players take turns by height, and so one's planes follow directly from the other's.
type twoPlayers struct {
	phases     []phase // by the passes still to be made
	remoteness bool
}

// A phase has one side if either player's results give the other's, and otherwise a side for each.
type phase struct {
	retro.Rules
	sides int
}

func newTwoPlayers(rules retro.Rules, remoteness bool) *twoPlayers {
	g := &twoPlayers{remoteness: remoteness}
	for _, r := range slices.Backward(solver.Phases(rules)) {
		sides := 2
		if rules.Symmetric() || r.Impartial() {
			sides = 1
		}
		g.phases = append(g.phases, phase{r, sides})
	}
	return g
}

// A planeGame is what one plane solves. With a cut of 0 it is the game itself. Any other, which only
// remoteness needs, is cut short at that height, where a mover who is not stuck gets the opposite
// result to one who is.
type planeGame struct{ passes, side, cut int }

func (g *twoPlayers) mover(k int, of planeGame) retro.Player {
	return retro.Player((k + of.passes + of.side) % 2)
}

func (g *twoPlayers) takes(k int, of planeGame) retro.Colour {
	return g.phases[of.passes].Takes(g.mover(k, of))
}

func (g *twoPlayers) cuts(k, passes int) int {
	if g.remoteness {
		return k + passes + 1
	}
	return 1
}

// plane returns the place of a game among the planes of layer k.
func (g *twoPlayers) plane(k int, of planeGame) int {
	plane := of.side*g.cuts(k, of.passes) + of.cut
	for passes, earlier := range g.phases[:of.passes] {
		plane += earlier.sides * g.cuts(k, passes)
	}
	return plane
}

func (g *twoPlayers) planes(k int) int { return g.plane(k, planeGame{passes: len(g.phases)}) }

func (g *twoPlayers) weight() (bytes, time float64) {
	if g.remoteness {
		bytes = 1
	}
	return bytes + float64(g.phases[len(g.phases)-1].sides-1)/8, 1
}

func (g *twoPlayers) solve(ctx context.Context, p *parent) error {
	for passes, phase := range g.phases {
		for side := range phase.sides {
			for cut := range g.cuts(p.k, passes) {
				if err := g.solveGame(ctx, p, planeGame{passes, side, cut}); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// solveGame marks the colourings in which the mover can leave his opponent a lost position, by taking a
// square of his colour or by a pass. In just one colouring he has no such square. Unless he may pass
// there, he is stuck: he loses, or under misère rules wins.
func (g *twoPlayers) solveGame(ctx context.Context, p *parent, of planeGame) error {
	rules, colour, plane := g.phases[of.passes], g.takes(p.k, of), g.plane(p.k, of)
	ends, mayBeStuck := of.cut == p.k+of.passes, !rules.MayPass(false)

	start := p.blank()
	start.othersWin = ends && !rules.Misere()
	start.stuckWins = start.othersWin
	if mayBeStuck {
		start.stuck, start.stuckWins = uint64(retro.B-colour)*(1<<p.k-1), rules.Misere()
	}
	if ends {
		return p.workers.apply(ctx, p.table(plane), start, nil, nil)
	}
	if err := p.reply(ctx, plane, start, colour, g.plane(p.k-1, of)); err != nil || of.passes == 0 || !p.last {
		return err
	}

	passed := planeGame{of.passes - 1, of.side % g.phases[of.passes-1].sides, of.cut}
	wins := p.table(plane)
	p.workers[0].Reply(wins, false, p.table(g.plane(p.k, passed)))
	wins[0] &= wordMask(p.k)
	if mayBeStuck && !start.stuckWins {
		wins[start.stuck/64] &^= 1 << (start.stuck % 64)
	}
	return nil
}
