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
	var buffers [2][3 * few]hope
	mine := moves{s.appendHopes(buffers[0][:0], left, 0), func(i int) value {
		return s.add(s.value(left[i][0]), s.value(left[i][1]))
	}}
	theirs := moves{s.appendHopes(buffers[1][:0], right, 1), func(i int) value {
		return s.add(s.value(right[i][0]^1), s.value(right[i][1]^1))
	}}
	return s.game(s.fromMoves(mine, theirs))
}

// appendHopes appends a hope for each sum, or for its negative if sign is 1.
func (s *Store) appendHopes(hopes []hope, sums []Sum, sign Game) []hope {
	hopes = slices.Grow(hopes, len(sums))[:len(sums)]
	games := &s.games
	for i := range sums {
		a, b := games.cell(uint32(sums[i][0]^sign)), games.cell(uint32(sums[i][1]^sign))
		hopes[i] = hopeFor(a, b)
	}
	return hopes
}

// moves are a player's options, each a sum that may never have to be worked out.
type moves struct {
	hopes []hope
	sum   func(i int) value
}

// A hope bounds the stops of a sum. Its bounds are plain sums of nums. One that involves a large
// number comes to at least smallLimit, and that stands for a bound that is not known.
type hope struct{ leftAtMost, rightAtMost, rightAtLeast num }

// hopeFor uses that Right can start in one part, and then answer in whichever part Left plays.
func hopeFor(a, b *value) hope {
	return hope{a.left + b.left, min(a.right+b.left, a.left+b.right), a.right + b.right}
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
// out the most promising move and appends its sum.
func (m moves) best(options []value) (_ []value, stop num) {
	for stop = noStop; ; {
		most := noStop
		for i := range m.hopes {
			stop, most = max(stop, m.hopes[i].rightAtLeast), max(most, m.hopes[i].rightAtMost)
		}
		if most <= stop {
			return options, stop
		}
		i := 0
		for m.hopes[i].rightAtMost != most {
			i++
		}
		option := m.sum(i)
		options, stop, m.hopes[i] = append(options, option), max(stop, option.right), hope{noStop, noStop, noStop}
	}
}

// reaching appends the sums of the moves whose stops could reach left and right.
func (m moves) reaching(options []value, left, right num) []value {
	for first := 0; first < len(m.hopes); first += 64 {
		for rest := couldReach(m.hopes[first:min(first+64, len(m.hopes))], left, right); rest != 0; rest &= rest - 1 {
			options = append(options, m.sum(first+bits.TrailingZeros64(rest)))
		}
	}
	return options
}

// couldReach returns a bit for each of up to 64 hopes, with no branch for the processor to guess.
func couldReach(hopes []hope, left, right num) (set uint64) {
	for i := len(hopes) - 1; i >= 0; i-- {
		short := (int64(hopes[i].leftAtMost) - int64(left)) | (int64(hopes[i].rightAtMost) - int64(right))
		set = set<<1 | uint64(^short)>>63
	}
	return set
}
