package retro_test

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"negative/internal/cached"
	"negative/retro"
)

func TestCachedTablesFetchEachTableOnce(t *testing.T) {
	held, lacking := retro.StripShape(1), retro.StripShape(2)
	var fetches atomic.Int32
	tables := cached.NewTables(nil, func(key retro.TableKey) (any, error) {
		if fetches.Add(1); key != retro.Remoteness.Key(retro.Impartial, held) {
			return nil, nil
		}
		return []uint8{0, 1}, nil
	})
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			if table, err := retro.Remoteness.Get(tables, retro.Impartial, held); err != nil || !slices.Equal(table, []uint8{0, 1}) {
				t.Errorf("got %v, %v", table, err)
			}
		})
	}
	if readers.Wait(); fetches.Load() != 1 {
		t.Errorf("one table was fetched %d times", fetches.Load())
	}
	for range 2 {
		if table, err := retro.Remoteness.Get(tables, retro.Impartial, lacking); table != nil || err != nil {
			t.Errorf("a table that is not held is %v, %v", table, err)
		}
	}
	if fetches.Load() != 3 {
		t.Error("the lack of a table was kept")
	}
}

type damagedGrundy struct{ *retro.MemoryTables }

var errDamaged = errors.New("damaged")

func (d damagedGrundy) Table(key retro.TableKey) (any, error) {
	if key.Kind == string(retro.Grundy) {
		return nil, errDamaged
	}
	return d.MemoryTables.Table(key)
}

func TestKindsAreReadThroughAnyTables(t *testing.T) {
	shape, tables := retro.StripShape(1), damagedGrundy{retro.NewMemoryTables(nil)}
	if _, err := retro.Grundy.Get(tables, retro.Impartial, shape); !errors.Is(err, errDamaged) {
		t.Errorf("the tables' own method was passed over: %v", err)
	}
	presses := &retro.PressTable{}
	tables.Set(retro.Presses.Key(retro.Partisan, shape), presses)
	if got, _ := retro.Presses.Get(tables, retro.ImpartialMisere, shape); got != presses {
		t.Error("presses depend on the rules")
	}
	if got, err := retro.Outcomes.Get(nil, retro.Partisan, shape); got != nil || err != nil {
		t.Errorf("no tables hold %v, %v", got, err)
	}
}
