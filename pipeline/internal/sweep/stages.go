package sweep

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"negative/internal/progress"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/retro/cgt"
)

// Build writes those of some files that are missing. Its stages run at once, and the first error
// stops them all:
//
//	solve ─tables─▶ release ─files of rows─▶ write rows
func (s *Sweep) Build(ctx context.Context, files layout.Files) error {
	missing := s.Data.Missing(files)
	s.forms = nil
	rows := work.Where(missing, (*layout.File).IsRows)
	solver := s.Solver(s.Data)
	if len(rows) > 0 {
		solver.Memory -= int64(dataset.RowWorkers(s.Env)) * dataset.RowWorkerMemory
	}

	g, ctx := errgroup.WithContext(ctx)
	solved, ready := make(chan *layout.File, 1), make(chan *layout.File, 1)
	count := rows.Rows()
	g.Go(func() error {
		defer close(solved)
		solver.Written = func(f *layout.File) error {
			select {
			case solved <- f:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		if err := solver.Solve(ctx, s.Groups.Jobs(), missing); err != nil {
			return err
		}
		s.forms = solver.forms
		return nil
	})
	g.Go(func() error {
		defer close(ready)
		return s.release(ctx, rows, solved, ready)
	})
	g.Go(func() error { return s.writeRows(ctx, count, ready) })
	stop := progress.Every(max(s.SaveEvery, time.Second), s.refresh)
	defer stop()
	return g.Wait()
}

// release passes on each file of rows once its tables are whole. It never keeps the solver waiting.
// The largest goes first, so that no worker ends with it alone.
func (s *Sweep) release(ctx context.Context, waiting layout.Files, solved <-chan *layout.File, ready chan<- *layout.File) error {
	slices.SortStableFunc(waiting, func(a, b *layout.File) int { return cmp.Compare(b.Rows(), a.Rows()) })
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
func (s *Sweep) writeRows(ctx context.Context, rows int64, ready <-chan *layout.File) error {
	if rows == 0 {
		<-ready // which is closed when the solver is done
		return nil
	}
	task := s.Display.Start("rows", "rows", float64(rows))
	reader := s.Data.Reader(cgt.NewStore(s.Memory))
	defer reader.Close()
	g, stop := errgroup.WithContext(ctx)
	for range dataset.RowWorkers(s.Env) {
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
	task.End(new(cmp.Or(err, ctx.Err())))
	return err
}

// Forget frees the store of values that the last build left for the summary.
func (s *Sweep) Forget() { s.forms = nil }
