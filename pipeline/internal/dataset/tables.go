package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"negative/internal/cached"
	"negative/internal/fault"
	"negative/internal/formats"
	"negative/internal/pack"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/rows"
	"negative/retro"
	"negative/retro/cgt"
)

// A Reader reads a dataset's tables, and keeps none of them but the distinct values. It is safe for
// concurrent use, and must be closed.
type Reader struct {
	data  *Dataset
	forms *kinds.Forms
	packs sync.Map // path → func() (*pack.Pack, error)

	maps bool
}

// Reader returns a reader whose values go into the given store.
func (d *Dataset) Reader(store *cgt.Store) *Reader { return d.ReaderWith(kinds.NewForms(store)) }

// ReaderWith returns a reader that has some distinct values already, and reads others into their store.
func (d *Dataset) ReaderWith(forms *kinds.Forms) *Reader { return &Reader{data: d, forms: forms} }

// MappingReader returns a reader whose tables, if their kind allows, stay on the disk. They can be used
// only within [Reader.Use], until it is closed. It reads no values.
func (d *Dataset) MappingReader() *Reader { return &Reader{data: d, maps: true} }

// Use runs work that reads mapped tables, and then checks them again. If one has changed, the error is
// [formats.ErrDamaged], and nothing that the work found stands. Any other goroutine of the work needs a
// [fault.Guard] of its own.
func (r *Reader) Use(work func() error) error {
	err := fault.Guard(work)()
	if errors.Is(err, context.Canceled) { // someone is waiting for the end
		return cmp.Or(r.Untouched(), err)
	}
	return cmp.Or(r.eachPack((*pack.Pack).Intact), err)
}

// Untouched is the part of [Reader.Use]'s check that reads nothing, for work that saves as it goes.
func (r *Reader) Untouched() error { return r.eachPack((*pack.Pack).Untouched) }

// Close closes the files that the reader has opened.
func (r *Reader) Close() error { return r.eachPack((*pack.Pack).Close) }

func (r *Reader) eachPack(do func(*pack.Pack) error) (err error) {
	for _, open := range r.packs.Range {
		if p, _ := open.(func() (*pack.Pack, error))(); p != nil {
			err = errors.Join(err, do(p))
		}
	}
	return err
}

// Section returns the whole stored table of a span's shape. The error is [ErrNotHeld] if there is none.
func (r *Reader) Section(kind *kinds.Kind, s rows.Span) (kinds.Section, error) {
	path := layout.TablePath(layout.KeyOf(kind, s.Rules, s.Shape), kind)
	if _, ok := r.data.File(path); !ok {
		return kinds.Section{}, ErrNotHeld
	}
	open, _ := r.packs.LoadOrStore(path, sync.OnceValues(func() (*pack.Pack, error) {
		if !IsWork(path) { // a pack's own checksums cannot tell if another pack was put in its place
			if err := r.data.Check(path); err != nil {
				return nil, err
			}
		}
		return pack.Open(r.data.Path(path))
	}))
	p, err := open.(func() (*pack.Pack, error))()
	if err == nil && !p.Has(s.Shape.Name()) {
		err = ErrNotHeld
	}
	return kinds.Section{Pack: p, Rules: s.Rules, Shape: s.Shape, Forms: r.forms, Mapped: r.maps && kind.Mappable}, err
}

// ErrNotHeld is the error for a table that the dataset lacks. That is damage unless the caller expects it.
var ErrNotHeld = fmt.Errorf("%w: a table that the manifest lists lacks one of its shapes", formats.ErrDamaged)

// Read returns the whole table of a span's shape, in the Go type of its [retro.Kind].
func (r *Reader) Read(kind *kinds.Kind, s rows.Span) (any, error) {
	section, err := r.Section(kind, s)
	if err != nil {
		return nil, err
	}
	return kind.Read(section)
}

// ReadAs is [Reader.Read] for a caller that knows the kind.
func ReadAs[T any](r *Reader, kind retro.Kind[T], s rows.Span) (T, error) {
	found, err := r.Read(kinds.Named(string(kind)), s)
	table, _ := found.(T)
	return table, err
}

// Fetch returns a table, or nil if the dataset does not hold it.
func (r *Reader) Fetch(key retro.TableKey) (any, error) {
	kind := kinds.Named(key.Kind)
	if kind == nil || kind.Read == nil {
		return nil, nil
	}
	for _, rules := range kind.Under(key.Rules) {
		if table, err := r.Read(kind, rows.Span{Rules: rules, Shape: key.Shape}); err == nil {
			return table, nil
		} else if !errors.Is(err, ErrNotHeld) {
			return nil, err
		}
	}
	return nil, nil
}

// Cached returns tables that read each shape once, and keep it.
func (r *Reader) Cached() retro.Tables { return cached.NewTables(r.forms.Store, r.Fetch) }
