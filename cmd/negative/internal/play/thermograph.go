package play

import (
	"cmp"
	"slices"

	"negative/retro"
	"negative/retro/cgt"
)

// Walls are sampled at the temperatures 0, 1/4, 1/2, …, up to 2, which few strips pass. They are
// numbers with a fixed point.
const (
	samples, stepBits = 9, 2
	one               = 1 << 12
	step              = one >> stepBits
)

// A thermograph holds a game's walls by player, each from its own player's side: Alice's is the left
// wall, and Bob's is the negative of the right.
type thermograph [2][samples]int32

func sample(exact cgt.Thermograph) (g thermograph) {
	for t := range samples {
		left, right := exact.At(cgt.NewDyadic(int64(t), stepBits))
		g[retro.Alice][t] = int32(one * left.Float64())
		g[retro.Bob][t] = int32(-one * right.Float64())
	}
	return g
}

// Scaffolds hold what each player is left with by the best move, before its tax.
type scaffolds thermograph

// noMoves leaves each player with less than any board is worth.
var noMoves = func() (s scaffolds) {
	for t := range samples {
		s[retro.Alice][t], s[retro.Bob][t] = -one*maxCells, -one*maxCells
	}
	return s
}()

// add takes in a player's move that leaves two pieces. The opponent starts in one of them, and the
// player in the other.
func (s *scaffolds) add(p retro.Player, g, h *thermograph) {
	best, ownG, otherG, ownH, otherH := &s[p], &g[p], &g[1-p], &h[p], &h[1-p]
	for t := range samples {
		best[t] = max(best[t], min(ownG[t]-otherH[t], ownH[t]-otherG[t]))
	}
}

// withMast taxes the players' best moves, and ends the walls where they meet.
func (s scaffolds) withMast() (g thermograph) {
	alice, bob := &s[retro.Alice], &s[retro.Bob]
	var mean int32
	for t := range samples {
		alice[t], bob[t] = alice[t]-step*int32(t), bob[t]-step*int32(t)
		width := alice[t] + bob[t]
		if width >= 0 {
			g[retro.Alice][t], g[retro.Bob][t] = alice[t], bob[t]
			continue
		}
		if t == 0 {
			mean = simplestBetween(alice[0], -bob[0])
		} else {
			above := alice[t-1] + bob[t-1]
			mean = alice[t-1] + (alice[t]-alice[t-1])*above/(above-width)
		}
		for ; t < samples; t++ {
			g[retro.Alice][t], g[retro.Bob][t] = mean, -mean
		}
		break
	}
	return g
}

// simplestBetween returns the simplest number above one number and below a greater.
func simplestBetween(low, high int32) int32 {
	switch {
	case low < 0 && high > 0:
		return 0
	case high <= 0:
		return -simplestBetween(-high, -low)
	}
	for unit := int32(one); unit > 0; unit /= 2 {
		if next := (low/unit + 1) * unit; next < high {
			return next
		}
	}
	return low
}

// worth scores a sum for the player who leaves it. It is the stop when the opponent starts, and the
// players take turns in the terms from the widest. Higher temperatures count for less, and break ties.
func worth(terms []*thermograph, p retro.Player) (score int64) {
	for t := range samples {
		score *= 2
		slices.SortFunc(terms, func(g, h *thermograph) int { return cmp.Compare(h[0][t]+h[1][t], g[0][t]+g[1][t]) })
		for i, g := range terms {
			if i%2 == 0 {
				score -= int64(g[p.Opponent()][t])
			} else {
				score += int64(g[p][t])
			}
		}
	}
	return score
}
