package budget

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"negative/internal/guard"
	"negative/internal/usertext"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/summary"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
	"negative/retro/cgt"
)

// Run grows a dataset, which the caller has locked, in steps that each leave it complete, until no further
// size fits before the end. It returns the last step's sweep.
func (s *Schedule) Run(ctx context.Context, data *dataset.Dataset, end time.Time) (last *sweep.Sweep, _ error) {
	var expected string
	for _, reach := range s.Reach(s.Expected.Sizes) {
		expected += "\n  " + reach.String()
	}
	s.Display.Logf("expecting to reach these sizes, in about %s:%s", usertext.Duration(s.Expected.Seconds), expected)
	for _, p := range s.parts {
		p.why = "" // which was only expected
	}
	s.data, s.end, s.isFirstTry = data, end, s.isEmpty(s.Sizes)
	for spent := 0.0; ; {
		step, err := s.nextStep(ctx, spent)
		if err != nil {
			return last, err
		}
		grows := !slices.Equal(step.Sizes, s.Sizes)
		if !grows && s.isEmpty(s.Sizes) {
			return last, fmt.Errorf("nothing was solved in the time:%s", s.reasons())
		}
		if grows || last == nil {
			seconds, err := measure(ctx, func(float64) bool { return false }, func(ctx context.Context) (err error) {
				last, err = s.take(ctx, step)
				return err
			})
			if err != nil {
				return last, err
			}
			spent += seconds
		}
		if !grows {
			return last, nil
		}
		if last != nil {
			s.Display.Logf("the results so far are in %s; %s left", s.data.Path(summary.IndexPath), usertext.Duration(max(s.left(), 0)))
		}
	}
}

// nextStep chooses the step that follows the finished sizes. If the time is up meanwhile, it raises no part.
func (s *Schedule) nextStep(ctx context.Context, spent float64) (step Target, err error) {
	free, err := work.FreeDisk(s.data.Dir)
	if err != nil {
		return step, err
	}
	_, err = measure(ctx, func(float64) bool { return s.left() < 0 }, func(ctx context.Context) (err error) {
		step, err = s.step(ctx, s.Sizes, spent, s.left(), float64(free-s.spare))
		return err
	})
	if errors.Is(err, errLate) {
		return Target{Sizes: s.Sizes}, nil
	}
	return step, err
}

// take makes the parts of a step, and completes the dataset at the sizes that are then finished. If there
// are none, it returns no sweep.
func (s *Schedule) take(ctx context.Context, step Target) (*sweep.Sweep, error) {
	sw, err := s.begin(ctx, step.Sizes)
	if err != nil {
		return nil, err
	}
	short, err := s.makeParts(ctx, sw, step)
	if err != nil {
		return nil, err
	}
	if short {
		if err := s.reopen(); err != nil || s.isEmpty(s.Sizes) {
			return nil, err
		}
		if sw, err = s.begin(ctx, s.Sizes); err != nil {
			return nil, err
		}
	}
	if err := sw.Run(ctx, 0); err != nil {
		return nil, err
	}
	s.closing = 0
	err = s.reopen()
	if !short {
		s.Sizes = step.Sizes
	}
	return sw, err
}

// reopen reads the dataset again, and notes how far each part has come.
func (s *Schedule) reopen() (err error) {
	if s.data, err = s.data.Reopen(); err == nil {
		s.noteFinished()
	}
	return err
}

// begin gives the dataset the settings of some sizes.
func (s *Schedule) begin(ctx context.Context, sizes []int) (*sweep.Sweep, error) {
	sw, err := s.Sweep(sizes)
	if err != nil {
		return nil, err
	}
	sw.KeepsReports = true
	return sw, sw.Inspect(ctx)
}

// makeParts does the work of each part that a step raises, and reports whether any fell short. Each has a
// deadline of its own, so one that overruns loses its own next size and nothing else.
func (s *Schedule) makeParts(ctx context.Context, sw *sweep.Sweep, step Target) (short bool, err error) {
	const slack = 2 // times its price, which a part may take even if that is more than its share
	runner := sw.Runner()
	defer runner.Close()
	growing, later := 0.0, step.Seconds // the seconds of what comes after the part in hand
	for i := range s.parts {
		if step.Sizes[i] > s.Sizes[i] {
			growing++
		}
	}
	for i, p := range s.parts {
		size := step.Sizes[i]
		if size <= s.Sizes[i] {
			continue
		}
		priced := step.offers[i].own
		expected := priced * p.pace()
		later -= expected
		allowed := min(max(s.left()/growing, slack*expected), max(s.left()-later, expected))
		if s.left() < step.closing {
			short = true
			continue
		}
		if s.isFirstTry {
			allowed = max(allowed, firstTry)
		}
		sw.Forget()
		late := func(awake float64) bool { return awake > allowed || s.left() < step.closing }
		seconds, err := measure(ctx, late, func(ctx context.Context) error {
			return guard.CautiousScope(ctx, func(ctx context.Context) error {
				err := p.make(ctx, sw, runner, size)
				if err != nil || ctx.Err() != nil { // the guard wants the memory back
					runner.Close()
					sw.Forget()
				}
				return err
			})
		})
		s.isFirstTry = false
		p.priced, p.taken = p.priced+priced, p.taken+seconds
		switch {
		case err == nil:
			continue
		case ctx.Err() != nil:
			return false, ctx.Err()
		case errors.Is(err, errLate):
			p.why = fmt.Sprintf("size %d was stopped after %s, where it was priced at %s",
				size, usertext.Duration(seconds), usertext.Duration(priced))
			p.slowest = max(p.slowest, 2*seconds/max(priced, 1e-9)) // so it is taken to need twice as long
		case errors.Is(err, work.ErrRefused), errors.Is(err, cgt.ErrMemory), errors.Is(err, guard.ErrBudget):
			p.why = fmt.Sprintf("size %d was refused: %v", size, err)
			p.refusal, p.limit = p.why, size-1
			if g, ok := p.goal.(*questionGoal); ok && g.whole.Statement().Of != nil {
				// The rows of a [[table]] that filled the memory when they were counted would fill it again when
				// they are reported, where no part can be stopped. So they go, and the table aims much lower.
				p.limit = (s.Sizes[i] + size) / 2
				if err := runner.Drop(g.at(size)); err != nil {
					return false, err
				}
			}
		default:
			return false, fmt.Errorf("%s: %w", p.what, err)
		}
		s.Display.Logf("%s: %s; keeping the sizes that are finished", p.what, p.why)
		short = true
	}
	return short, nil
}
