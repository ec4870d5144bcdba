package budget

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"negative/internal/guard"
	"negative/internal/pages"
	"negative/internal/usertext"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/summary"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
	"negative/retro/cgt"
)

// Run grows a dataset, which the caller has locked, in steps that each leave it complete, until no further
// size fits before the end. It returns the last step's sweep and reports, and how far each part has come.
func (s *Schedule) Run(ctx context.Context, data *dataset.Dataset, end Deadline) (*sweep.Sweep, pages.Report, []Reach, error) {
	s.data = data
	for _, p := range s.parts {
		p.why = "" // which was only expected
	}
	var last *sweep.Sweep
	var report pages.Report
	for spent := 0.0; ; {
		var step Target
		_, err := measure(ctx, func(float64) bool { return end.left() < 0 }, func(ctx context.Context) error {
			disk, err := s.freeDisk()
			if err == nil {
				step, err = s.step(ctx, s.sizes, spent, end.left(), disk)
			}
			return err
		})
		if errors.Is(err, errLate) {
			step.Sizes, err = s.sizes, nil
		}
		grows := err == nil && !slices.Equal(step.Sizes, s.sizes)
		if err == nil && (grows || last == nil) {
			var seconds float64
			seconds, err = measure(ctx, func(float64) bool { return false }, func(ctx context.Context) (err error) {
				last, report, err = s.take(ctx, step, end)
				return err
			})
			spent += seconds
		}
		if err == nil && !grows && s.isEmpty(s.sizes) {
			err = fmt.Errorf("nothing was solved in the time:%s", s.reasons())
		}
		if err != nil || !grows {
			return last, report, s.Reach(s.sizes), err
		}
		if last != nil {
			s.env.Display.Logf("the results so far are in %s; %s left", s.data.Path(summary.IndexPath), usertext.Duration(max(end.left(), 0)))
		}
	}
}

// take makes the parts of a step, and completes the dataset at the sizes that are then finished. If there
// are none, it returns no sweep.
func (s *Schedule) take(ctx context.Context, step Target, end Deadline) (_ *sweep.Sweep, report pages.Report, err error) {
	if s.isEmpty(step.Sizes) {
		return nil, report, nil
	}
	sw, done, err := s.begin(ctx, step.Sizes)
	if err != nil {
		return nil, report, err
	}
	short, err := s.makeParts(ctx, sw, step, end)
	if err != nil {
		return nil, report, err
	}
	if short {
		if s.data, err = s.data.Reopen(); err != nil {
			return nil, report, err
		}
		s.noteFinished()
		if s.isEmpty(s.sizes) {
			return nil, report, nil
		}
		if sw, done, err = s.begin(ctx, s.sizes); err != nil {
			return nil, report, err
		}
	}
	if done {
		report, err = sw.Answers(ctx, s.env)
	} else {
		report, err = sw.Run(ctx, s.env, 0)
	}
	if err == nil {
		s.data, err = s.data.Reopen()
	}
	if err != nil {
		return nil, report, err
	}
	s.closing = 0
	s.noteFinished()
	if !short {
		s.sizes = step.Sizes
	}
	return sw, report, nil
}

// begin gives the dataset the settings of some sizes, and reports whether it has them all already.
func (s *Schedule) begin(ctx context.Context, sizes []int) (_ *sweep.Sweep, done bool, err error) {
	sw, err := sweep.New(s.Settings(sizes), s.data)
	if err != nil {
		return nil, false, err
	}
	sw.KeepsReports = true
	done, err = sw.Inspect(ctx, s.env)
	return sw, done, err
}

// makeParts does the work of each part that a step raises, and reports whether any fell short. Each has a
// deadline of its own, so one that overruns loses its own next size and nothing else.
func (s *Schedule) makeParts(ctx context.Context, sw *sweep.Sweep, step Target, end Deadline) (short bool, err error) {
	const slack = 2 // times its price, which a part may take even if that is more than its share
	runner := sw.Runner(s.env)
	defer runner.Close()
	growing, later := 0.0, step.Seconds // the seconds of what comes after the part in hand
	for i := range s.parts {
		if step.Sizes[i] > s.sizes[i] {
			growing++
		}
	}
	for i, p := range s.parts {
		size := step.Sizes[i]
		if size <= s.sizes[i] {
			continue
		}
		expected := step.offers[i].own * p.pace()
		later -= expected
		allowed := min(max(end.left()/growing, slack*expected), max(end.left()-later, expected))
		if end.left() < step.closing {
			short = true
			continue
		}
		late := func(awake float64) bool { return awake > allowed || end.left() < step.closing }
		seconds, err := measure(ctx, late, func(ctx context.Context) error {
			return guard.Scope(ctx, func(ctx context.Context) error {
				err := p.make(ctx, sw, runner, s.env, size)
				if err != nil {
					runner.Close()
				}
				return err
			})
		})
		p.priced, p.taken = p.priced+step.offers[i].own, p.taken+seconds
		switch {
		case err == nil:
			continue
		case ctx.Err() != nil:
			return false, ctx.Err()
		case errors.Is(err, errLate):
			p.why = fmt.Sprintf("size %d was stopped after %s, where it was priced at %s",
				size, usertext.Duration(seconds), usertext.Duration(step.offers[i].own))
			p.overran(step.offers[i].own, seconds)
		case errors.Is(err, work.ErrRefused), errors.Is(err, cgt.ErrMemory), errors.Is(err, guard.ErrBudget):
			p.why, p.limit = fmt.Sprintf("size %d was refused: %v", size, err), size-1
		default:
			return false, fmt.Errorf("%s: %w", p.what, err)
		}
		s.env.Display.Logf("%s: %s; keeping the sizes that are finished", p.what, p.why)
		short = true
	}
	return short, nil
}
