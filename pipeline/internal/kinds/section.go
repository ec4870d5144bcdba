package kinds

import (
	"context"
	"runtime/debug"
	"sync"
	"unsafe"

	"negative/internal/formats"
	"negative/internal/pack"
	"negative/internal/solver/search"
	"negative/pipeline/internal/rows"
	"negative/retro"
	"negative/retro/cgt"
)

// A Section is a shape's stored table: the part of a pack that has the shape's name.
type Section struct {
	Pack      *pack.Pack
	Rules     retro.Rules
	Shape     retro.Shape
	Forms     *Forms
	Describer *Describer // for [Kind.Columns]

	Mapped bool // whether to map it from the disk, in place of reading it
}

func (s Section) colourings() int64 { return 1 << min(s.Shape.Squares(), retro.MaxNumbered-1) }
func (s Section) words() int64      { return (s.colourings() + 63) / 64 }

func open[E pack.Element](s Section, length int64) (pack.Array[E], error) {
	return pack.OpenArray[E](s.Pack, s.Shape.Name(), length)
}

// SmallTable is the most squares at which each worker reads tables of its own. The workers share a larger one.
const SmallTable = 16

// MostGarbage is a size in bytes. Before a larger table is read, the memory of earlier ones is given back.
const MostGarbage = 128 << 20

func read[E pack.Element](s Section, length int64) ([]E, error) {
	if s.Mapped {
		return pack.MapSection[E](s.Pack, s.Shape.Name(), length)
	}
	if float64(length)*float64(unsafe.Sizeof(E(0))) > MostGarbage {
		debug.FreeOSMemory()
	}
	return pack.ReadSection[E](s.Pack, s.Shape.Name(), length)
}

// byteColumn returns the [Kind.Columns] of a table that has a byte for each board, and fills one column with it.
func byteColumn(field func(*formats.Boards) *[]int32) func(Section, *rows.Source) error {
	return func(s Section, source *rows.Source) error {
		entries, err := open[uint8](s, s.colourings())
		source.Add(rows.Bytes(entries, field))
		return err
	}
}

// readEach is the [Kind.Read] of a table that has one element for each board.
func readEach[E pack.Element](s Section) (any, error) { return read[E](s, s.colourings()) }

// A Describer spells the values in one file of rows.
type Describer struct {
	ctx       context.Context
	describer *cgt.Describer
	solver    func() *search.Solver
}

// NewDescriber returns a describer that keeps within about the given bytes, beside the tables.
func NewDescriber(ctx context.Context, tables retro.Tables, memory int64) *Describer {
	newSolver := func() *search.Solver { return search.New(search.Options{Tables: tables, Memory: memory - memory/5}) }
	return &Describer{ctx: ctx, describer: tables.Store().Describer(memory / 5), solver: sync.OnceValue(newSolver)}
}

func (d *Describer) text(value cgt.Game) (_ string, err error) {
	defer cgt.Catch(&err)
	return d.describer.String(value), nil
}

// valueAfter spells the value of what a move leaves of the section's shape.
func (s Section) valueAfter(colouring uint64, square int) (string, error) {
	d := s.Describer
	value, err := d.solver().Value(d.ctx, s.Rules, s.Shape.Board(colouring).Take(square))
	if err != nil {
		return "", err
	}
	return d.text(value)
}
