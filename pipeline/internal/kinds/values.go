package kinds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"negative/internal/formats"
	"negative/internal/pack"
	"negative/internal/solver/search"
	"negative/internal/solver/values"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/rows"
	"negative/retro"
	"negative/retro/cgt"
)

// Values holds each board's value under partisan rules, as a uint32: its place among the forms. Those
// are the distinct values of the whole pack, in the order in which they are first met, and have its
// last section.
var Values = define(&Kind{
	Order: 99, Name: string(retro.Values), Phrase: "values", Bytes: 4, ReadBytes: formMemory / BoardsPerValue, Mark: valuesMark,
	Asked: func(s config.Sweep, squares int) bool { return squares <= s.ValuesUpTo && !s.Rules.Impartial() },
	Solve: solveValues, Cost: componentsCost, Read: readValues,
	Entries: valueEntries, Signs: valueSigns, Columns: valueColumns,
})

const formsSection = "forms"

// Measured on strips of 21 to 26 squares.
const (
	BoardsPerValue = 20.0 // for each distinct one
	formMemory     = 300  // of a value read back into a store
)

func solveValues(ctx context.Context, run *SolverRun) error {
	forms := NewForms(run.Store)
	if run.Store == nil {
		cost, err := values.Estimate(run.Rules, run.Shapes)
		if err != nil {
			return err
		}
		forms.Store = cgt.NewStore(max(run.Memory-int64(cost.Bytes-cost.StoreBytes), 1))
		if 2*cost.Bytes <= float64(run.Memory) {
			run.Forms = forms
		}
	}
	solve := func(ctx context.Context, shapes []retro.Shape, o values.Options, yield func(*values.Table[cgt.Game]) error) error {
		return values.Partisan(ctx, forms.Store, shapes, o, yield)
	}
	signs := valueSigns(forms.Store)
	return solveComponents(ctx, run, solve, func(squares int, table func(retro.Shape) ([]cgt.Game, error)) Solved {
		return Solved{Kind: run.Kind, Squares: squares, Signs: signs,
			Table: func(s retro.Shape) (any, error) { return table(s) },
			Write: func(w *pack.Writer, shapes []retro.Shape) error { return forms.write(w, shapes, table) },
		}
	})
}

// Forms holds in one store the distinct values of some packs, so that none is read twice.
type Forms struct {
	Store  *cgt.Store
	byPack sync.Map // packName → func() ([]cgt.Game, error)
}

// A packName tells a dataset's packs of values apart.
type packName struct {
	family  retro.Family
	squares int
}

// NewForms returns forms that will be read into a store.
func NewForms(store *cgt.Store) *Forms { return &Forms{Store: store} }

// Has reports whether the forms of a family and size need not be read.
func (f *Forms) Has(family retro.Family, squares int) bool {
	_, ok := f.byPack.Load(packName{family, squares})
	return ok
}

func (f *Forms) write(w *pack.Writer, shapes []retro.Shape, table func(retro.Shape) ([]cgt.Game, error)) error {
	var forms []cgt.Game
	var ids []uint32
	var idOf []uint32 // by handle: one more than the id, or 0 for a value that has not been met
	err := sections(func(w *pack.Writer, s retro.Shape) error {
		games, err := table(s)
		idOf = append(idOf, make([]uint32, max(int(slices.Max(games))+1-len(idOf), 0))...)
		for some := range slices.Chunk(games, 1<<16) {
			ids = ids[:0]
			for _, g := range some {
				if idOf[g] == 0 {
					forms = append(forms, g)
					idOf[g] = uint32(len(forms))
				}
				ids = append(ids, idOf[g]-1)
			}
			err = cmp.Or(err, pack.WriteArrays(w, ids))
		}
		return err
	})(w, shapes)
	if err != nil {
		return err
	}
	encoded, err := f.Store.Encode(forms)
	if err != nil {
		return err
	}
	f.byPack.Store(packName{shapes[0].Family(), shapes[0].Squares()}, func() ([]cgt.Game, error) { return forms, nil })
	return pack.WriteSection(w, formsSection, encoded)
}

// ReadForms returns the distinct values of a section's pack, by id.
func (s Section) ReadForms() ([]cgt.Game, error) {
	forms, _ := s.Forms.byPack.LoadOrStore(packName{s.Shape.Family(), s.Shape.Squares()}, sync.OnceValues(func() ([]cgt.Game, error) {
		encoded, err := pack.ReadSection[uint8](s.Pack, formsSection, -1)
		if err != nil {
			return nil, err
		}
		forms, err := s.Forms.Store.Decode(encoded)
		if _, stopped := errors.AsType[*cgt.LimitError](err); stopped && !errors.Is(err, cgt.ErrOverflow) {
			return nil, fmt.Errorf("%s: %w", s.Pack.Path(), err) // the store is full or was interrupted; the file may be sound
		} else if err != nil {
			return nil, fmt.Errorf("%w: %w", s.Pack.Damaged("its forms cannot be read"), err)
		}
		return forms, nil
	}))
	return forms.(func() ([]cgt.Game, error))()
}

func readValues(s Section) (any, error) {
	forms, err := s.ReadForms()
	if err != nil {
		return nil, err
	}
	games, err := read[cgt.Game](s, s.colourings()) // ids, until each is looked up
	for colouring, id := range games {
		if uint(id) >= uint(len(forms)) {
			return nil, s.Pack.Damaged("the value of %s is not among its forms", s.Shape.Board(uint64(colouring)))
		}
		games[colouring] = forms[id]
	}
	return games, err
}

func valueEntries(table any, rules retro.Rules, store *cgt.Store) Entries {
	games := table.([]cgt.Game)
	return Entries{
		At:   func(c uint64) uint32 { return uint32(games[c]) },
		Text: func(g uint32) string { return store.Brief(cgt.Game(g), 80) },
		Again: func(ctx context.Context, solver *search.Solver, b retro.Board) (uint32, error) {
			value, err := solver.Value(ctx, rules, b)
			return uint32(value), err
		},
	}
}

func valueSigns(store *cgt.Store) SignCheck {
	var known []uint8 // one more than the outcome, by handle
	return signs(func(g cgt.Game) retro.Outcome {
		if int(g) >= len(known) {
			known = append(known, make([]uint8, int(g)+1-len(known))...)
		}
		if known[g] == 0 {
			known[g] = 1 + uint8(store.Outcome(g))
		}
		return retro.Outcome(known[g] - 1)
	})
}

func valueColumns(s Section, source *rows.Source) error {
	forms, err := s.ReadForms()
	if err != nil {
		return err
	}
	text := func(id uint32) (string, error) {
		if uint(id) >= uint(len(forms)) {
			return "", s.Pack.Damaged("it has no value %d", id)
		}
		return s.Describer.text(forms[id])
	}
	ids, err := open[uint32](s, s.colourings())
	source.Add(rows.Labels(ids, text, func(b *formats.Boards) *formats.Labels { return &b.Value }), rows.ValuesAfter(s.valueAfter))
	return err
}
