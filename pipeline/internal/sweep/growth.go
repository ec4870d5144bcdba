package sweep

import (
	"math"
	"slices"
	"sort"

	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
)

// A Growth takes the sizes of some settings as ceilings, and chooses those of each step towards them.
// It always raises the part that would then take the least share of the time or of the disk, so all
// parts end with about equal shares.
type Growth struct {
	Kept []string // what the dataset holds that the config does not ask for, in phrases

	ceilings config.Settings
	others   []config.Sweep // the dataset's own sweeps, which stay until a step covers them
	parts    []*part
	env      work.Env
	spare    int64 // the disk that is left free

	unfit  map[raise]bool  // those that do not fit in the memory or on the disk beside the other parts
	prices map[raise]Price // of the parts of sweeps
	task   *work.Task      // counts the prices that are worked out
}

// Sizes has the size of each part of a [Growth], which is 0 for one that is left out.
type Sizes []int

// A raise takes a part to a size.
type raise struct{ part, size int }

func (s Sizes) after(raises []raise) Sizes {
	s = slices.Clone(s)
	for _, r := range raises {
		s[r.part] = r.size
	}
	return s
}

// NewGrowth starts from a config's settings. Unless it prunes, it keeps what else the dataset holds.
func NewGrowth(asked config.Settings, data *dataset.Dataset, prune bool, env work.Env) (_ *Growth, err error) {
	g := &Growth{ceilings: asked, env: env, unfit: map[raise]bool{}, prices: map[raise]Price{}}
	if !prune {
		if g.ceilings, g.Kept, err = keepingQuestions(asked, data); err != nil {
			return nil, err
		}
		g.others = otherSweeps(asked.Sweeps, data)
	}
	if g.parts, err = partsOf(g.ceilings, g.others); err != nil {
		return nil, err
	}
	free, err := work.FreeDisk(data.Dir)
	g.spare = free / 10
	return g, err
}

// Each calls a function with the name, the size and the ceiling of each part.
func (g *Growth) Each(sizes Sizes, yield func(what string, size, ceiling int)) {
	for i, p := range g.parts {
		yield(p.what, sizes[i], p.ceiling)
	}
}

// Settings returns those that have the given sizes. At the ceilings they are the config's own.
func (g *Growth) Settings(sizes Sizes) config.Settings {
	s, whole := config.Settings{Arrow: g.ceilings.Arrow, Sweeps: []config.Sweep{}, Definitions: g.ceilings.Definitions}, true
	for i, p := range g.parts {
		if whole = whole && sizes[i] == p.ceiling; sizes[i] > 0 {
			p.put(&s, sizes[i])
		}
	}
	if whole {
		s = g.ceilings
	}
	s.Sweeps = append(slices.Clip(s.Sweeps), uncovered(g.others, s.Sweeps)...)
	return s
}

// Reached returns the sizes that are finished in a dataset, or were before, if that is not nil.
func (g *Growth) Reached(data *dataset.Dataset, before Sizes) Sizes {
	in, sizes := contents{Dataset: data}, make(Sizes, len(g.parts))
	if was, err := OpenToRead(data, nil); err == nil {
		in.asked, in.whole = was.Wants, was.Wants.Without(layout.Contents(data.Missing(was.Files)))
	}
	copy(sizes, before)
	for i, p := range g.parts {
		if sizes[i] = max(sizes[i], p.reached(in)); p.under != nil {
			sizes[i] = min(sizes[i], sizes[slices.Index(g.parts, p.under)])
		}
	}
	return sizes
}

// A Target is where a step of a [Growth] ends. Its seconds are those of the prices.
type Target struct {
	Sizes   Sizes
	Seconds float64
	Closing float64 // those of the seconds that sum up the dataset
}

// Next returns the step that follows some sizes, when the given seconds are spent and left. It has no
// sizes if nothing more fits.
func (g *Growth) Next(data *dataset.Dataset, from Sizes, spent, left float64) (step Target, err error) {
	sizes, err := g.fitted(data, from, func(disk float64) (raises []raise) {
		raises, step = g.step(from, spent, left, &disk)
		return raises
	})
	if slices.Equal(sizes, from) {
		return Target{}, err
	}
	return step, err
}

// Expect returns all the steps from some sizes as one, were every price right.
func (g *Growth) Expect(data *dataset.Dataset, from Sizes, seconds float64) (whole Target, err error) {
	whole.Sizes, err = g.fitted(data, from, func(disk float64) (all []raise) {
		for whole.Seconds = 0; ; {
			raises, step := g.step(from.after(all), whole.Seconds, seconds-whole.Seconds, &disk)
			if len(raises) == 0 {
				return all
			}
			all, whole.Seconds = append(all, raises...), whole.Seconds+step.Seconds
		}
	})
	return whole, err
}

