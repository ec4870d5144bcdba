package search

import (
	"errors"
	"testing"

	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

func TestTablesAreReadInPlaceOfSearching(t *testing.T) {
	searcher := New(Options{})
	tables := retro.NewMemoryTables(searcher.Store())
	var shapes []retro.Shape
	for _, name := range []string{"1x7", "2x3", "ring6", "###/#--/#--"} {
		shape := testkit.Must(retro.ParseShape(name))
		shapes = append(shapes, shape)
		outcomes := &retro.OutcomeTable{Rules: retro.PartisanMisere, Squares: shape.Squares(), AliceWinsFirst: retro.NewBits(shape.Squares())}
		var values []cgt.Game
		var heaps []uint8
		for c := range uint64(1) << shape.Squares() {
			values = append(values, testkit.Must(searcher.Value(t.Context(), retro.Partisan, shape.Board(c))))
			heaps = append(heaps, uint8(testkit.Must(searcher.Grundy(t.Context(), shape.Board(c)))))
			if testkit.Must(searcher.WinsFirst(t.Context(), retro.PartisanMisere, shape.Board(c), retro.Alice)) {
				outcomes.AliceWinsFirst.Set(c)
			}
		}
		tables.Set(retro.Values.Key(retro.Partisan, shape), values)
		tables.Set(retro.Grundy.Key(retro.Impartial, shape), heaps)
		tables.Set(retro.Outcomes.Key(outcomes.Rules, shape), outcomes)
	}
	reader := New(Options{Tables: tables, Steps: 5}) // too few to search
	for i, shape := range shapes {
		for c := range uint64(1) << shape.Squares() {
			b := shape.Board(c).Reverse()
			if testkit.Must(reader.Outcome(t.Context(), retro.PartisanMisere, b)) != testkit.Must(searcher.Outcome(t.Context(), retro.PartisanMisere, b)) {
				t.Errorf("%s: the outcome differs", b)
			}
			if i < 3 {
				b = retro.Sum(b, shapes[0].Board(c))
			}
			for _, rules := range []retro.Rules{retro.Partisan, retro.Impartial} {
				if want := testkit.Must(searcher.Value(t.Context(), rules, b)); testkit.Must(reader.Value(t.Context(), rules, b)) != want {
					t.Errorf("%s, %s: the value differs", rules, b)
				}
			}
		}
	}
	elsewhere := New(Options{Tables: tables, Store: cgt.NewStore(0), Steps: 5})
	for c := range uint64(1) << shapes[0].Squares() {
		b := shapes[0].Board(c)
		got := elsewhere.Store().String(testkit.Must(elsewhere.Value(t.Context(), retro.Partisan, b)))
		if want := searcher.Store().String(testkit.Must(searcher.Value(t.Context(), retro.Partisan, b))); got != want {
			t.Errorf("%s has the value %s in another store, want %s", b, got, want)
		}
	}
}

type damagedTables struct{ retro.Tables }

var errDamaged = errors.New("damaged")

func (damagedTables) Table(key retro.TableKey) (any, error) {
	if key.Kind != string(retro.Values) {
		return nil, nil
	}
	return nil, errDamaged
}

func TestDamagedTablesAreAnError(t *testing.T) {
	s := New(Options{Tables: damagedTables{retro.NewMemoryTables(cgt.NewStore(0))}})
	if _, err := s.Outcome(t.Context(), retro.Partisan, retro.MustParseBoard("ABBA")); !errors.Is(err, errDamaged) {
		t.Errorf("got %v", err)
	}
}
