package retro

import (
	"sync"

	"negative/retro/cgt"
)

// Tables gives what is already solved. Shapes are canonical, and slices are indexed by colouring
// and must not be changed. A table that is not held is nil, with no error; an error means that it
// is damaged. An implementation is safe for concurrent use.
type Tables interface {
	Outcomes(Rules, Shape) (*OutcomeTable, error)
	Values(Shape) ([]cgt.Game, error) // under partisan rules, in Store
	Grundy(Shape) ([]uint8, error)    // under impartial rules
	Presses(Shape) (*PressTable, error)
	Store() *cgt.Store
}

// MemoryTables is [Tables] held in memory.
type MemoryTables struct {
	store                             *cgt.Store
	outcomes, values, grundy, presses sync.Map
}

type ruledShape struct {
	rules Rules
	shape Shape
}

// NewMemoryTables returns empty tables whose values will be in the given store.
func NewMemoryTables(store *cgt.Store) *MemoryTables { return &MemoryTables{store: store} }

// SetOutcomes adds a shape's outcomes under the table's rules.
func (m *MemoryTables) SetOutcomes(s Shape, t *OutcomeTable) {
	m.outcomes.Store(ruledShape{t.Rules, s}, t)
}

// SetValues adds a shape's partisan values.
func (m *MemoryTables) SetValues(s Shape, values []cgt.Game) { m.values.Store(s, values) }

// SetGrundy adds a shape's Grundy values.
func (m *MemoryTables) SetGrundy(s Shape, values []uint8) { m.grundy.Store(s, values) }

// SetPresses adds a shape's Lights Out results.
func (m *MemoryTables) SetPresses(s Shape, t *PressTable) { m.presses.Store(s, t) }

// Outcomes returns a shape's outcomes, or nil.
func (m *MemoryTables) Outcomes(rules Rules, s Shape) (*OutcomeTable, error) {
	return held[*OutcomeTable](&m.outcomes, ruledShape{rules, s}), nil
}

// Values returns a shape's partisan values, or nil.
func (m *MemoryTables) Values(s Shape) ([]cgt.Game, error) {
	return held[[]cgt.Game](&m.values, s), nil
}

// Grundy returns a shape's Grundy values, or nil.
func (m *MemoryTables) Grundy(s Shape) ([]uint8, error) { return held[[]uint8](&m.grundy, s), nil }

// Presses returns a shape's Lights Out results, or nil.
func (m *MemoryTables) Presses(s Shape) (*PressTable, error) {
	return held[*PressTable](&m.presses, s), nil
}

// Store returns the store that the values are in.
func (m *MemoryTables) Store() *cgt.Store { return m.store }

func held[T any](tables *sync.Map, key any) T {
	found, _ := tables.Load(key)
	table, _ := found.(T)
	return table
}
