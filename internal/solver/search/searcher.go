package search

import (
	"encoding/binary"
	"slices"

	"negative/internal/solver/subsets"
	"negative/retro"
	"negative/retro/cgt"
)

// A method is a set of rules, and whether parts may be replaced by their values in those of its
// phases that have them.
type method struct {
	rules     retro.Rules
	useValues bool
}

// A searcher searches by one method, and keeps what it finds in transposition tables.
type searcher struct {
	method
	*meter
	adds        bool         // whether it replaces parts by their values
	store       *cgt.Store   // stopped by the meter
	tables      retro.Tables // may be nil
	sharesStore bool         // whether their values are in the store
	catalogue   *catalogue
	passed      *searcher // for the rules that a pass leads to; nil if there is none

	entries []entry // by the index of a part
	proofs  map[string]int32
	facts   []fact
	lengths map[string]bounds
	places  map[string]uint8
	bids    map[string]cgt.Dyadic

	subsets      *subsets.Search // for the latest broad board
	subsetsBytes int64           // what the meter has counted for it

	catalogued int64 // the bytes of the catalogue that the meter has counted
	keyBuffer  []byte
	left       []part // scratch for findMoves
	unsorted   [][]part
}

// An entry is what is known of a part and, at index 1, of its colour swap.
type entry struct {
	valued [2]bool
	value  [2]cgt.Game
	mean   float32
	passed [2]part         // its name after a pass, if that is known
	moves  *[2][2]moveList // then by colour
}

// A moveList holds the parts that each move leaves, however many, with a zero after each move's.
type moveList []part

// all yields the parts that each move leaves.
func (l moveList) all(yield func([]part) bool) {
	start := 0
	for end, p := range l {
		if p == 0 {
			if !yield(l[start:end]) {
				return
			}
			start = end + 1
		}
	}
}

// About how many bytes each thing takes, with the slack of the slice or map that holds it.
const (
	entryBytes     = 56
	moveListsBytes = 96
	partBytes      = 5
	keyBytes       = 72
	factBytes      = 24
)

func newSearcher(m method, meter *meter, store *cgt.Store, tables retro.Tables) *searcher {
	return &searcher{
		method:      m,
		adds:        m.useValues && m.rules.HasValues(),
		meter:       meter,
		store:       store.WithContext(meter),
		tables:      tables,
		sharesStore: tables != nil && tables.Store() == store,
		catalogue:   newCatalogue(m.rules),
		proofs:      map[string]int32{},
		facts:       make([]fact, 1),
		lengths:     map[string]bounds{},
		places:      map[string]uint8{},
		bids:        map[string]cgt.Dyadic{},
	}
}

// entry returns a part's entry, which stays in place until the catalogue next grows.
func (s *searcher) entry(p part) *entry {
	for len(s.entries) <= p.index() {
		s.entries = append(s.entries, entry{})
		s.bytes += entryBytes
	}
	return &s.entries[p.index()]
}

// count tells the meter of steps that may have made the catalogue grow.
func (s *searcher) count(steps int) {
	s.bytes += s.catalogue.bytes - s.catalogued
	s.catalogued = s.catalogue.bytes
	s.step(steps)
}

// split returns the parts of a board, sorted.
func (s *searcher) split(b retro.Board) []part {
	list := s.catalogue.split(nil, b)
	s.count(len(list))
	slices.Sort(list)
	return list
}

// findMoves returns a player's moves in a part, each once.
func (s *searcher) findMoves(p part, mover retro.Player) moveList {
	f, left, moves := s.catalogue.form(p), s.left[:0], s.unsorted[:0]
	for at := range len(f.cells) {
		if f.cells[at] == black+byte(s.rules.Takes(mover)) {
			start := len(left)
			left = s.catalogue.take(left, f, at)
			slices.Sort(left[start:])
			moves = append(moves, left[start:])
			s.count(s.moveSteps(p))
		}
	}
	s.left, s.unsorted = left, moves
	slices.SortFunc(moves, slices.Compare)
	list := make(moveList, 0, len(left)+len(moves))
	for _, move := range slices.CompactFunc(moves, slices.Equal) {
		list = append(append(list, move...), 0)
	}
	return list
}

// moveSteps returns what a move in a part costs, since naming what it leaves reads every square,
// and every edge of a graph.
func (s *searcher) moveSteps(p part) int {
	if s.catalogue.thin(p) {
		return 1 + s.catalogue.squares(p)/256
	}
	return 1 + s.catalogue.squares(p)/32 + len(s.catalogue.edges[s.catalogue.records[p.index()].edges])/48
}

// moves is findMoves, remembered.
func (s *searcher) moves(p part, mover retro.Player) moveList {
	entry := s.entry(p)
	if entry.moves == nil {
		entry.moves = new([2][2]moveList)
		s.bytes += moveListsBytes
	}
	list := &entry.moves[p&1][s.rules.Takes(mover)]
	if *list == nil {
		*list = s.findMoves(p, mover)
		s.bytes += partBytes * int64(cap(*list))
	}
	return *list
}

// key names a sorted list of parts with a player to move. It holds until the next call.
func (s *searcher) key(list []part, mover retro.Player) []byte {
	key := append(s.keyBuffer[:0], byte(s.rules.Takes(mover)))
	for _, p := range list {
		key = binary.AppendUvarint(key, uint64(p))
	}
	s.keyBuffer = key
	return key
}

// remembered returns the result for a sorted list of parts with a player to move, which it finds if need be.
func remembered[T any](s *searcher, results map[string]T, list []part, mover retro.Player, find func() T) T {
	result, known := results[string(s.key(list, mover))]
	if !known {
		result = find()
		key := string(s.key(list, mover))
		results[key] = result
		s.bytes += keyBytes + factBytes + int64(len(key))
	}
	return result
}
