package cgt

import "slices"

// Reduced returns the reduced canonical form of g: the simplest game that differs from it by an
// infinitesimal.
func (s *Store) Reduced(g Game) Game {
	return s.game(recursive(s, func(reduced func(value) value, v value) value {
		if v.numberish() {
			return number(v.left)
		}
		return s.reduce(v, reduced)
	})(s.value(g)))
}

// reduce returns the reduced form of a hot game, given a way to find those of its options.
func (s *Store) reduce(v value, reduced func(value) value) value {
	var buffers [2][few]value
	return s.canonical(s.reducedLefts(buffers[0][:0], v, reduced), s.reducedLefts(buffers[1][:0], v.neg(), reduced))
}

// reducedLefts drops and bypasses Left's options in a hot game as for a canonical form, but with
// an order that is blind to infinitesimals.
func (s *Store) reducedLefts(kept []value, v value, reduced func(value) value) []value {
	// The stops of a difference of two followers are multiples of twice this.
	margin := s.num(NewDyadic(1, uint(s.header(v.form).finest)+1))
	nearlyLE := func(a, b value) bool { return s.le(a, s.shift(b, margin)) }

	pending := make([]value, 0, few)
	for _, option := range s.list(v.form) {
		pending = append(pending, reduced(s.shift(option, v.right)))
	}
	for i := 0; i < len(pending); i++ {
		option := pending[i]
		if slices.Contains(pending[:i], option) || !s.matters(option, v) {
			continue
		}
		var replies []value
		if !option.isNumber() {
			replies = s.rights(option)
		}
		if at := slices.IndexFunc(replies, func(reply value) bool { return nearlyLE(reply, v) }); at >= 0 {
			if !replies[at].isNumber() {
				pending = append(pending, s.lefts(replies[at])...)
			}
		} else if !slices.ContainsFunc(kept, func(other value) bool { return nearlyLE(option, other) }) {
			kept = append(slices.DeleteFunc(kept, func(other value) bool { return nearlyLE(other, option) }), option)
		}
	}
	return kept
}
