package budget

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"negative/internal/progress"
	"negative/internal/usertext"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/keep"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
)

// A Schedule takes the sizes of some settings as ceilings, and chooses those of each step towards them.
// It always raises the part that would then take the least share of the time or of the disk, so all
// parts end with about equal shares.
type Schedule struct {
	Sizes    []int  // of each part, that are finished
	Expected Target // all the steps as one, were every price right, with a cost for each part that grows

	ceilings keep.Settings
	parts    []*part
	work.Env
	data *dataset.Dataset

	spare      int64   // the disk that is left free
	closing    float64 // the seconds that a step is known to take beside its parts
	end        time.Time
	isFirstTry bool // whether the dataset has nothing, and no part has been tried yet
}

// NewSchedule plans a run of some length, from what a dataset has finished. It refuses a time in which nothing can be done.
func NewSchedule(ctx context.Context, ceilings keep.Settings, data *dataset.Dataset, env work.Env, limit time.Duration) (*Schedule, error) {
	parts, err := partsOf(ceilings)
	if err != nil {
		return nil, err
	}
	free, err := work.FreeDisk(data.Dir)
	if err != nil {
		return nil, err
	}
	s := &Schedule{ceilings: ceilings, parts: parts, Env: env, data: data, spare: free / 10}
	s.noteFinished()
	env.Display.Logf("working out what fits in %s", usertext.Duration(limit.Seconds()))
	if err := s.fitFinished(limit); err != nil {
		return nil, err
	}
	return s, s.expect(ctx, limit, float64(free-s.spare))
}

// noteFinished reads from the dataset how far each part has come.
func (s *Schedule) noteFinished() {
	in := contents{results: ask.ResultsIn(s.data), runner: ask.NewRunner(s.Env, s.data, nil)}
	if was, err := sweep.New(s.data.Settings, s.data, work.Env{Display: progress.Quiet}, sweep.ToRead); err == nil {
		in.asked, in.whole = was.Wants, was.Wants.Without(was.Missing().Contents())
	}
	s.Sizes = make([]int, len(s.parts))
	for i, p := range s.parts {
		s.Sizes[i] = p.finished(in)
		s.Sizes[i] = min(s.Sizes[i], s.Sizes[p.under])
	}
}

// Sweep works out the settings that have the given sizes.
func (s *Schedule) Sweep(sizes []int) (*sweep.Sweep, error) {
	return sweep.New(s.settings(sizes), s.data, s.Env, sweep.ToGrow)
}

// settings returns those that have the given sizes. At the ceilings they are the config's own.
func (s *Schedule) settings(sizes []int) config.Settings {
	settings, whole := s.ceilings.Blank(), true
	for i, p := range s.parts {
		p.put(&settings, sizes[i])
		whole = whole && sizes[i] == p.ceiling
	}
	if whole {
		settings = s.ceilings.Settings
	}
	return s.ceilings.Covering(settings)
}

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

// Reach describes some sizes.
func (s *Schedule) Reach(sizes []int) (all []Reach) {
	for i, p := range s.parts {
		reach := Reach{What: p.what, UpTo: sizes[i], Ceiling: p.ceiling}
		if sizes[i] < p.ceiling {
			reach.Why = cmp.Or(p.why, "the time was up")
		}
		all = append(all, reach)
	}
	return all
}

// A Target is where a step ends.
type Target struct {
	Sizes []int
	Price

	offers  []offer // that were taken, for each part that it raises
	closing float64 // those of the seconds that sum up the dataset
}

// expect sets [Schedule.Expected] to the steps that fit in some time and disk.
func (s *Schedule) expect(ctx context.Context, limit time.Duration, disk float64) error {
	whole := &s.Expected
	whole.Sizes, whole.Steps = s.Sizes, make([]kinds.Cost, len(s.parts))
	for {
		step, err := s.step(ctx, whole.Sizes, whole.Seconds, limit.Seconds()-whole.Seconds, disk-whole.Disk)
		if err != nil {
			return err
		} else if slices.Equal(step.Sizes, whole.Sizes) {
			break
		}
		whole.Sizes, whole.Memory = step.Sizes, max(whole.Memory, step.Memory)
		whole.PeakDisk = max(whole.PeakDisk, whole.Disk+step.PeakDisk)
		whole.Seconds, whole.Disk = whole.Seconds+step.Seconds, whole.Disk+step.Disk
		for i, o := range step.offers {
			if o.size > 0 {
				whole.Steps[i] = o.cost(s.parts[i].what, whole.Steps[i].Seconds)
				whole.Positions += o.Positions
			}
		}
	}
	whole.Steps = work.Where(whole.Steps, func(cost kinds.Cost) bool { return cost.What != "" })
	if s.isEmpty(whole.Sizes) {
		return work.Refuse("no part of this sweep fits in %s, with %s of memory and the free disk:%s",
			limit, usertext.Bytes(float64(s.Memory)), s.reasons())
	}
	return nil
}

// fitFinished refuses a time that is too short to bring up to date what the dataset has finished, since
// that is never given up. Another version's answers and laws have to be found again.
func (s *Schedule) fitFinished(limit time.Duration) error {
	if s.data.Version == "" || s.data.Version == dataset.Version && s.data.Complete {
		return nil
	}
	finished, err := s.Sweep(s.Sizes)
	if err != nil {
		return err
	}
	finished.Groups = finished.Missing().Contents().Groups() // so that only what is owed is priced
	s.closing = Of(finished, s.Env).Seconds
	if s.closing > limit.Seconds() {
		return work.Refuse("%s has results that must first be brought up to date, which takes about %s; allow that long, or leave out --for",
			s.data.Dir, usertext.Duration(s.closing))
	}
	return nil
}

func (s *Schedule) isEmpty(sizes []int) bool { return len(s.parts) > 0 && s.settings(sizes).IsEmpty() }

// reasons says, a line each, why the first few parts go no farther.
func (s *Schedule) reasons() (text string) {
	const most = 8
	reach := s.Reach(s.Sizes)
	for _, r := range reach[:min(len(reach), most)] {
		text += fmt.Sprintf("\n  %s: %s", r.What, r.Why)
	}
	return text
}

// step chooses the step that follows some sizes, when the given seconds are spent and left. A sweep that
// grows is solved again from its smallest boards, so each step is a few times as long as all before it, and
// little is done twice. The last ones leave room for a price that is too low, and then use that up.
func (s *Schedule) step(ctx context.Context, from []int, spent, left, disk float64) (Target, error) {
	const growth, safe = 3, 0.7
	f := filler{Schedule: s, from: from, disk: disk, held: layout.WantsOf(s.settings(from).Sweeps...)}
	sizes := 0
	for i, p := range s.parts {
		sizes += p.ceiling - from[i]
		if _, isSweep := p.goal.(*sweepGoal); !isSweep { // so its prices depend on the tables that are held
			clear(p.prices)
		}
	}
	f.task = s.Display.Start("pricing", "sizes", float64(sizes))
	defer f.task.Hide()
	first := min(left/20, 10) // so that every part soon has a result
	for aim := min(max(first, growth*spent), safe*left); ; aim = min(2*aim, left) {
		step := f.fill(ctx, aim)
		if !slices.Equal(step.Sizes, from) || aim >= left || ctx.Err() != nil {
			return step, ctx.Err()
		}
	}
}
