package cgt

import (
	"math/bits"
	"slices"
)

// A Sum is two games whose sum is not yet worked out.
type Sum [2]Game

// FromSums is [Store.FromOptions] for options that are sums, as when a move splits a board. It
// works out only the sums that can matter, which is much faster than [Store.Add] on each.
func (s *Store) FromSums(left, right []Sum) Game {
	var buffers [2][3 * few]stopBounds
	mine := moves{s.appendBounds(buffers[0][:0], left, 0), func(i int) value {
		return s.add(s.value(left[i][0]), s.value(left[i][1]))
	}}
	theirs := moves{s.appendBounds(buffers[1][:0], right, 1), func(i int) value {
		return s.add(s.value(right[i][0]^1), s.value(right[i][1]^1))
	}}
	return s.game(s.fromMoves(mine, theirs))
}

// appendBounds appends the bounds for each sum, or for its negative if sign is 1.
func (s *Store) appendBounds(bounds []stopBounds, sums []Sum, sign Game) []stopBounds {
	bounds = slices.Grow(bounds, len(sums))[:len(sums)]
	games := &s.games
	for i := range sums {
		a, b := games.cell(uint32(sums[i][0]^sign)), games.cell(uint32(sums[i][1]^sign))
		bounds[i] = boundsOfSum(a, b)
	}
	return bounds
}

// moves are a player's options, each a sum that may never have to be worked out.
type moves struct {
	bounds []stopBounds
	sum    func(i int) value
}

// stopBounds are limits on the stops of a sum, as plain sums of nums. One that involves a large
// number comes to at least smallLimit, and that stands for a bound that is not known.
type stopBounds struct{ leftAtMost, rightAtMost, rightAtLeast num }

// boundsOfSum uses that Right can start in one part, and then answer in whichever part Left plays.
func boundsOfSum(a, b *value) stopBounds {
	return stopBounds{a.left + b.left, min(a.right+b.left, a.left+b.right), a.right + b.right}
}

// noStop is below every bound.
const noStop = -2 * smallLimit

// fromMoves is canonical for options that are sums. It finds the stops first, since most options
// then show by their bounds alone that they do not matter.
func (s *Store) fromMoves(mine, theirs moves) value {
	var buffers [2][2 * few]value
	left, ours := mine.best(buffers[0][:0])
	right, others := theirs.best(buffers[1][:0])
	ourFloor, otherFloor := min(ours, -others), min(others, -ours) // in a number, only the best options matter
	if max(ours, others) >= smallLimit {
		ours, others, ourFloor, otherFloor = noStop+1, noStop+1, noStop, noStop
	}
	return s.canonical(mine.reaching(left, ours, ourFloor), theirs.reaching(right, others, otherFloor))
}

// best returns the greatest right stop of the moves. Until the bounds show what that is, it takes
// out the move with the highest bound and appends its sum.
func (m moves) best(options []value) (_ []value, stop num) {
	for stop = noStop; ; {
		most := noStop
		for i := range m.bounds {
			stop, most = max(stop, m.bounds[i].rightAtLeast), max(most, m.bounds[i].rightAtMost)
		}
		if most <= stop {
			return options, stop
		}
		i := 0
		for m.bounds[i].rightAtMost != most {
			i++
		}
		option := m.sum(i)
		options, stop, m.bounds[i] = append(options, option), max(stop, option.right), stopBounds{noStop, noStop, noStop}
	}
}

// reaching appends the sums of the moves whose stops could reach left and right.
func (m moves) reaching(options []value, left, right num) []value {
	for first := 0; first < len(m.bounds); first += 64 {
		for rest := couldReach(m.bounds[first:min(first+64, len(m.bounds))], left, right); rest != 0; rest &= rest - 1 {
			options = append(options, m.sum(first+bits.TrailingZeros64(rest)))
		}
	}
	return options
}

// couldReach returns a bit for each of up to 64 sums, with no branch for the processor to guess.
func couldReach(bounds []stopBounds, left, right num) (set uint64) {
	for i := len(bounds) - 1; i >= 0; i-- {
		short := (int64(bounds[i].leftAtMost) - int64(left)) | (int64(bounds[i].rightAtMost) - int64(right))
		set = set<<1 | uint64(^short)>>63
	}
	return set
}
