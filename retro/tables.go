package retro

import (
	"sync"

	"negative/retro/cgt"
)

// Tables gives what is already solved. Shapes are canonical, and slices are indexed by colouring
// and must not be changed. A table that is not held is nil, with no error; an error means that it
// is damaged. An implementation is safe for concurrent use.
type Tables interface {
	// Table returns a table that has the Go type of its [Kind], or nil. [Kind.Get] calls it.
	Table(TableKey) (any, error)
	// Store returns the store that the values are in.
	Store() *cgt.Store
}

// A Kind is the name of a kind of table, whose Go type is T.
type Kind[T any] string

// The kinds of table.
const (
	Outcomes   Kind[*OutcomeTable] = "outcomes"
	Values     Kind[[]cgt.Game]    = "values"     // under Partisan
	Grundy     Kind[[]uint8]       = "grundy"     // under Impartial
	Remoteness Kind[[]uint8]       = "remoteness" // the moves left, with Alice to move
	Presses    Kind[*PressTable]   = "presses"    // which no rules change, and are kept under Partisan

	// Places says where the player to move comes, from 1 to 3, when three players take turns to remove
	// B squares. The first who cannot move is third, the one before him first and the other second, and
	// each plays for the best place. Like Bidding, it depends on no rules, and is asked for under Partisan.
	Places Kind[[]uint8] = "places"
	// Bidding holds the mean of the greatest bidding value among Alice's options, or 0 if she has none,
	// and the least among Bob's, or 1 if he has none. [BiddingValue] reads an entry.
	Bidding Kind[[]uint32] = "bidding"
)

// BiddingValue returns the number that an entry of [Bidding] stands for, on a board of some squares.
func BiddingValue(entry uint32, squares int) cgt.Dyadic {
	return cgt.NewDyadic(int64(entry), uint(squares+1))
}

// A TableKey names one table.
type TableKey struct {
	Kind  string
	Rules Rules
	Shape Shape
}

// Key returns the key of a shape's table.
func (k Kind[T]) Key(rules Rules, s Shape) TableKey {
	return TableKey{Kind: string(k), Rules: rules, Shape: s}
}

// Get returns a shape's table, or nil if it is not held. The tables may be nil.
func (k Kind[T]) Get(from Tables, rules Rules, s Shape) (table T, err error) {
	if from == nil {
		return table, nil
	}
	if string(k) == string(Presses) {
		rules = Partisan
	}
	found, err := from.Table(k.Key(rules, s))
	table, _ = found.(T)
	return table, err
}

// MemoryTables is [Tables] held in memory.
type MemoryTables struct {
	store  *cgt.Store
	tables sync.Map // TableKey → table
}

// NewMemoryTables returns empty tables whose values will be in the given store.
func NewMemoryTables(store *cgt.Store) *MemoryTables { return &MemoryTables{store: store} }

// Set adds a table, which has the Go type of its [Kind].
func (m *MemoryTables) Set(key TableKey, table any) {
	m.tables.Store(key, table)
}

// Table returns a table of any kind, or nil.
func (m *MemoryTables) Table(key TableKey) (any, error) {
	table, _ := m.tables.Load(key)
	return table, nil
}

// Store returns the store that the values are in.
func (m *MemoryTables) Store() *cgt.Store { return m.store }
