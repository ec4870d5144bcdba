package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"negative/internal/usertext"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/summary"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
)

// A Reach says how far a timed run takes one part of a config.
type Reach struct {
	What    string `json:"what"`
	UpTo    int    `json:"up_to"`   // 0 if it is left out
	Ceiling int    `json:"ceiling"` // the config's size
}

func (r Reach) String() string {
	if r.UpTo == 0 {
		return fmt.Sprintf("%s: left out", r.What)
	}
	return fmt.Sprintf("%s: %d of %d", r.What, r.UpTo, r.Ceiling)
}

// A timedRun grows a dataset towards a config's sizes, in steps that each leave it complete.
type timedRun struct {
	*sweep.Growth
	env   work.Env
	data  *dataset.Dataset
	sizes sweep.Sizes // that are finished
}

// newTimedRun also returns what the run expects to reach in some time.
func newTimedRun(c *Config, data *dataset.Dataset, env work.Env, o Options) (_ *timedRun, expected sweep.Target, err error) {
	r := &timedRun{env: env, data: data}
	if r.Growth, err = sweep.NewGrowth(c.settings, data, o.Prune, env); err != nil {
		return nil, expected, err
	}
	env.Display.Logf("working out what fits in %s", usertext.Duration(o.For.Seconds()))
	r.sizes = r.Reached(data, nil)
	if expected, err = r.Expect(data, r.sizes, o.For.Seconds()); err == nil && !slices.ContainsFunc(expected.Sizes, func(size int) bool { return size > 0 }) {
		err = work.Refuse("no part of this sweep fits in %s, with %s of memory and the free disk; \"negative plan\" without --for prices it",
			o.For, usertext.Bytes(float64(env.Memory)))
	}
	return r, expected, err
}

func (r *timedRun) reach(sizes sweep.Sizes) (all []Reach) {
	r.Each(sizes, func(what string, size, ceiling int) { all = append(all, Reach{what, size, ceiling}) })
	return all
}

func runTimed(ctx context.Context, c *Config, env work.Env, o Options, start time.Time) (_ *Result, err error) {
	before, err := c.survey()
	if err != nil {
		return nil, err
	}
	r, expected, err := newTimedRun(c, before, env, o)
	if err != nil {
		return nil, err
	}
	var lock *dataset.Lock
	if r.data, lock, err = claimUnchanged(before, env); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, lock.Release()) }()
	if len(r.Kept) > 0 {
		env.Display.Logf("%s", keptNote(c.Output, r.Kept))
	}
	var lines strings.Builder
	for _, reach := range r.reach(expected.Sizes) {
		lines.WriteString("\n  " + reach.String())
	}
	env.Display.Logf("expecting to reach these sizes, in about %s:%s", usertext.Duration(expected.Seconds), lines.String())

	if err := r.grow(ctx, start.Add(o.For)); err != nil {
		return nil, carryOn(err)
	}
	s, answers, err := r.run(ctx, r.sizes)
	if err == nil {
		err = writeRunRecord(r.data, env, start)
	}
	if err != nil {
		return nil, carryOn(err)
	}
	warnOfStrays(s, env)
	result := result(s, true, answers)
	result.Reach = r.reach(r.sizes)
	return result, nil
}

// grow takes steps until no more fits before the end. Their times so far correct the prices of the
// next. One that runs late is stopped, and what it has finished is kept.
func (r *timedRun) grow(ctx context.Context, end time.Time) error {
	const prior, fastest = 5, 0.5 // seconds that count as rightly priced; the least ratio of a time to its price
	for start, priced := time.Now(), 0.0; ; {
		pace := max((time.Since(start).Seconds()+prior)/(priced+prior), fastest)
		step, err := r.Next(r.data, r.sizes, priced, time.Until(end).Seconds()/pace)
		if err != nil || step.Sizes == nil {
			return err
		}
		timed, cancel := context.WithDeadline(ctx, end.Add(-time.Duration(pace*step.Closing*float64(time.Second))))
		_, _, err = r.run(timed, step.Sizes)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
			r.env.Display.Logf("the time is up; keeping the sizes that are finished")
			r.sizes = r.Reached(r.data, r.sizes)
			return nil
		} else if err != nil {
			return err
		}
		r.sizes, priced = step.Sizes, priced+step.Seconds
		r.env.Display.Logf("the results so far are in %s; %s left", r.data.Path(summary.IndexPath), usertext.Duration(max(time.Until(end).Seconds(), 0)))
	}
}

// run makes the dataset of some sizes.
func (r *timedRun) run(ctx context.Context, sizes sweep.Sizes) (s *sweep.Sweep, answers sweep.Answers, err error) {
	if s, err = sweep.New(r.Settings(sizes), r.data); err != nil {
		return nil, answers, err
	}
	s.KeepsReports = true
	done, err := s.Inspect(ctx, r.env)
	if done {
		answers, err = s.Answers(ctx, r.env, s.Questions)
	} else if err == nil {
		answers, err = s.Run(ctx, r.env, 0)
	}
	again, lost := r.data.Reopen()
	if lost != nil {
		return nil, answers, errors.Join(err, lost)
	}
	r.data = again
	return s, answers, err
}
