package subsets

import "negative/internal/graph"

// A symmetry of the board keeps every square's colour or, if it swaps the players, changes every one.
type symmetry struct {
	image setMap
	swaps bool
}

const (
	mostSymmetries = 15      // that are used
	mostListed     = 1 << 12 // automorphisms that are looked through for them
	// symmetricDepth is the most squares that can have gone from a position whose images are looked for.
	// Deeper than that, the search seldom meets two images of one position.
	symmetricDepth = 18
)

// findSymmetries returns some of the board's symmetries.
func (s *Search) findSymmetries() []symmetry {
	neighbours := make([][]int, size(s.all))
	for square := range neighbours {
		for around := s.neighbours[square]; around != 0; around &= around - 1 {
			neighbours[square] = append(neighbours[square], first(around))
		}
	}
	group := graph.Automorphisms(neighbours)
	candidates := group.Generators
	if group.Order() <= mostListed {
		candidates = group.All()[1:]
	}
	rules := s.phases[0].rules
	maySwap := rules.Symmetric() && !rules.Impartial()
	found := []symmetry{}
	for _, candidate := range candidates {
		images := make([]uint64, len(candidate))
		var white uint64
		for square, image := range candidate {
			images[square] = 1 << image
			white |= s.white >> square & 1 << image
		}
		swaps := maySwap && white == s.all^s.white
		if (white == s.white || swaps) && len(found) < mostSymmetries {
			found = append(found, symmetry{swaps: swaps})
			found[len(found)-1].image.set(images)
		}
	}
	return found
}

// key returns the key for some of a position's squares, with something beside them.
func (s *Search) key(p *position, set uint64, beside uint16) key {
	k := key{set: set, tag: uint32(beside)<<2 | uint32(p.phase)<<1 | uint32(p.mover)}
	if len(s.symmetries) > 0 {
		return s.leastImage(k)
	}
	return k
}

// leastImage returns the least key of a position's images, which all have its result.
func (s *Search) leastImage(k key) key {
	if size(s.all^k.set) > symmetricDepth {
		return k
	}
	least := k
	for i := range s.symmetries {
		image := key{set: s.symmetries[i].image.of(k.set), tag: k.tag}
		if s.symmetries[i].swaps {
			if k.tag>>2 != 0 {
				continue // what is beside the board would have to be swapped too
			}
			image.tag ^= 1
		}
		if image.set < least.set || image.set == least.set && image.tag < least.tag {
			least = image
		}
	}
	return least
}
