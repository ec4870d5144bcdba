package sweep

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/retro/cgt"
)

// Build writes those of some files that are missing. Its stages run at once, and the first error
// stops them all:
//
//	solve ─tables─▶ release ─files of rows─▶ write rows
func (s *Sweep) Build(ctx context.Context, env work.Env, files []*layout.File) error {
	missing := s.Data.Missing(files)
	s.forms = nil
	rows := slices.DeleteFunc(slices.Clone(missing), func(f *layout.File) bool { return !f.Kind.IsRows() })
	solver := s.Solver(env, s.Data)
	if len(rows) > 0 {
		solver.Memory -= int64(dataset.RowWorkers(env)) * dataset.RowWorkerMemory
	}

	g, ctx := errgroup.WithContext(ctx)
	solved, ready := make(chan *layout.File, 1), make(chan *layout.File, 1)
	written := make(chan struct{})
	g.Go(func() error {
		defer close(solved)
		solver.Written = func(f *layout.File) error { return send(ctx, solved, f) }
		for _, job := range layout.Jobs(s.Groups) {
			if err := solver.Solve(ctx, job, missing, nil); err != nil {
				return err
			}
		}
		s.forms = solver.forms
		return nil
	})
	g.Go(func() error {
		defer close(ready)
		return s.release(ctx, rows, solved, ready)
	})
	g.Go(func() error {
		defer close(written)
		return s.writeRows(ctx, env, layout.Rows(rows...), ready)
	})
	g.Go(func() error {
		s.checkpointEvery(env, written)
		return nil
	})
	return g.Wait()
}

func send[T any](ctx context.Context, to chan<- T, item T) error {
	select {
	case to <- item:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// release passes on each file of rows once its tables are whole. It never keeps the solver waiting.
// The largest goes first, so that no worker ends with it alone.
func (s *Sweep) release(ctx context.Context, waiting []*layout.File, solved <-chan *layout.File, ready chan<- *layout.File) error {
	waiting = slices.SortedStableFunc(slices.Values(waiting), func(a, b *layout.File) int { return cmp.Compare(layout.Rows(b), layout.Rows(a)) })
	for {
		var next *layout.File
		var to chan<- *layout.File
		i := slices.IndexFunc(waiting, func(f *layout.File) bool { return len(s.Data.Held(f.Inputs)) == len(f.Inputs) })
		if i >= 0 {
			next, to = waiting[i], ready
		} else if solved == nil {
			return nil
		}
		select {
		case to <- next:
			waiting = slices.Delete(waiting, i, i+1)
		case _, open := <-solved:
			if !open {
				solved = nil
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// writeRows writes files of rows as they come, one on each worker.
func (s *Sweep) writeRows(ctx context.Context, env work.Env, rows int64, ready <-chan *layout.File) error {
	if rows == 0 {
		<-ready // which is closed when the solver is done
		return nil
	}
	task := env.Display.Start("rows", "rows", float64(rows))
	reader := s.Data.Reader(cgt.NewStore(env.Memory))
	defer reader.Close()
	g, stop := errgroup.WithContext(ctx)
	for range dataset.RowWorkers(env) {
		g.Go(func() error {
			for {
				select {
				case <-stop.Done():
					return stop.Err()
				case f, more := <-ready:
					if !more {
						return nil
					}
					if err := s.Data.WriteRows(stop, reader, f, func(rows int) { task.Add(float64(rows)) }); err != nil {
						return err
					}
				}
			}
		})
	}
	err := g.Wait()
	task.End(cmp.Or(err, ctx.Err()))
	return err
}

// Forget frees the store of values that the last build left for the summary.
func (s *Sweep) Forget() { s.forms = nil }
