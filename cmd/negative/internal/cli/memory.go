package cli

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"negative/internal/usertext"
)

// codeMemory is what the program holds outside the heap, which the collector does not count.
const codeMemory = 36 << 20

// holdHeap holds the garbage collector to a budget for the process, and returns the heap's part of it.
func holdHeap(memory int64) int64 {
	heap := max(memory-codeMemory, memory/4)
	debug.SetMemoryLimit(heap)
	return heap
}

// withinMemory runs work whose needs cannot be known beforehand, and stops it if they pass a budget.
func withinMemory(ctx context.Context, memory int64, work func(context.Context) error) error {
	runtime.GC()                             // so that earlier work is not counted
	most := uint64(holdHeap(memory)) / 8 * 7 // the rest is for garbage
	full := badInput(fmt.Errorf("this needs more than %s of memory; allow more with --memory", usertext.Bytes(float64(memory))))
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
			if metrics.Read(live); live[0].Value.Uint64() > most {
				cancel(full)
			}
		}
	}()
	err := work(ctx)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}
