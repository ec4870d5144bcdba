package pipeline

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"negative/internal/usertext"
	"negative/pipeline/internal/budget"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
)

// A Reach says how far a timed run takes one part of a config.
type Reach struct {
	What    string `json:"what"`
	UpTo    int    `json:"up_to"`         // 0 if it is left out
	Ceiling int    `json:"ceiling"`       // the config's size
	Why     string `json:"why,omitempty"` // it stops short of that
}

func (r Reach) String() string {
	if r.UpTo == 0 {
		return fmt.Sprintf("%s: left out, as %s", r.What, r.Why)
	}
	return fmt.Sprintf("%s: %d of %d", r.What, r.UpTo, r.Ceiling)
}

func reachOf(parts []budget.Reach) (all []Reach) {
	for _, p := range parts {
		all = append(all, Reach(p))
	}
	return all
}

// A timetable is a timed run before it starts.
type timetable struct {
	*budget.Schedule
	expected budget.Target
	sweep    *sweep.Sweep // at the expected sizes
	kept     []string
}

func newTimetable(ctx context.Context, c *Config, data *dataset.Dataset, env work.Env, o Options) (t timetable, err error) {
	ceilings, kept, err := widen(c, data, o.Prune)
	if err != nil {
		return t, err
	}
	if t.Schedule, err = budget.NewSchedule(ceilings, data, env); err != nil {
		return t, err
	}
	env.Display.Logf("working out what fits in %s", usertext.Duration(o.For.Seconds()))
	if t.expected, err = t.Expect(ctx, o.For); err != nil {
		return t, err
	}
	t.kept = kept
	t.sweep, err = sweep.New(t.Settings(t.expected.Sizes), data)
	return t, err
}

func runTimed(ctx context.Context, c *Config, env work.Env, o Options, start time.Time) (_ *Result, err error) {
	before, err := c.survey()
	if err != nil {
		return nil, err
	}
	t, err := newTimetable(ctx, c, before, env, o)
	if err != nil {
		return nil, err
	}
	data, lock, err := claimUnchanged(before, env)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, lock.Release()) }()
	announce(t.sweep, t.kept, env)
	t.sweep = nil // its lists may be long
	var lines strings.Builder
	for _, reach := range reachOf(t.Reach(t.expected.Sizes)) {
		lines.WriteString("\n  " + reach.String())
	}
	env.Display.Logf("expecting to reach these sizes, in about %s:%s", usertext.Duration(t.expected.Seconds), lines.String())

	s, report, reach, err := t.Run(ctx, data, budget.Deadline(start.Add(o.For)))
	if err == nil {
		err = writeRunRecord(s.Data, env, start)
	}
	if err != nil {
		return nil, carryOn(err)
	}
	warnOfStrays(s, env)
	result := result(s, true, report)
	result.Reach = reachOf(reach)
	return result, nil
}
