package budget

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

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
	ceilings keep.Settings
	parts    []*part
	env      work.Env
	data     *dataset.Dataset

	sizes   []int   // of each part, that are finished
	spare   int64   // the disk that is left free
	closing float64 // the seconds that a step is known to take beside its parts
}

// NewSchedule starts from what a dataset has finished.
func NewSchedule(ceilings keep.Settings, data *dataset.Dataset, env work.Env) (_ *Schedule, err error) {
	s := &Schedule{ceilings: ceilings, env: env, data: data}
	if s.parts, err = partsOf(ceilings); err != nil {
		return nil, err
	}
	s.noteFinished()
	free, err := work.FreeDisk(data.Dir)
	s.spare = free / 10
	return s, err
}

// noteFinished reads from the dataset how far each part has come.
func (s *Schedule) noteFinished() {
	in := contents{results: ask.ResultsIn(s.data), runner: ask.NewRunner(s.env, s.data, nil)}
	if was, err := sweep.OpenToRead(s.data, nil); err == nil {
		in.asked, in.whole = was.Wants, was.Wants.Without(layout.Contents(s.data.Missing(was.Files)))
	}
	s.sizes = make([]int, len(s.parts))
	for i, p := range s.parts {
		s.sizes[i] = p.finished(in)
		s.sizes[i] = min(s.sizes[i], s.sizes[p.under])
	}
}

// Settings returns those that have the given sizes. At the ceilings they are the config's own.
func (s *Schedule) Settings(sizes []int) config.Settings {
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

// A Reach says how far a part goes.
type Reach struct {
	What          string
	UpTo, Ceiling int
	Why           string // it stops short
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

// Expect returns all the steps that fit in some time as one, were every price right, with a cost for each
// part that grows. It refuses a time in which nothing can be done.
func (s *Schedule) Expect(ctx context.Context, limit time.Duration) (Target, error) {
	if err := s.fitFinished(limit); err != nil {
		return Target{}, err
	}
	disk, err := s.freeDisk()
	whole := Target{Sizes: s.sizes}
	whole.Steps = make([]kinds.Cost, len(s.parts))
	for err == nil {
		var step Target
		step, err = s.step(ctx, whole.Sizes, whole.Seconds, limit.Seconds()-whole.Seconds, disk-whole.Disk)
		if slices.Equal(step.Sizes, whole.Sizes) {
			break
		}
		whole.Sizes, whole.Memory = step.Sizes, max(whole.Memory, step.Memory)
		whole.PeakDisk = max(whole.PeakDisk, whole.Disk+step.PeakDisk)
		whole.Seconds, whole.Disk = whole.Seconds+step.Seconds, whole.Disk+step.Disk
		for i, o := range step.offers {
			if o.size > 0 {
				whole.Steps[i] = o.cost(s.parts[i].what, whole.Steps[i].Seconds)
				whole.Positions += o.price.Positions
			}
		}
	}
	whole.Steps = slices.DeleteFunc(whole.Steps, func(cost kinds.Cost) bool { return cost.What == "" })
	if err == nil && s.isEmpty(whole.Sizes) {
		err = work.Refuse("no part of this sweep fits in %s, with %s of memory and the free disk:%s",
			limit, usertext.Bytes(float64(s.env.Memory)), s.reasons())
	}
	return whole, err
}

// fitFinished refuses a time that is too short to bring up to date what the dataset has finished, since
// that is never given up. Another version's answers and laws have to be found again.
func (s *Schedule) fitFinished(limit time.Duration) error {
	if s.data.Version == "" || s.data.Version == dataset.Version && s.data.Complete {
		return nil
	}
	finished, err := sweep.New(s.Settings(s.sizes), s.data)
	if err != nil {
		return err
	}
	finished.Groups = layout.Contents(s.data.Missing(finished.Files)).Groups() // so that only what is owed is priced
	s.closing = Of(finished, s.env).Seconds
	if s.closing > limit.Seconds() {
		return work.Refuse("%s has results that must first be brought up to date, which takes about %s; allow that long, or leave out --for",
			s.data.Dir, usertext.Duration(s.closing))
	}
	return nil
}

func (s *Schedule) isEmpty(sizes []int) bool {
	settings := s.Settings(sizes)
	return len(s.parts) > 0 && len(settings.Sweeps)+len(settings.Questions()) == 0 && settings.Discover == nil
}

// reasons says, a line each, why the first few parts go no farther.
func (s *Schedule) reasons() (text string) {
	const most = 8
	reach := s.Reach(s.sizes)
	for _, r := range reach[:min(len(reach), most)] {
		text += fmt.Sprintf("\n  %s: %s", r.What, r.Why)
	}
	return text
}

func (s *Schedule) freeDisk() (float64, error) {
	free, err := work.FreeDisk(s.data.Dir)
	return float64(free - s.spare), err
}

// step chooses the step that follows some sizes, when the given seconds are spent and left. A sweep that
// grows is solved again from its smallest boards, so each step is a few times as long as all before it, and
// little is done twice. The last ones leave room for a price that is too low, and then use that up.
func (s *Schedule) step(ctx context.Context, from []int, spent, left, disk float64) (Target, error) {
	const growth, safe = 3, 0.7
	f := filler{Schedule: s, from: from, disk: disk, held: layout.WantsOf(s.Settings(from).Sweeps...), prices: map[[2]int]Price{}}
	sizes := 0
	for i, p := range s.parts {
		sizes += p.ceiling - from[i]
	}
	f.task = s.env.Display.Start("pricing", "sizes", float64(sizes))
	defer f.task.Hide()
	first := min(left/20, 10) // so that every part soon has a result
	for aim := min(max(first, growth*spent), safe*left); ; aim = min(2*aim, left) {
		step := f.fill(ctx, aim)
		if !slices.Equal(step.Sizes, from) || aim >= left || ctx.Err() != nil {
			return step, ctx.Err()
		}
	}
}
