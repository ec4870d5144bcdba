package dataset

import (
	"errors"
	"fmt"
	"sync"

	"negative/formats"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/packs"
	"negative/retro"
	"negative/retro/cgt"
)

// A Reader reads a dataset's tables, and keeps none of them but the distinct values. It is a
// [retro.Tables], and must be closed.
type Reader struct {
	data   *Dataset
	store  *cgt.Store
	packs  memo[string, *packs.Pack]
	forms  memo[layout.Key, []cgt.Game]
	opened struct {
		sync.Mutex
		packs []*packs.Pack
	}
}

// A memo works out each value once, however many goroutines ask for it.
type memo[K comparable, V any] struct{ results sync.Map }

func (m *memo[K, V]) get(key K, find func() (V, error)) (V, error) {
	result, ok := m.results.Load(key)
	if !ok {
		result, _ = m.results.LoadOrStore(key, sync.OnceValues(find))
	}
	return result.(func() (V, error))()
}

// Reader returns a reader whose values go into the given store.
func (d *Dataset) Reader(store *cgt.Store) *Reader { return &Reader{data: d, store: store} }

// Forms are the distinct values of some groups while they are still in a solver's store, each
// group's in the order of its table.
type Forms struct {
	Store   *cgt.Store
	ByGroup map[layout.Key][]cgt.Game
}

// ReaderWith returns a reader that takes some groups' forms as given, and reads any others into
// the same store.
func (d *Dataset) ReaderWith(known Forms) *Reader {
	r := d.Reader(known.Store)
	for key, forms := range known.ByGroup {
		_, _ = r.forms.get(key, func() ([]cgt.Game, error) { return forms, nil })
	}
	return r
}

// Close closes the files that the reader has opened.
func (r *Reader) Close() (err error) {
	for _, pack := range r.opened.packs {
		err = errors.Join(err, pack.Close())
	}
	return err
}

// Store returns the store that values are read into.
func (r *Reader) Store() *cgt.Store { return r.store }

// Pack returns a group's table of one kind, or nil if the dataset does not hold it.
func (r *Reader) Pack(key layout.Key, kind layout.Kind) (*packs.Pack, error) {
	path := layout.TablePath(key, kind)
	if _, ok := r.data.File(path); !ok {
		return nil, nil
	}
	return r.packs.get(path, func() (*packs.Pack, error) {
		if !IsWork(path) { // a pack's own checksums cannot tell if another pack was put in its place
			if err := r.data.Check(path); err != nil {
				return nil, err
			}
		}
		pack, err := packs.Open(r.data.Path(path))
		if err == nil {
			r.opened.Lock()
			defer r.opened.Unlock()
			r.opened.packs = append(r.opened.packs, pack)
		}
		return pack, err
	})
}

// Forms returns the distinct values of a group, by their ids in its table.
func (r *Reader) Forms(key layout.Key) ([]cgt.Game, error) {
	return r.forms.get(key, func() ([]cgt.Game, error) {
		pack, err := r.Pack(key, layout.Values)
		if pack == nil {
			return nil, err
		}
		return pack.ReadForms(r.store)
	})
}

// Outcomes reads a shape's outcomes.
func (r *Reader) Outcomes(rules retro.Rules, s retro.Shape) (*retro.OutcomeTable, error) {
	pack, err := r.Pack(layout.KeyOf(rules, s), layout.Outcomes)
	if pack == nil {
		return nil, err
	}
	return pack.ReadOutcomes(rules, s)
}

// Values reads a shape's partisan values.
func (r *Reader) Values(s retro.Shape) ([]cgt.Game, error) {
	key := layout.KeyOf(retro.Partisan, s)
	pack, err := r.Pack(key, layout.Values)
	if pack == nil || pack.Section(s.Name()) == nil {
		return nil, err
	}
	forms, err := r.Forms(key)
	if err != nil {
		return nil, err
	}
	return pack.ReadValues(forms, s)
}

// Grundy reads a shape's Grundy values.
func (r *Reader) Grundy(s retro.Shape) ([]uint8, error) {
	pack, err := r.Pack(layout.KeyOf(retro.Impartial, s), layout.Grundy)
	if pack == nil {
		return nil, err
	}
	return pack.ReadGrundy(s)
}

// Remoteness reads the length of play on each colouring of a shape, with Alice to move.
func (r *Reader) Remoteness(rules retro.Rules, s retro.Shape) ([]uint8, error) {
	pack, err := r.Pack(layout.KeyOf(rules, s), layout.Remoteness)
	if pack == nil || pack.Section(s.Name()) == nil {
		return nil, err
	}
	return packs.ReadSection[uint8](pack, s.Name(), 1<<s.Squares())
}

// Presses reads a shape's Lights Out results.
func (r *Reader) Presses(s retro.Shape) (*retro.PressTable, error) {
	pack, err := r.Pack(layout.PuzzleKeyOf(s), layout.Presses)
	if pack == nil {
		return nil, err
	}
	return pack.ReadPresses(s)
}

// Require turns a table that is not held into an error, for a shape that the layout promises.
func Require[T interface {
	*retro.OutcomeTable | *retro.PressTable | *packs.Pack | []cgt.Game | []uint8
}](table T, err error) (T, error) {
	if err == nil && table == nil {
		err = fmt.Errorf("%w: a table that the manifest lists lacks one of its shapes", formats.ErrDamaged)
	}
	return table, err
}

// Cached returns tables that read each shape once, and keep it.
func (r *Reader) Cached() retro.Tables { return &cached{Reader: r} }

type cached struct {
	*Reader
	outcomes [4]memo[retro.Shape, *retro.OutcomeTable] // by rules
	values   memo[retro.Shape, []cgt.Game]
	grundy   memo[retro.Shape, []uint8]
	presses  memo[retro.Shape, *retro.PressTable]
}

// keep remembers a shape's table. It does not remember that there is none, as a search may ask for
// any number of shapes.
func keep[T any](m *memo[retro.Shape, T], s retro.Shape, held bool, read func(retro.Shape) (T, error)) (table T, err error) {
	if !held {
		return table, nil
	}
	return m.get(s, func() (T, error) { return read(s) })
}

func (c *cached) has(key layout.Key, kind layout.Kind) bool {
	_, ok := c.data.File(layout.TablePath(key, kind))
	return ok
}

func (c *cached) Outcomes(rules retro.Rules, s retro.Shape) (*retro.OutcomeTable, error) {
	return keep(&c.outcomes[rules], s, c.has(layout.KeyOf(rules, s), layout.Outcomes),
		func(s retro.Shape) (*retro.OutcomeTable, error) { return c.Reader.Outcomes(rules, s) })
}

func (c *cached) Values(s retro.Shape) ([]cgt.Game, error) {
	return keep(&c.values, s, c.has(layout.KeyOf(retro.Partisan, s), layout.Values), c.Reader.Values)
}

func (c *cached) Grundy(s retro.Shape) ([]uint8, error) {
	return keep(&c.grundy, s, c.has(layout.KeyOf(retro.Impartial, s), layout.Grundy), c.Reader.Grundy)
}

func (c *cached) Presses(s retro.Shape) (*retro.PressTable, error) {
	return keep(&c.presses, s, c.has(layout.PuzzleKeyOf(s), layout.Presses), c.Reader.Presses)
}
