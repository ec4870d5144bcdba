package sweep

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"negative/pipeline/internal/export"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/price"
	"negative/pipeline/internal/solve"
	"negative/pipeline/internal/stage"
	"negative/retro/cgt"
)

// build writes those of some files that are missing. Its stages run at once, and the first error
// stops them all:
//
//	plan ─jobs─▶ solve ─tables─▶ release ─files of rows─▶ write rows
func (s *Sweep) build(ctx context.Context, env stage.Env, files []*layout.File) error {
	missing := s.Data.Missing(files)
	rows := slices.DeleteFunc(slices.Clone(missing), func(f *layout.File) bool { return !f.Kind.IsRows() })
	solving := env
	if solving.Memory -= price.Overhead(s.Groups); len(rows) > 0 {
		solving.Memory -= int64(export.Workers(env)) * export.WorkerMemory
	}

	g, ctx := errgroup.WithContext(ctx)
	jobs, solved, ready := make(chan *solve.Job, 1), make(chan *layout.File, 1), make(chan *layout.File, 1)
	written := make(chan struct{})
	g.Go(func() error {
		defer close(jobs)
		return send(ctx, jobs, solve.Jobs(s.Groups)...)
	})
	g.Go(func() error {
		defer close(solved)
		w := solve.Writer{Env: solving, Data: s.Data, Forms: &s.forms, Written: func(f *layout.File) error { return send(ctx, solved, f) }}
		for job := range jobs {
			if err := w.Solve(ctx, job, missing); err != nil {
				return err
			}
		}
		return nil
	})
	g.Go(func() error {
		defer close(ready)
		return s.release(ctx, rows, solved, ready)
	})
	g.Go(func() error {
		defer close(written)
		return s.writeRows(ctx, env, export.Rows(rows...), ready)
	})
	g.Go(func() error {
		s.checkpointEvery(env, written)
		return nil
	})
	return g.Wait()
}

func send[T any](ctx context.Context, to chan<- T, items ...T) error {
	for _, item := range items {
		select {
		case to <- item:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// release passes on each file of rows once its tables are whole. It never keeps the solver waiting.
func (s *Sweep) release(ctx context.Context, waiting []*layout.File, solved <-chan *layout.File, ready chan<- *layout.File) error {
	waiting = slices.Clone(waiting)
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
func (s *Sweep) writeRows(ctx context.Context, env stage.Env, rows int64, ready <-chan *layout.File) error {
	if rows == 0 {
		<-ready // which is closed when the solver is done
		return nil
	}
	task := env.Display.Start("rows", "rows", float64(rows))
	reader := s.Data.Reader(cgt.NewStore(env.Memory))
	defer reader.Close()
	g, stop := errgroup.WithContext(ctx)
	for range export.Workers(env) {
		g.Go(func() error {
			for {
				select {
				case <-stop.Done():
					return stop.Err()
				case f, more := <-ready:
					if !more {
						return nil
					}
					if err := export.Write(stop, s.Data, reader, f, func(rows int) { task.Add(float64(rows)) }); err != nil {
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
