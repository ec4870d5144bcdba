package search

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"

	"negative/internal/oracle"
	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

func TestStepsCountTheWorkOfTheStore(t *testing.T) {
	b := painted(retro.StripShape(50), 0)
	first := New(Options{})
	second := New(Options{Store: first.Store()})
	testkit.Must(first.Value(t.Context(), retro.Partisan, b))
	testkit.Must(second.Value(t.Context(), retro.Partisan, b))
	if first.meter.taken <= second.meter.taken {
		t.Errorf("%d steps with an empty store, and %d with one that has done the sums", first.meter.taken, second.meter.taken)
	}
}

// fullStore returns a store with no room for another value.
func fullStore() *cgt.Store {
	store := cgt.NewStore(1)
	for n := int64(100); cgt.Try(func() { store.Integer(n) }) == nil; {
		n++
	}
	return store
}

func TestAFullStoreRefusesValues(t *testing.T) {
	_, err := New(Options{Store: fullStore()}).Value(t.Context(), retro.Partisan, painted(retro.StripShape(30), 0))
	if !errors.Is(err, ErrTooHard) || !errors.Is(err, cgt.ErrMemory) {
		t.Errorf("got %v", err)
	}
}

func TestLimitsLeaveTheSolverUsable(t *testing.T) {
	hard, easy := painted(retro.RectangleShape(8, 8), 1), retro.MustParseBoard("ABBA")
	for _, o := range []Options{{Steps: 1000}, {Memory: 1 << 17}} {
		s := New(o)
		for _, rules := range retro.AllRules() {
			if _, err := s.Outcome(t.Context(), rules, hard); !errors.Is(err, ErrTooHard) {
				t.Errorf("%+v, %s: the outcome gives %v", o, rules, err)
			}
			if got, want := testkit.Must(s.Outcome(t.Context(), rules, easy)), oracle.NewMinimax(rules).Outcome(easy); got != want {
				t.Errorf("%+v, %s: afterwards, the outcome is %s, want %s", o, rules, got, want)
			}
		}
		if _, err := s.Value(t.Context(), retro.Partisan, hard); !errors.Is(err, ErrTooHard) {
			t.Errorf("%+v: the value gives %v", o, err)
		}
	}
}

func TestNoRoomAtAll(t *testing.T) {
	if _, err := New(Options{Memory: 1}).Outcome(t.Context(), retro.Partisan, retro.MustParseBoard("AB")); !errors.Is(err, ErrMemory) {
		t.Errorf("got %v", err)
	}
}

func TestAbandonedWorkIsSound(t *testing.T) {
	b := painted(retro.RectangleShape(3, 4), 1)
	for _, rules := range retro.AllRules() {
		s := New(Options{})
		for steps := int64(1); ; steps += 7 {
			s.SetSteps(steps)
			got, err := s.Remoteness(t.Context(), rules, b, retro.Bob)
			if errors.Is(err, ErrTooHard) {
				continue
			}
			if want := oracle.NewMinimax(rules).Remoteness(b, retro.Bob); err != nil || got != want || steps == 1 {
				t.Errorf("%s: %d, %v within %d steps; want %d", rules, got, err, steps, want)
			}
			break
		}
	}
}

// cancellingTables cancel a search that is under way.
type cancellingTables struct {
	retro.Tables
	cancel func()
}

func (c cancellingTables) Table(key retro.TableKey) (any, error) {
	if key.Kind != string(retro.Outcomes) {
		return nil, nil
	}
	c.cancel()
	return nil, nil
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := New(Options{Tables: cancellingTables{retro.NewMemoryTables(cgt.NewStore(0)), cancel}})
	if _, err := s.Outcome(ctx, retro.PartisanMisere, painted(retro.RectangleShape(6, 7), 1)); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gives %v", err)
	}
}

func TestSolversShareAStore(t *testing.T) {
	store, b := cgt.NewStore(0), painted(retro.StripShape(24), 1)
	var values [4]cgt.Game
	var group sync.WaitGroup
	for i := range values {
		group.Go(func() { values[i] = testkit.Must(New(Options{Store: store}).Value(t.Context(), retro.Partisan, b)) })
	}
	if group.Wait(); len(slices.Compact(values[:])) != 1 {
		t.Errorf("the values differ: %v", values)
	}
}
