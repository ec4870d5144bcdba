package answer

import (
	"errors"
	"testing"

	"negative/retro"
	"negative/retro/cgt"
)

func deskWith(t *testing.T, memory int64, tables func(*cgt.Store) (retro.Tables, error)) *Desk {
	t.Helper()
	d, err := NewDesk(Settings{Memory: memory, Effort: 1, Tables: tables})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func noTables(*cgt.Store) (retro.Tables, error) { return nil, nil }

func TestEarlierQuestionsDoNotCrowdOutLaterOnes(t *testing.T) {
	b := retro.MustParseBoard("ABBABAABBBABAB")
	want, err := deskWith(t, 1<<30, noTables).Solve(t.Context(), b)
	if err != nil {
		t.Fatal(err)
	}
	d := deskWith(t, 4<<20, noTables)
	if _, err := d.Calculate(t.Context(), "1"); err != nil {
		t.Fatal(err)
	}
	for n := int64(100); cgt.Try(func() { d.store.Integer(n) }) == nil; {
		n++
	}
	if got, err := d.Solve(t.Context(), b); err != nil || got.Text() != want.Text() {
		t.Errorf("with a full store: %+v, %v", got, err)
	}
}

type damagedPresses struct{ retro.Tables }

var errDamaged = errors.New("damaged")

func (damagedPresses) Presses(retro.Shape) (*retro.PressTable, error) { return nil, errDamaged }

func TestDamageIsAnErrorAndNotAnOmission(t *testing.T) {
	d := deskWith(t, 1<<30, func(s *cgt.Store) (retro.Tables, error) { return damagedPresses{retro.NewMemoryTables(s)}, nil })
	if _, err := d.Solve(t.Context(), retro.MustParseBoard("AAB")); !errors.Is(err, errDamaged) {
		t.Errorf("got %v", err)
	}
}
