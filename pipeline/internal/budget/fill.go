package budget

import (
	"context"
	"fmt"
	"math"
	"slices"

	"negative/internal/guard"
	"negative/internal/progress"
	"negative/internal/usertext"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
)

// A filler chooses the sizes of one step.
type filler struct {
	*Schedule
	from []int
	disk float64
	held layout.Wants   // the tables at those sizes
	task *progress.Task // counts the sizes that are priced
}

// price returns what a part alone takes at a size.
func (f *filler) price(p *part, size int) Price {
	if _, known := p.prices[size]; !known && size > 0 {
		p.prices[size] = p.price(size, f.held, f.Env)
		f.task.Add(1)
	}
	return p.prices[size]
}

// An offer is the next size of a part, with what it would take.
type offer struct {
	size int
	Price
	own, closing float64 // the price's seconds, for the part's own work and for summing up the dataset
	seconds      float64 // both, at the part's pace
	disk         float64 // that it adds to the part's size before
	scratch      float64 // the disk that it gives back
	summing      float64 // the memory that it adds to the table of values, which all parts share
}

// cost describes the offer as a line of a plan, after some seconds of the part's earlier steps.
func (o offer) cost(what string, earlier float64) kinds.Cost {
	cost := o.Steps[len(o.Steps)-1]
	cost.What, cost.Memory, cost.Seconds = what, o.Memory, earlier+o.seconds
	cost.Disk, cost.Scratch = o.Disk, o.scratch
	return cost
}

// summedUp returns the memory of a part's share of the table of values.
func (f *filler) summedUp(p *part, size int) float64 {
	if g, ok := p.goal.(*sweepGoal); !ok || g.kind != kinds.Values {
		return 0
	}
	return f.price(p, size).ofValues().Memory
}

func (f *filler) offer(p *part, before int) (o offer) {
	if o.size = next(p, before, p.ceiling); o.size == 0 || o.size > p.limit {
		p.why = p.refusal
		return offer{}
	}
	o.Price = f.price(p, o.size)
	o.closing = o.ofValues().Seconds
	o.summing = o.ofValues().Memory - f.summedUp(p, before)
	o.scratch = o.PeakDisk - o.Disk
	o.own = o.Seconds - o.closing
	o.seconds = o.own*p.pace() + o.closing
	if o.Disk > 0 {
		o.disk = o.Disk - f.price(p, before).Disk
	}
	return o
}

// fill raises parts while they fit in some seconds, in the memory and on the disk.
func (f *filler) fill(ctx context.Context, seconds float64) Target {
	step := Target{Sizes: slices.Clone(f.from), offers: make([]offer, len(f.parts)), closing: max(closingSeconds(f.held), f.closing)}
	step.Seconds = step.closing
	taken, offers, summing := step.offers, make([]offer, len(f.parts)), float64(guard.Idle)
	for i := 0; i < len(offers) && ctx.Err() == nil; i++ {
		offers[i] = f.offer(f.parts[i], f.from[i])
		summing += f.summedUp(f.parts[i], f.from[i])
	}
	for scratch := 0.0; ctx.Err() == nil; {
		best, least := -1, math.Inf(1)
		for i, o := range offers {
			p := f.parts[i]
			switch {
			case o.size == 0:
				continue
			case p.under != i && step.Sizes[p.under] < o.size:
				p.why = "it goes only as far as the outcomes"
				continue
			case o.Memory > float64(f.Memory), o.summing > 0 && summing+o.summing > float64(f.Memory):
				p.why = fmt.Sprintf("size %d needs about %s of memory", o.size, usertext.Bytes(max(o.Memory, summing+o.summing)))
			case step.Disk+o.disk+max(scratch, o.scratch) > f.disk || math.IsInf(o.disk, 1):
				p.why = fmt.Sprintf("size %d needs more disk than is left", o.size)
			case step.Seconds+o.seconds-taken[i].seconds > seconds:
				p.why = fmt.Sprintf("size %d takes about %s, for which no time is left", o.size, usertext.Duration(o.seconds))
			default:
				if share := max(o.seconds/seconds, o.Disk/f.disk); share < least {
					best, least = i, share
				}
				continue
			}
			offers[i] = offer{}
		}
		if best < 0 {
			break
		}
		o := offers[best]
		scratch = max(scratch, o.scratch)
		step.Sizes[best] = o.size
		summing += o.summing
		step.Seconds += o.seconds - taken[best].seconds
		step.closing += o.closing - taken[best].closing
		step.Disk += o.disk
		step.Memory, step.PeakDisk = max(step.Memory, o.Memory), step.Disk+scratch
		taken[best], offers[best] = o, f.offer(f.parts[best], o.size)
	}
	return step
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
