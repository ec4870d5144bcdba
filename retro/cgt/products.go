package cgt

import (
	"math/bits"
	"slices"
)

// Multiple returns the sum of n copies of g, or of −n copies of −g.
func (s *Store) Multiple(n int64, g Game) Game { return s.game(s.multiple(n, s.value(g))) }

func (s *Store) multiple(n int64, v value) (sum value) {
	copies := uint64(n)
	if n < 0 {
		copies, v = -copies, v.neg()
	}
	for bit := bits.Len64(copies) - 1; bit >= 0; bit-- {
		sum = s.add(sum, sum)
		if copies>>bit&1 == 1 {
			sum = s.add(sum, v)
		}
	}
	return sum
}

func (s *Store) heated(v, t value) value {
	return s.rewarded(v, []value{t}, func(v value) (value, bool) { return v, v.isNumber() })
}

func (s *Store) overheated(v, unit value, rewards ...value) value {
	return s.rewarded(v, rewards, func(v value) (value, bool) {
		n, integer := s.asInteger(v)
		return s.multiple(n, unit), integer
	})
}

// nortonProduct overheats by the unit plus each of its incentives.
func (s *Store) nortonProduct(v, unit value) value {
	rewards := s.lefts(unit)
	for _, option := range s.rights(unit) {
		rewards = append(rewards, s.add(unit, s.add(unit, option.neg())))
	}
	return s.overheated(v, unit, rewards...)
}

// rewarded returns the game in which each move gains its player any one of the rewards, until play
// reaches a follower that is settled.
func (s *Store) rewarded(v value, rewards []value, settled func(value) (value, bool)) value {
	penalties := mapped(rewards, value.neg)
	return recursive(s, func(rewarded func(value) value, v value) value {
		if result, ok := settled(v); ok {
			return result
		}
		moves := func(options, gains []value) (results []value) {
			s.charge(len(options) * len(gains))
			for _, option := range options {
				for _, gain := range gains {
					results = append(results, s.add(rewarded(option), gain))
				}
			}
			return results
		}
		return s.fromOptions(moves(s.lefts(v), rewards), moves(s.rights(v), penalties))
	})(v)
}

func (s *Store) ordinalSum(base, branch value) value {
	lefts, rights := s.lefts(base), s.rights(base)
	return recursive(s, func(onBase func(value) value, v value) value {
		if n, _ := s.asInteger(v); max(n, -n) > maxDepth {
			panic(exceeded(ErrOverflow, "an ordinal sum needs the options of an integer past %d", maxDepth))
		}
		moves := func(inBase, inBranch []value) []value {
			s.charge(few * (len(inBase) + len(inBranch)))
			return slices.Concat(inBase, mapped(inBranch, onBase))
		}
		return s.fromOptions(moves(lefts, s.lefts(v)), moves(rights, s.rights(v)))
	})(branch)
}
