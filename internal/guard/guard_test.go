package guard

import (
	"bytes"
	"context"
	"errors"
	"runtime"
	"testing"
	"time"
)

const mib = 1 << 20

// guarded runs work within a budget, which the process must not reach.
func guarded(t *testing.T, budget int64, work func(context.Context) error) error {
	return Run(t.Context(), budget, func(error) { t.Error("the guard would have ended the program") }, work)
}

// hoard keeps more and more small objects, until it is stopped or has far more than any budget here.
func hoard(ctx context.Context) error {
	type link struct {
		next *link
		_    [7]*link
	}
	var last *link
	for i := 0; i < 512*mib/64 && ctx.Err() == nil; i++ {
		last = &link{next: last}
		if i%(mib/64) == 0 {
			time.Sleep(tick) // so that a busy machine gives the guard its turn
		}
	}
	if last.next == nil {
		return errors.New("it was stopped at once")
	}
	return ctx.Err()
}

func TestStoppedScopeLeavesTheRestToGoOn(t *testing.T) {
	err := Run(t.Context(), 128*mib, func(error) {}, func(ctx context.Context) error {
		if err := Scope(ctx, hoard); !errors.Is(err, ErrBudget) {
			t.Errorf("the scope ended with %v", err)
		}
		time.Sleep(10 * tick)
		return Ask(ctx, 48*mib)
	})
	if err != nil {
		t.Errorf("after the scope: %v", err)
	}
}

var garbage []byte

func TestGarbageIsNotRefused(t *testing.T) {
	err := guarded(t, 160*mib, func(ctx context.Context) error {
		kept := make([]byte, 80*mib) // which by default the collector would let garbage double
		for i := range 400 * mib / 4096 {
			garbage = make([]byte, 4096)
			garbage[0], kept[i*4096%len(kept)] = 1, 1
		}
		return ctx.Err()
	})
	if err != nil {
		t.Error(err)
	}
}

// The last collection found more than the budget live, and nothing that follows would start another.
func TestWhatHasBecomeGarbageIsNotRefused(t *testing.T) {
	garbage = bytes.Repeat([]byte{1}, 160*mib)
	runtime.GC()
	garbage = nil
	err := guarded(t, 128*mib, func(ctx context.Context) error {
		time.Sleep(20 * tick)
		return ctx.Err()
	})
	if err != nil {
		t.Error(err)
	}
}

func TestAskRefusesOnlyWhatCannotFit(t *testing.T) {
	for bytes, want := range map[int64]error{128 * mib: nil, 240 * mib: ErrBudget} {
		if err := guarded(t, 256*mib, func(ctx context.Context) error { return Ask(ctx, bytes) }); !errors.Is(err, want) {
			t.Errorf("asking for %d bytes gave %v", bytes, err)
		}
	}
	if err := Ask(t.Context(), 1<<60); err != nil {
		t.Errorf("with no guard: %v", err)
	}
}

func TestMeterAllocatesNothing(t *testing.T) {
	m := newMeter(0)
	defer m.close()
	if m.statm == nil {
		t.Skip("the system does not count pages")
	}
	allocations := testing.AllocsPerRun(100, func() {
		m.measure()
		m.passes(m.held, 0)
	})
	if allocations > 0 {
		t.Errorf("it allocates %v times", allocations)
	}
}
