package graph

import "math/bits"

// A set remembers as many graphs as can be held. A graph of up to 11 vertices fits in a word, and two million
// of those take a third of the memory that they would in a map.
type set struct {
	short  []uint64 // a hash table in which a word is in the first free slot from its own; 0 marks a free one
	long   map[Graph6]bool
	graphs int
	bytes  int // of the long ones
}

// leastSlots is the size of the table at first. It grows fourfold when two thirds are taken, and so ends just large enough.
const leastSlots = (mostHeld*3/2)>>10 + 1

// add reports whether a graph is not in the set, and adds it if there is room.
func (s *set) add(g Graph6) (isNew bool) {
	const shortLength = 11
	hasRoom := s.graphs < mostHeld && s.bytes < mostHeldBytes
	if len(g) > shortLength {
		if isNew = !s.long[g]; isNew && hasRoom {
			s.long[g] = true
			s.graphs++
			s.bytes += len(g)
		}
		return isNew
	}
	var word uint64
	for i := len(g) - 1; i > 0; i-- {
		word = word<<6 | uint64(g[i]-zero)
	}
	word = word<<4 | uint64(g[0]-zero)
	slot := s.slotOf(word)
	if isNew = *slot == 0; isNew && hasRoom {
		*slot = word
		s.graphs++
		s.growIfFull()
	}
	return isNew
}

// slotOf returns the slot that has a word, or else the one that it belongs in.
func (s *set) slotOf(word uint64) *uint64 {
	at, _ := bits.Mul64(mix(word), uint64(len(s.short)))
	for s.short[at] != word && s.short[at] != 0 {
		at = (at + 1) % uint64(len(s.short))
	}
	return &s.short[at]
}

func (s *set) growIfFull() {
	if 3*(s.graphs-len(s.long)) <= 2*len(s.short) {
		return
	}
	old := s.short
	s.short = make([]uint64, 4*len(old))
	for _, word := range old {
		if word != 0 {
			*s.slotOf(word) = word
		}
	}
}
