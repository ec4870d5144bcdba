package lang

import (
	"math/big"
	"slices"

	"negative/internal/lang/block"
	"negative/internal/lang/plan"
)

// A collector does what a question's kind asks with the cases that meet its hypothesis. There is one
// for claims, totals, repairs and each kind of table. Each belongs to a worker, and adds to that worker's count.
type collector interface {
	// addCase adds the machine's case, which has a place in its size, or says why it is undecided.
	addCase(at int64) (undecided error)
	// addBlock adds the tested cases of a block, which has some.
	addBlock(b *block.Block, l plan.Cohort)
	// doubt is told of the machine's case if its hypothesis is undecided.
	doubt(undecided error)
	// flush ends a chunk.
	flush()
}

// A collector that embeds its worker has these methods, unless it has more to do.
func (*worker) doubt(error) {}
func (*worker) flush()      {}

func (w *worker) newCollector() collector {
	switch {
	case w.options.observe != nil:
		return &observer{worker: w}
	case w.each:
		return w.newEachCollector()
	case w.claim != nil:
		return claimCollector{worker: w, holds: w.machine.Condition(w.claim)}
	case w.total != nil:
		return totalCollector{worker: w, term: w.machine.Integer(w.total)}
	}
	return tableCollector{worker: w, groups: map[tuple]placedGroup{}}
}

// A claimCollector counts the counterexamples, and notes the first few.
type claimCollector struct {
	*worker
	holds func() (bool, error)
}

func (c claimCollector) addCase(at int64) error {
	holds, undecided := c.holds()
	if !holds && undecided == nil {
		c.part.Counterexamples++
		c.list(at)
	}
	return undecided
}

func (c claimCollector) addBlock(b *block.Block, l plan.Cohort) {
	failed := b.Fails(0)
	c.part.Counterexamples += block.Count(failed)
	b.Earliest(failed, func(number uint64) bool { return c.list(l.Case(number)) })
}

// list notes a counterexample if all are wanted or it is among the first few, and reports whether it did.
func (c claimCollector) list(at int64) bool {
	if first := c.failed; len(first) >= maxExamples && c.options.Counterexample == nil {
		last := slices.Index(first, slices.Max(first))
		first[last] = min(first[last], at)
		return first[last] == at
	}
	c.failed = append(c.failed, at)
	return true
}

// A totalCollector adds up a term for each case.
type totalCollector struct {
	*worker
	term func() (int64, error)
}

func (c totalCollector) addCase(int64) error {
	term, undecided := c.term()
	if undecided == nil {
		c.part.addToTotal(big.NewInt(term))
	}
	return undecided
}

func (c totalCollector) addBlock(b *block.Block, _ plan.Cohort) { c.part.addToTotal(b.Total()) }
