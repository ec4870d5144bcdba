// Package export makes a dataset's files of rows from its tables, and checks them against tables.
package export

import (
	"context"
	"fmt"

	"negative/formats"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/packs"
	"negative/pipeline/internal/rows"
	"negative/pipeline/internal/stage"
	"negative/retro"
	"negative/retro/cgt"
	"negative/retro/search"
)

// WorkerMemory is what one worker holds while it writes a file, whatever the file's size.
const WorkerMemory = 100 << 20

// Workers returns how many files to write at once: one a core, within a third of the memory.
func Workers(env stage.Env) int { return max(min(env.Workers, int(env.Memory/3/WorkerMemory)), 1) }

var tables = map[layout.Kind]rows.Table{layout.Boards: rows.Boards, layout.Moves: rows.Moves, layout.LightsOut: rows.LightsOut}

func spans(f *layout.File) []rows.Span {
	spans := make([]rows.Span, len(f.Spans))
	for i, s := range f.Spans {
		spans[i] = rows.Span{Rules: f.Group.Rules, Shape: s.Shape, From: s.From, To: s.To}
	}
	return spans
}

// Rows returns the number of rows in some files, of which any tables count for nothing.
func Rows(files ...*layout.File) (count int64) {
	for _, f := range files {
		if f.Kind.IsRows() {
			count += tables[f.Kind].Count(spans(f)...)
		}
	}
	return count
}

// Write makes a file of rows, in each of its formats.
func Write(ctx context.Context, data *dataset.Dataset, from *dataset.Reader, f *layout.File, progress func(rows int)) error {
	count := Rows(f)
	if count >= formats.BatchRows {
		defer collect()
	}
	return data.WriteTable(f.Paths, f.Recipe, func(out formats.Outputs) (int64, error) {
		return count, tables[f.Kind].Write(ctx, out, spans(f), opener(ctx, from, f), progress)
	})
}

// Check holds a stored file of rows to some tables. A wrong cell is a [*rows.Mismatch].
func Check(ctx context.Context, path string, from *dataset.Reader, f *layout.File) error {
	return tables[f.Kind].Check(ctx, path, f.Schema, spans(f), opener(ctx, from, f))
}

func opener(ctx context.Context, from *dataset.Reader, f *layout.File) rows.Opener {
	members := map[retro.Shape]layout.Member{}
	for _, s := range f.Spans {
		members[s.Shape] = s.Member
	}
	var solver *search.Solver
	if f.Kind == layout.Moves {
		solver = search.New(search.Options{Tables: from.Cached(), Memory: WorkerMemory / 2})
	}
	describer := from.Store().Describer(WorkerMemory / 8)
	return func(span rows.Span) (rows.Source, error) {
		t := shapeTables{from: from, describer: describer, key: f.Group.Key, Member: members[span.Shape]}
		source := t.source()
		if solver != nil && t.Want.Has(layout.WantValues) {
			source.ValueAfter = func(colouring uint64, square int) (string, error) {
				value, err := solver.Value(ctx, span.Rules, span.Shape.Board(colouring).Take(square))
				if err != nil {
					return "", err
				}
				return text(describer, value)
			}
		}
		return source, t.err
	}
}

// shapeTables opens the tables of one shape, and keeps the first error.
type shapeTables struct {
	layout.Member
	from      *dataset.Reader
	describer *cgt.Describer
	key       layout.Key
	err       error
}

func (t *shapeTables) source() (s rows.Source) {
	boards := int64(1) << t.key.Squares
	if t.key.Puzzle {
		if both := open[uint8](t, layout.Presses, 2*boards); t.err == nil {
			s.Presses, s.WhitePresses = both.Slice(0, boards), both.Slice(boards, 2*boards)
		}
		return s
	}
	words, squares := (boards+63)/64, int64(t.key.Squares)
	s.Outcomes = open[uint64](t, layout.Outcomes, words)
	if takes, _ := t.from.Pack(t.key, layout.Takes); takes != nil { // a finished dataset has none
		planes := open[uint64](t, layout.Takes, squares*words)
		for square := int64(0); square < squares && t.err == nil; square++ {
			s.Takes = append(s.Takes, planes.Slice(square*words, (square+1)*words))
		}
	}
	if t.Want.Has(layout.WantRemoteness) {
		s.Remoteness = open[uint8](t, layout.Remoteness, boards)
	}
	switch {
	case !t.Want.Has(layout.WantValues):
	case t.key.Rules.Impartial():
		s.Grundy = open[uint8](t, layout.Grundy, boards)
	default:
		s.Values, s.ValueText = open[uint32](t, layout.Values, boards), t.valueText
	}
	return s
}

func open[T packs.Element](t *shapeTables, kind layout.Kind, count int64) (array packs.Array[T]) {
	pack, err := dataset.Require(t.from.Pack(t.key, kind))
	if err == nil {
		array, err = packs.OpenArray[T](pack, t.Name, count)
	}
	if t.err == nil {
		t.err = err
	}
	return array
}

func (t *shapeTables) valueText(id uint32) (string, error) {
	forms, err := t.from.Forms(t.key)
	if err != nil {
		return "", err
	}
	if uint(id) >= uint(len(forms)) {
		return "", fmt.Errorf("%s: %w: it has no value %d", layout.TablePath(t.key, layout.Values), formats.ErrDamaged, id)
	}
	return text(t.describer, forms[id])
}

func text(describer *cgt.Describer, value cgt.Game) (_ string, err error) {
	defer cgt.Catch(&err)
	return describer.String(value), nil
}
