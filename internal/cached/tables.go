// Package cached has tables that are fetched when they are first asked for.
package cached

import (
	"sync"

	"negative/retro"
	"negative/retro/cgt"
)

// Tables is a [retro.Tables] that fetches each table once, however many goroutines ask, and keeps it.
type Tables struct {
	store  *cgt.Store
	fetch  func(retro.TableKey) (any, error)
	tables sync.Map // retro.TableKey → func() (any, error)
}

// NewTables returns empty tables. For a table that it does not have, fetch returns an untyped nil.
// That is not kept, since a search may ask for any number of shapes, and nor is an error.
func NewTables(store *cgt.Store, fetch func(retro.TableKey) (any, error)) *Tables {
	return &Tables{store: store, fetch: fetch}
}

// Store returns the store that the values are in.
func (t *Tables) Store() *cgt.Store { return t.store }

// Table returns a table of any kind, or nil.
func (t *Tables) Table(key retro.TableKey) (any, error) {
	held, ok := t.tables.Load(key)
	if !ok {
		held, _ = t.tables.LoadOrStore(key, sync.OnceValues(func() (any, error) {
			table, err := t.fetch(key)
			if table == nil || err != nil {
				t.tables.Delete(key)
			}
			return table, err
		}))
	}
	return held.(func() (any, error))()
}
