package absorb

import (
	"context"
	"math"
	"slices"

	"negative/internal/solver"
	"negative/retro"
)

// A sizing is the cost of a job, with what decides how many of its pieces fit the memory.
type sizing struct {
	solver.Cost
	schedule   *schedule
	scale      float64 // how many times as large the job's tables are as the schedule's
	reserve    float64 // the memory that pieces cannot use
	pieceBytes float64
}

// modelSquares is the length to which [Estimate] shortens a job.
const modelSquares = 24

// Estimate prices a job in a moment, however large it is. How many tables a layer has depends on how
// far below the top it is, and hardly on its size. So Estimate plans the job with shorter boards, and
// scales that up. Figures too large for a float are +Inf, and so are those of a job that has an error.
func Estimate(job Job) solver.Cost {
	cut := max(job.longest()-modelSquares, 0)
	g := grainFor(job.longest())
	model := Job{Rules: job.Rules, TakesUpTo: job.TakesUpTo - cut, Store: job.Store}
	for _, shape := range job.Shapes {
		if n := shape.Squares() - cut; shape.Family().Wraps() && n >= 3 {
			model.Shapes = append(model.Shapes, retro.RingShape(n))
		} else if n >= 1 {
			model.Shapes = append(model.Shapes, retro.StripShape(n))
		}
	}
	for _, sum := range job.Sums {
		if sum.Squares > cut {
			model.Sums = append(model.Sums, Sum{sum.Squares - cut, sum.Plus})
		}
	}
	modelGrain := grain{short: grainFor(model.longest()).short, pieceBits: g.pieceBits - cut}
	p, err := listTables(context.Background(), model, 1, modelGrain, max(near(model.longest())-1, 0))
	if err != nil || cut > 1000 {
		inf := math.Inf(1)
		return solver.Cost{Positions: inf, Seconds: inf, Bytes: inf, Peak: func(int64) (_, _ float64) { return inf, inf }}
	}
	c := p.priced(p.wholeSchedule(), cut)
	if cut > 0 {
		c.Bytes *= 1.15 // so that the job itself is not refused what is enough for the model
	}
	return c.Cost
}

// Cost returns the price of the plan.
func (p *Plan) Cost() solver.Cost { return p.priced(p.wholeSchedule(), 0).Cost }

func (p *Plan) wholeSchedule() *schedule {
	return p.newSchedule(goal{from: 1, to: p.Squares()}, func(int) bool { return false })
}

const (
	perSquareMore     = 0.011   // the share of its tables that a job gains, in low layers, with each square
	perPosition       = 1.8e-10 // seconds that a position takes, all told, on one core of a recent processor
	planBytesPerTable = 0.01    // bytes of the plan, for a byte of its tables
)

// priced prices a schedule, for boards that have some more squares.
func (p *Plan) priced(s *schedule, more int) *sizing {
	c := &sizing{schedule: s, scale: math.Ldexp(1+perSquareMore*float64(more), more)}
	c.Layers, c.Peak = make([]solver.LayerCost, more), c.peak
	c.pieceBytes = 8 * float64(p.pieceWords()) * c.scale
	var handedOut float64 // the most that reading a layer takes
	for n, l := range p.layers {
		boards, copies := math.Ldexp(c.scale, n), 0.0
		c.Positions += float64(l.tables) * boards
		c.Layers = append(c.Layers, solver.LayerCost{Shapes: float64(l.tables), Bytes: float64(l.tables) * boards / 8})
		if l.ring {
			c.Positions, copies = c.Positions+boards, 1
		}
		if n <= p.takes && (l.ring || l.strip) {
			copies = 2
		}
		handedOut = max(handedOut, copies*boards/8)
	}
	c.Seconds = perPosition * c.Positions
	c.reserve = planBytesPerTable*c.Positions/8 + handedOut
	c.Bytes = math.Ceil(c.reserve + float64(s.least())*c.pieceBytes)
	return c
}

// room returns how many pieces a budget has room for.
func (c *sizing) room(budget int64) int {
	all := len(c.schedule.solved)
	if budget <= 0 {
		return all
	}
	return int(max(min((float64(budget)-c.reserve)/c.pieceBytes, float64(all)), 0))
}

// peak is the cost's Peak. The memory includes the plan's, and what [Layer.StreamOutcomes] and
// [Layer.Takes] need, but no table that the caller keeps.
// Saving for Options.SaveEvery can raise the disk to a byte for every eight positions.
func (c *sizing) peak(budget int64) (memory, disk float64) {
	most, spilled := c.schedule.rehearse(c.room(budget))
	slices.Sort(spilled)
	for _, piece := range slices.Compact(spilled) {
		_, words := c.schedule.name(piece)
		disk += 8 * float64(words) * c.scale
	}
	return c.reserve + float64(most)*c.pieceBytes, disk
}
