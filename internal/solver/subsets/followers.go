package subsets

import (
	"negative/retro"
	"negative/retro/cgt"
)

// followers number the positions of the games that boards are added to. Number 0 is the game 0.
type followers struct {
	list    []follower
	numbers map[cgt.Game]uint16
}

type follower struct {
	low, high int16       // the closest integers between which it lies, for Alice
	options   [2][]uint16 // by player
}

// far is an integer that no board comes near, so that any beyond it plays alike.
const far = 1000

// number returns the number of a game, or fails if there is none left for it or one of its followers.
func (f *followers) number(store *cgt.Store, g cgt.Game) (uint16, bool) {
	if f.list == nil {
		f.list, f.numbers = []follower{{}}, map[cgt.Game]uint16{0: 0}
	}
	if n, known := f.numbers[g]; known {
		return n, true
	}
	added := follower{low: floor(store, g), high: -floor(store, store.Neg(g))}
	if added.low != added.high {
		left, right := store.Options(g)
		for player, options := range [...][]cgt.Game{retro.Alice: left, retro.Bob: right} {
			for _, option := range options {
				n, ok := f.number(store, option)
				if !ok {
					return 0, false
				}
				added.options[player] = append(added.options[player], n)
			}
		}
	}
	if len(f.list) == 1<<besideBits {
		return 0, false
	}
	f.numbers[g] = uint16(len(f.list))
	f.list = append(f.list, added)
	return f.numbers[g], true
}

// floor returns the greatest integer that is at most a game, but no further from 0 than far.
func floor(store *cgt.Store, g cgt.Game) int16 {
	_, rightStop := store.Stops(g)
	n := rightStop.Floor()
	if !store.LessEq(store.Integer(n), g) {
		n--
	}
	return int16(min(max(n, -far), far))
}

func (f *followers) options(n uint16, p retro.Player) []uint16 {
	if n == 0 {
		return nil
	}
	return f.list[n].options[p]
}

// bounds returns the integers between which a follower lies, for a player.
func (f *followers) bounds(n uint16, p retro.Player) (low, high int16) {
	switch {
	case n == 0:
		return 0, 0
	case p == retro.Alice:
		return f.list[n].low, f.list[n].high
	}
	return -f.list[n].high, -f.list[n].low
}

// setBeside replaces the game beside a position. An integer becomes spare moves.
func (f *followers) setBeside(p *position, n uint16) {
	low, high := f.bounds(p.beside, p.mover)
	p.low -= low
	p.high -= high
	p.beside = 0
	if low, high = f.bounds(n, p.mover); low == high {
		p.spare += low
		return
	}
	p.low += low
	p.high += high
	p.beside = n
}
