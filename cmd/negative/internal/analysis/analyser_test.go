package analysis

import (
	"errors"
	"testing"

	"negative/retro"
	"negative/retro/cgt"
)

func analyserWith(t *testing.T, memory int64, tables func(*cgt.Store) (retro.Tables, error)) *Analyser {
	t.Helper()
	a, err := NewAnalyser(Settings{Memory: memory, Effort: 1, Tables: tables})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func noTables(*cgt.Store) (retro.Tables, error) { return nil, nil }

func TestEarlierQuestionsDoNotCrowdOutLaterOnes(t *testing.T) {
	b := retro.MustParseBoard("ABBABAABBBABAB")
	want, err := analyserWith(t, 1<<30, noTables).Solve(t.Context(), b)
	if err != nil {
		t.Fatal(err)
	}
	a := analyserWith(t, 4<<20, noTables)
	if _, err := a.Calculate(t.Context(), "1"); err != nil {
		t.Fatal(err)
	}
	for n := int64(100); cgt.Try(func() { a.store.Integer(n) }) == nil; {
		n++
	}
	if got, err := a.Solve(t.Context(), b); err != nil || got.Text() != want.Text() {
		t.Errorf("with a full store: %+v, %v", got, err)
	}
}

type damagedPresses struct{ retro.Tables }

var errDamaged = errors.New("damaged")

func (damagedPresses) Table(key retro.TableKey) (any, error) {
	if key.Kind != string(retro.Presses) {
		return nil, nil
	}
	return nil, errDamaged
}

func TestDamageIsAnErrorAndNotAnOmission(t *testing.T) {
	a := analyserWith(t, 1<<30, func(s *cgt.Store) (retro.Tables, error) { return damagedPresses{retro.NewMemoryTables(s)}, nil })
	if _, err := a.Solve(t.Context(), retro.MustParseBoard("AAB")); !errors.Is(err, errDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestSecondPlayerWinIsWorthZero(t *testing.T) {
	a := analyserWith(t, 1<<30, noTables)
	a.Brief = true
	got, err := a.Solve(t.Context(), retro.MustParseBoard("A^16/A^16"))
	if err != nil || got.Outcome != retro.P || got.Value.Value == nil || *got.Value.Value != "0" || len(got.LeftOut) > 0 {
		t.Errorf("got %+v, %v", got, err)
	}
}
