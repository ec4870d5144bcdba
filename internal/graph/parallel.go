package graph

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Workers returns the given number of workers or, for 0, one for each core.
func Workers(workers int) int {
	if workers < 1 {
		return runtime.GOMAXPROCS(0)
	}
	return workers
}

// Parallel calls do for each i below n, with the number of the worker that makes the call, until the
// first error.
func Parallel(ctx context.Context, workers, n int, do func(worker, i int) error) error {
	var next atomic.Int64
	work := func(worker int) error {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			err := ctx.Err()
			if err == nil {
				err = do(worker, i)
			}
			if err != nil {
				next.Store(int64(n))
				return err
			}
		}
		return nil
	}
	if min(workers, n) <= 1 {
		return work(0)
	}
	var group errgroup.Group
	for worker := range min(workers, n) {
		group.Go(func() error { return work(worker) })
	}
	return group.Wait()
}

// Rounds looks at n items in parallel, a run of them to each set of notes, and between rounds
// merges the notes one by one in the items' order. So looking can read a catalogue without locks,
// and merging adds to it in an order that does not depend on the workers.
func Rounds[Notes any](ctx context.Context, workers, n, run int, look func(*Notes, int), merge func(*Notes) error) error {
	runs := (n + run - 1) / run
	notes := make([]Notes, min(runs, 32*workers))
	for first := 0; first < runs; first += len(notes) {
		round := notes[:min(len(notes), runs-first)]
		err := Parallel(ctx, workers, len(round), func(_, j int) error {
			for i := (first + j) * run; i < min((first+j+1)*run, n); i++ {
				look(&round[j], i)
			}
			return nil
		})
		for j := 0; err == nil && j < len(round); j++ {
			err = merge(&round[j])
		}
		if err != nil {
			return err
		}
	}
	return nil
}
