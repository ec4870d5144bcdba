// Package work holds what every stage of the pipeline works with: workers, memory, disk and a display
// of progress.
package work

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"negative/internal/graph"
	"negative/internal/progress"
)

// An Env is what a stage has to work with. None of it changes a result.
type Env struct {
	Workers   int
	Memory    int64
	Store     int64         // the part of Memory for the values of gathered tables; 0 means all of it
	Portable  bool          // whether to do without vector instructions
	SaveEvery time.Duration // how much work may be lost
	Display   *progress.Display
}

// A Share is the part of a stage's work that falls to one task of a cluster job.
type Share struct{ Task, Tasks int }

// Whole is all of the work.
var Whole = Share{Tasks: 1}

// Owns reports whether the i-th item of work is in the share.
func (s Share) Owns(i int) bool { return i%s.Tasks == s.Task }

// Where returns a new list of the items that pass a test.
func Where[S ~[]T, T any](items S, passes func(T) bool) S {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !passes(item) })
}

// Each calls do on every item, on at most the given number of goroutines, until one fails.
func Each[T any](ctx context.Context, workers int, items []T, do func(context.Context, T) error) error {
	g, stop := errgroup.WithContext(ctx)
	g.SetLimit(workers)
	for _, item := range items {
		if stop.Err() != nil {
			break
		}
		g.Go(func() error { return do(stop, item) })
	}
	return cmp.Or(g.Wait(), ctx.Err())
}

// Deal calls do once on each of some goroutines, and deals out among them the numbers below count. It
// suits many small items, and work that keeps a buffer or a subtotal from one item to the next.
func Deal(ctx context.Context, workers, count int, do func(indices iter.Seq[int]) error) error {
	var dealt atomic.Int64
	deal := func(ctx context.Context, _ struct{}) error {
		return do(func(yield func(int) bool) {
			for ctx.Err() == nil {
				if i := int(dealt.Add(1)) - 1; i >= count || !yield(i) {
					return
				}
			}
		})
	}
	if min(workers, count) == 1 {
		return cmp.Or(deal(ctx, struct{}{}), ctx.Err())
	}
	return Each(ctx, workers, make([]struct{}, min(workers, count)), deal)
}

// Runs calls do on runs of the numbers below count, on some goroutines, and returns the error of the first
// run that fails. It suits very many small items. One worker is the caller's own goroutine.
func Runs(ctx context.Context, workers, count int, do func(from, to int) error) error {
	const length = 1 << 10
	errs := make([]error, (count+length-1)/length)
	err := graph.Parallel(ctx, workers, len(errs), func(_, run int) error {
		errs[run] = do(run*length, min((run+1)*length, count))
		return errs[run]
	})
	return cmp.Or(append(errs, err)...)
}

// ErrRefused matches an error that is the fault of what was asked.
var ErrRefused = errors.New("refused")

type refusal struct{ error }

func (refusal) Is(target error) bool { return target == ErrRefused }
func (r refusal) Unwrap() error      { return r.error }

// Refuse returns an error that matches [ErrRefused].
func Refuse(format string, args ...any) error { return refusal{fmt.Errorf(format, args...)} }
