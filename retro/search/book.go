package search

import (
	"encoding/binary"
	"slices"

	"negative/retro"
	"negative/retro/cgt"
	"negative/retro/search/internal/parts"
)

// A method is a set of rules, and whether parts may be replaced by their values.
type method struct {
	rules retro.Rules
	adds  bool
}

// A book holds all that a solver has found by one method.
type book struct {
	method
	*meter
	store     *cgt.Store // stopped by the meter
	shelf     *shelf
	catalogue *parts.Catalogue

	pages   []page // by the index of a part
	proofs  map[string]int32
	facts   []fact
	lengths map[string]bounds
	subsets *subsets

	catalogued int64 // the bytes of the catalogue that the meter has counted
	keyBuffer  []byte
}

// A page is what is known of a part and, at index 1, of its colour swap.
type page struct {
	valued [2]bool
	value  [2]cgt.Game
	mean   float32
	moves  *[2][2][]parts.Move // then by colour
}

// About how many bytes each thing takes, with the slack of the slice or map that holds it.
const (
	pageBytes      = 48
	moveListsBytes = 96
	moveBytes      = 18
	keyBytes       = 72
	factBytes      = 24
)

func newBook(m method, meter *meter, store *cgt.Store, tables retro.Tables) *book {
	return &book{
		method: m, meter: meter, store: store.WithContext(meter), shelf: newShelf(tables, store),
		catalogue: parts.NewCatalogue(m.rules), proofs: map[string]int32{}, facts: make([]fact, 1), lengths: map[string]bounds{},
	}
}

// page returns a part's page, which stays in place until the catalogue next grows.
func (k *book) page(p parts.Part) *page {
	for len(k.pages) <= p.Index() {
		k.pages = append(k.pages, page{})
		k.bytes += pageBytes
	}
	return &k.pages[p.Index()]
}

// count tells the meter of steps that may have made the catalogue grow.
func (k *book) count(steps int) {
	k.bytes += k.catalogue.Bytes() - k.catalogued
	k.catalogued = k.catalogue.Bytes()
	k.step(steps)
}

// split returns the parts of a board, sorted.
func (k *book) split(b retro.Board) []parts.Part {
	list := k.catalogue.Split(nil, b)
	k.count(len(list))
	slices.Sort(list)
	return list
}

// findMoves returns a player's moves in a part, each once.
func (k *book) findMoves(p parts.Part, mover retro.Player) []parts.Move {
	moves := make([]parts.Move, 0, k.catalogue.Count(p, k.rules.Takes(mover)))
	for m := range k.catalogue.Moves(p, k.rules.Takes(mover)) {
		moves = append(moves, m)
		k.count(k.moveSteps(p))
	}
	slices.SortFunc(moves, parts.Move.Compare)
	return slices.Compact(moves)
}

// moveSteps returns what a move in a part costs, since naming what it leaves reads every square.
func (k *book) moveSteps(p parts.Part) int {
	if k.catalogue.Thin(p) {
		return 1 + k.catalogue.Squares(p)/256
	}
	return 1 + k.catalogue.Squares(p)/32
}

// moves is findMoves, remembered.
func (k *book) moves(p parts.Part, mover retro.Player) []parts.Move {
	page := k.page(p)
	if page.moves == nil {
		page.moves = new([2][2][]parts.Move)
		k.bytes += moveListsBytes
	}
	list := &page.moves[p&1][k.rules.Takes(mover)]
	if *list == nil {
		*list = k.findMoves(p, mover)
		k.bytes += moveBytes * int64(cap(*list))
	}
	return *list
}

// key names a sorted list of parts with a player to move. It holds until the next call.
func (k *book) key(list []parts.Part, mover retro.Player) []byte {
	key := append(k.keyBuffer[:0], byte(k.rules.Takes(mover)))
	for _, p := range list {
		key = binary.AppendUvarint(key, uint64(p))
	}
	k.keyBuffer = key
	return key
}