// step chooses one step. A part that grows is solved or checked again from its smallest boards, so
// each step is a few times as long as all before it, and little is done twice. The last ones leave
// room for a price that is too low, and then use that up.
func (g *Growth) step(from Sizes, spent, left float64, disk *float64) (raises []raise, step Target) {
	const growth, safe = 3, 0.7
	first := min(left/20, 10) // so that every part soon has a result
	for aim := min(max(first, growth*spent), safe*left); ; aim = min(2*aim, left) {
		if raises, step = g.fill(from, aim, disk); len(raises) > 0 || aim >= left {
			return raises, step
		}
	}
}

// fill raises parts while they fit in some seconds and on the disk, from which it takes what they add.
func (g *Growth) fill(from Sizes, seconds float64, disk *float64) (raises []raise, step Target) {
	held := layout.WantsOf(g.Settings(from).Sweeps...)
	price, closing := g.pricer(held), closingSeconds(held)
	step = Target{Sizes: slices.Clone(from), Seconds: closing, Closing: closing}
	taken := make([]float64, len(from)) // the seconds of each part in this step
	open := map[int]int{}               // the next size of each part that may yet grow
	for i, p := range g.parts {
		open[i] = p.next(from[i])
	}
	for scratch, room := 0.0, *disk; ; {
		best, least := raise{}, math.Inf(1)
		for i, p := range g.parts {
			r := raise{i, open[i]}
			if r.size == 0 || g.unfit[r] || p.under != nil && step.Sizes[slices.Index(g.parts, p.under)] < r.size {
				continue
			}
			cost := price(r)
			onDisk := cost.Disk - price(raise{i, step.Sizes[i]}).Disk + max(scratch, cost.PeakDisk-cost.Disk)
			if cost.Memory > float64(g.env.Memory) || step.Seconds+cost.Seconds-taken[i] > seconds || onDisk > *disk {
				delete(open, i)
			} else if share := max(cost.Seconds/seconds, cost.Disk/room); share < least {
				best, least = r, share
			}
		}
		if best.size == 0 {
			return raises, step
		}
		i, cost := best.part, price(best)
		*disk -= cost.Disk - price(raise{i, step.Sizes[i]}).Disk
		scratch = max(scratch, cost.PeakDisk-cost.Disk)
		step.Seconds, taken[i] = step.Seconds+cost.Seconds-taken[i], cost.Seconds
		step.Sizes[i], open[i] = best.size, g.parts[i].next(best.size)
		raises = append(raises, best)
	}
}

// pricer returns a function that prices a part alone at a size, beside some tables that are held.
func (g *Growth) pricer(held layout.Wants) func(raise) Price {
	others := map[raise]Price{} // which depend on those tables
	return func(r raise) Price {
		known := others
		if g.parts[r.part].sweeps {
			known = g.prices
		}
		if _, ok := known[r]; !ok && r.size > 0 {
			known[r] = g.parts[r.part].price(r.size, held, g.env)
			g.task.Add(1)
		}
		return known[r]
	}
}

// closingSeconds returns about what it takes to sum up a dataset, which reads every table of outcomes.
func closingSeconds(held layout.Wants) float64 {
	const least, boardSeconds = 0.5, 1e-10
	seconds := least
	for key, shapes := range held {
		seconds += float64(len(shapes)) * (shapeSeconds + math.Ldexp(boardSeconds, key.Squares))
	}
	return seconds
}

// fitted returns the sizes after the raises that a function chooses. Parts that each fit may not fit
// together: then it rules out the first raise that is too much, and has them chosen again.
func (g *Growth) fitted(data *dataset.Dataset, from Sizes, choose func(disk float64) []raise) (Sizes, error) {
	free, err := work.FreeDisk(data.Dir)
	if err != nil {
		return nil, err
	}
	sizes := 0
	for i, p := range g.parts {
		sizes += p.ceiling - from[i]
	}
	g.task = g.env.Display.Start("pricing", "sizes", float64(sizes))
	defer g.task.Hide()
	fits := func(raises []raise) bool {
		s, err := workOut(g.Settings(from.after(raises)), data)
		return err == nil && s.listable() && s.Price(g.env).lacks(g.env, free-g.spare) == ""
	}
	for {
		raises := choose(float64(free - g.spare))
		if len(raises) == 0 || fits(raises) {
			return from.after(raises), nil
		}
		g.unfit[raises[sort.Search(len(raises)-1, func(i int) bool { return !fits(raises[:i+1]) })]] = true
	}
}
