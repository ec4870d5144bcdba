package sweep

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"negative/internal/pack"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// A Solver runs the jobs that write a dataset's tables.
type Solver struct {
	work.Env
	Data    *dataset.Dataset
	Written func(*layout.File) error // if not nil, it is told of each file when that is whole

	forms *kinds.Forms // that the last job left
}

// Solver returns one for a dataset of the sweep's tables, with the memory that the sweep itself leaves.
func (s *Sweep) Solver(data *dataset.Dataset) *Solver {
	solver := &Solver{Env: s.Env, Data: data}
	solver.Memory -= s.Groups.Overhead()
	return solver
}

// Solve writes those of the missing files that some jobs make.
func (s *Solver) Solve(ctx context.Context, jobs []kinds.Job, missing layout.Files) error {
	for _, job := range jobs {
		if err := s.solve(ctx, job, missing, nil); err != nil {
			return err
		}
	}
	return nil
}

// solve writes those of the missing files that a job makes or, given a step, this task's share of them.
func (s *Solver) solve(ctx context.Context, job kinds.Job, missing layout.Files, step *kinds.LayerShare) error {
	job, owed := layout.Remaining(job, missing)
	if len(owed) == 0 {
		return nil
	}
	if s.forms != nil {
		s.forms = nil
		s.GiveBack()
	}
	defer s.GiveBack() // the next job may need all that this one had

	run := &kinds.SolverRun{Job: job, Env: s.Env, Saved: s.Data.Pieces, Share: step}
	for _, f := range owed {
		run.Sizes = append(run.Sizes, f.Squares)
	}
	run.Sizes = slices.Compact(run.Sizes)
	run.Yield = func(tables kinds.Solved) error {
		i := slices.IndexFunc(owed, func(f *layout.File) bool { return f.Kind == tables.Kind && f.Squares == tables.Squares })
		if i < 0 || s.Data.Holds(owed[i]) || step != nil && !step.Owns(slices.Index(kinds.All, tables.Kind)) {
			return nil
		}
		return s.write(owed[i], tables)
	}
	err := job.Kind.Solve(ctx, run)
	s.forms = run.Forms
	return err
}

// write stores some tables. Values appear only if they agree with the outcomes.
func (s *Solver) write(f *layout.File, tables kinds.Solved) error {
	err := s.Data.Write(f.Path, f.Recipe, func(file io.Writer) (int64, error) {
		w := pack.NewWriter(file)
		checked := make(chan error, 1)
		go func() { checked <- s.checkSigns(f, tables) }()
		err := tables.Write(w, f.Shapes())
		if err = cmp.Or(<-checked, err); err != nil {
			return 0, err
		}
		return f.Boards(), w.Close()
	})
	if err != nil || s.Written == nil {
		return err
	}
	return s.Written(f)
}

func (s *Solver) checkSigns(f *layout.File, tables kinds.Solved) error {
	if tables.Signs == nil {
		return nil
	}
	reader := s.Data.Reader(nil)
	defer reader.Close()
	for _, span := range f.Spans {
		outcomes, readErr := dataset.ReadAs(reader, retro.Outcomes, span)
		table, err := tables.Table(span.Shape)
		if err = cmp.Or(readErr, err); err != nil {
			return err
		}
		if c, gives, wrong := tables.Signs(table, outcomes); wrong {
			return fmt.Errorf("the solvers disagree on %s under %s rules: its value says %s and the bit solver %s; "+
				"this is a fault in the program or the machine, and no value of this size was written",
				span.Shape.Board(c), span.Rules, gives, outcomes.Outcome(c))
		}
	}
	return nil
}
