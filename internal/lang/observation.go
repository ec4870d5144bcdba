package lang

import (
	"slices"

	"negative/internal/lang/block"
	"negative/internal/lang/plan"
)

// An observation holds up to a block of cases that meet the hypothesis of a [Hypotheses], or may do, and says of
// each of its results in which of them that is true.
type observation struct {
	cases   block.Mask
	holds   []block.Mask
	doubted block.Mask // the cases in which the hypothesis or the claim is undecided; there the claim does not hold
	unknown []int      // the other results that are undecided in some case
}

// An observer shows the cases to the search for repairs, a block at a time.
type observer struct {
	*worker
	waiting observation // the cases that were evaluated one at a time
}

func (c *observer) addBlock(b *block.Block, _ plan.Cohort) {
	s := observation{cases: b.Tested, holds: make([]block.Mask, len(c.planner.Results))}
	for i := range s.holds {
		s.holds[i] = b.Holds(i)
	}
	c.options.observe(s)
}

func (c *observer) addCase(int64) error { return c.observeCase(nil) }

// doubt counts a case against every repair that does not leave it out.
func (c *observer) doubt(undecided error) { _ = c.observeCase(undecided) }

// observeCase adds the machine's case to those that wait for the observer, and says why it is
// undecided, if it is. It is told why the hypothesis is undecided, or nil if that is met.
func (c *observer) observeCase(undecided error) error {
	s, at := &c.waiting, uint64(block.Count(c.waiting.cases))
	if at == 0 {
		s.holds = make([]block.Mask, len(c.planner.Results))
	}
	block.Add(&s.cases, at)
	for i, n := range c.planner.Results {
		if i == 0 && undecided != nil {
			continue
		}
		switch holds, err := c.machine.Evaluate(n); {
		case err != nil && i == 0:
			undecided = err
		case err != nil && !slices.Contains(s.unknown, i):
			s.unknown = append(s.unknown, i)
		case err == nil && holds.(bool):
			block.Add(&s.holds[i], at)
		}
	}
	if undecided != nil {
		block.Add(&s.doubted, at)
	}
	if at+1 == block.Size {
		c.flush()
	}
	return undecided
}

func (c *observer) flush() {
	if c.waiting.cases != nil {
		c.options.observe(c.waiting)
		c.waiting = observation{}
	}
}
