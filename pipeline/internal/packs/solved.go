package packs

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"negative/retro"
	"negative/retro/cgt"
)

// In a pack of tables/, each shape has a section under its name, in the order of its colourings.

// formsSection is the section of a pack of values that holds its distinct values.
const formsSection = "forms"

func colourings(shape retro.Shape) int64 { return 1 << min(shape.Squares(), retro.MaxNumbered) }
func words(shape retro.Shape) int64      { return (colourings(shape) + 63) / 64 }

// writeShape writes a shape's section from arrays that must each have the given length.
func writeShape[T Element](p *Writer, shape retro.Shape, length int64, parts ...[]T) error {
	for _, part := range parts {
		if int64(len(part)) != length {
			return p.fail(fmt.Errorf("the table of %s has length %d and should have %d", shape, len(part), length))
		}
	}
	return WriteSection(p, shape.Name(), parts...)
}

// readShape returns nil if the pack does not hold the shape.
func readShape[T Element](p *Pack, shape retro.Shape, length int64) ([]T, error) {
	name := shape.Name()
	if p.Section(name) == nil {
		return nil, nil
	}
	return ReadSection[T](p, name, length)
}

// WriteOutcomes adds a shape to a pack of outcomes, at a bit a board.
func (p *Writer) WriteOutcomes(shape retro.Shape, t *retro.OutcomeTable) error {
	return writeShape(p, shape, words(shape), t.AliceWinsFirst)
}

// ReadOutcomes reads a shape from a pack of outcomes, or returns nil if it is not there.
func (p *Pack) ReadOutcomes(rules retro.Rules, shape retro.Shape) (*retro.OutcomeTable, error) {
	bits, err := readShape[uint64](p, shape, words(shape))
	if bits == nil {
		return nil, err
	}
	if n := colourings(shape); n < 64 && bits[0]>>n != 0 {
		return nil, p.damaged("the table of %s has bits past its last board", shape)
	}
	return &retro.OutcomeTable{Rules: rules, Squares: shape.Squares(), AliceWinsFirst: bits}, nil
}

// WriteGrundy adds a shape to a pack of Grundy values, at a byte a board.
func (p *Writer) WriteGrundy(shape retro.Shape, grundy []uint8) error {
	return writeShape(p, shape, colourings(shape), grundy)
}

// ReadGrundy reads a shape from a pack of Grundy values, or returns nil if it is not there.
func (p *Pack) ReadGrundy(shape retro.Shape) ([]uint8, error) {
	return readShape[uint8](p, shape, colourings(shape))
}

// WritePresses adds a shape to a pack of presses: all the free ones, then all the white-only.
func (p *Writer) WritePresses(shape retro.Shape, t *retro.PressTable) error {
	return writeShape(p, shape, colourings(shape), t.Free, t.White)
}

// ReadPresses reads a shape from a pack of presses, or returns nil if it is not there.
func (p *Pack) ReadPresses(shape retro.Shape) (*retro.PressTable, error) {
	n := colourings(shape)
	both, err := readShape[uint8](p, shape, 2*min(n, math.MaxInt64/2))
	if both == nil {
		return nil, err
	}
	return &retro.PressTable{Free: both[:n:n], White: both[n:]}, nil
}

// WriteValues writes every section of a pack of values. It asks once for the values of each
// shape, by colouring, and stores a uint32 for each: its place among the forms. Forms are numbered as
// they are first met, and their section comes last. It returns them, as [Pack.ReadForms] would.
func (p *Writer) WriteValues(store *cgt.Store, shapes []retro.Shape, values func(retro.Shape) ([]cgt.Game, error)) (forms []cgt.Game, _ error) {
	var ids []uint32
	var idOf []uint32 // by handle, counted from 1
	for _, shape := range shapes {
		games, err := values(shape)
		if err == nil && int64(len(games)) != colourings(shape) {
			err = fmt.Errorf("%s has %d values and should have %d", shape, len(games), colourings(shape))
		}
		if err == nil {
			err = p.Begin(shape.Name())
		}
		if err != nil {
			return nil, p.fail(err)
		}
		idOf = append(idOf, make([]uint32, max(int(slices.Max(games))+1-len(idOf), 0))...)
		for some := range slices.Chunk(games, blockSize) {
			ids = ids[:0]
			for _, g := range some {
				if idOf[g] == 0 {
					forms = append(forms, g)
					idOf[g] = uint32(len(forms))
				}
				ids = append(ids, idOf[g]-1)
			}
			if err := WriteArray(p, ids); err != nil {
				return nil, err
			}
		}
	}
	encoded, err := store.Encode(forms)
	if err != nil {
		return nil, p.fail(err)
	}
	return forms, WriteSection(p, formsSection, encoded)
}

// ReadForms reads the distinct values of a pack of values into a store, and returns them by id.
func (p *Pack) ReadForms(store *cgt.Store) ([]cgt.Game, error) {
	encoded, err := ReadSection[uint8](p, formsSection, -1)
	if err != nil {
		return nil, err
	}
	forms, err := store.Decode(encoded)
	if _, stopped := errors.AsType[*cgt.LimitError](err); stopped && !errors.Is(err, cgt.ErrOverflow) {
		return nil, fmt.Errorf("%s: %w", p.file.Name(), err) // the store is full or was interrupted; the file may be sound
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", p.damaged("its forms cannot be read"), err)
	}
	return forms, nil
}

// ReadValues reads a shape from a pack of values, given the pack's forms, or returns nil if it is
// not there.
func (p *Pack) ReadValues(forms []cgt.Game, shape retro.Shape) ([]cgt.Game, error) {
	games, err := readShape[cgt.Game](p, shape, colourings(shape)) // ids, until each is looked up
	if games == nil {
		return nil, err
	}
	for colouring, id := range games {
		if uint(id) >= uint(len(forms)) {
			return nil, p.damaged("the value of %s is not among its forms", shape.Board(uint64(colouring)))
		}
		games[colouring] = forms[id]
	}
	return games, nil
}
