package lang

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"negative/internal/fault"
	"negative/internal/formats"
	"negative/internal/graph"
	"negative/internal/lang/block"
	"negative/internal/lang/eval"
	"negative/internal/lang/plan"
	"negative/retro"
)

// Options say how to run a check. The workers never change the result. More memory can decide
// a board that is otherwise too hard.
type Options struct {
	Workers     int   // 0 means one for each core
	Memory      int64 // bytes for the top-down solver of each worker; 0 means 512 MiB
	StopAtFirst bool  // stop at the first counterexample or, among many shapes, at the end of its size
	Portable    bool  // use no vector instructions

	// Budget is about the most bytes that all the workers hold, apart from the tables; 0 sets no bound.
	// It never changes the result: a check that needs more fails with [ErrBudget].
	Budget int64

	// Counterexample, if set, is called for each counterexample, one at a time. They are in order, except that
	// a size with many shapes is sorted only in runs of some millions. With StopAtFirst it gets only the smallest.
	Counterexample func(Case) error
	// Rows, if set, is given the rows of a table that has one for each case, a batch of [Question.Columns] at a time.
	Rows func(formats.Columns) error
	// Progress, if set, is told how many more cases are done, one call at a time.
	Progress func(cases int64)
	// Settled, if set, is told the counts of each size, in order, once all its cases are counted.
	Settled func(Size)

	observe func(observation) // is shown the results of Hypotheses, by all the workers at once
}

// A chunk is a worker's share of a unit. Chunks depend only on the conjecture and the unit.
type chunk struct {
	Unit
	first   bool // of its unit
	last    bool // of its size, among the units that are counted
	fresh   bool // whether the solver must start from nothing, since what it knows could decide a board
	space   *plan.Space
	cohorts []plan.Cohort // of the space; none if it goes one case at a time
	count   chan Part
}

// mixed reports whether the chunk has all the cases of some shapes, and so not those that come first.
func (k chunk) mixed() bool { return k.cohorts != nil && k.cohorts[0].Mixed }

// ErrBudget is the error of a check that cannot go on within its budget of memory.
var ErrBudget = eval.ErrBudget

var errStopped = errors.New("stopped at the first counterexample")

// Count counts the cases of some units, in order. Tables may be nil. With an error, the tally is of
// the cases that came before it.
func (q *Question) Count(ctx context.Context, tables retro.Tables, units []Unit, options Options) (Tally, error) {
	workers := graph.Workers(options.Workers)
	if !q.x {
		workers = 1 // each board of a family is solved from what the shorter ones left behind
	}
	source := eval.NewSource(ctx, tables, options.Memory, options.Budget, workers)
	source.SetEffort(q.spec.effort())
	if q.cases.Lists() {
		source.SolveSingly()
	}
	group, ctx := errgroup.WithContext(ctx)
	made := block.NewTables(ctx, source.Tables(), workers, options.Portable)
	toCount, toCollect := make(chan chunk), make(chan chunk, 4*workers)
	group.Go(func() error { return q.cut(ctx, units, options, toCollect, toCount) })
	for range workers {
		group.Go(fault.Guard(func() error {
			w := q.newWorker(ctx, source, options)
			w.evaluator = block.New(q.program, w.machine, made)
			for next := range toCount {
				part := w.count(next)
				if err := w.machine.Err(); err != nil {
					return err
				}
				next.count <- part
			}
			return nil
		}))
	}
	var tally Tally
	group.Go(func() error { return q.collect(ctx, &tally, toCollect, options) })
	if err := group.Wait(); err != nil && !errors.Is(err, errStopped) {
		return tally, err
	}
	return tally, nil
}

// cut sends the chunks of some units to each queue, and then closes them.
func (q *Question) cut(ctx context.Context, units []Unit, options Options, queues ...chan<- chunk) error {
	for _, queue := range queues {
		defer close(queue)
	}
	for i, u := range units {
		space, err := q.spaceOf(u)
		if err != nil {
			return err
		}
		p, cohorts := q.planner.Size(q.cases.At(u.Squares)), q.planner.Cohorts(q.cases.At(u.Squares))
		most := int64(maxChunk)
		switch {
		case q.each:
			most = maxGrouped
		case p.Grain > 0:
			most = min(most, maxListed*int64(len(cohorts))) // since the batch of a stream is short
		case q.of != nil && p.Slow != nil:
			most = maxGrouped
		case q.of != nil || options.Counterexample != nil:
			most = maxListed
		}
		step := p.CasesIn(chunkSeconds, most)
		// The boards of a list may be so many that their values would fill the shared store.
		fresh := q.x && (p.Hard || p.Searches && (q.spec.effort() < 1 || q.cases.Lists()))
		for from := u.From; from == u.From || from < u.To; from += step {
			next := chunk{first: from == u.From, fresh: fresh, space: space, cohorts: cohorts, count: make(chan Part, 1)}
			next.Unit = Unit{Squares: u.Squares, From: from, To: min(from+step, u.To)}
			next.last = next.To == u.To && (i+1 == len(units) || units[i+1].Squares != u.Squares)
			for _, queue := range queues {
				select {
				case queue <- next:
				case <-ctx.Done():
					return ctx.Err()
				}
			}
		}
	}
	return nil
}

// spaceOf returns the cases that a unit is cut from. The unit may have come from a file.
func (q *Question) spaceOf(u Unit) (*plan.Space, error) {
	if first, last := q.Sizes(); first <= u.Squares && u.Squares <= last {
		space, grain := q.space(u.Squares), max(q.planner.Size(q.cases.At(u.Squares)).Grain, 1)
		if 0 <= u.From && u.From <= u.To && u.To <= space.Len() && u.From%grain == 0 && u.To%grain == 0 {
			return space, nil
		}
	}
	return nil, fmt.Errorf("cases %d to %d of size %d are no part of this conjecture", u.From, u.To, u.Squares)
}

// collect adds up the chunks in order, as each is counted.
func (q *Question) collect(ctx context.Context, t *Tally, chunks <-chan chunk, options Options) error {
	var size Part      // as much of the size in hand as has been counted, from its start
	var listed []int64 // the counterexamples that wait for smaller ones
	for next := range chunks {
		var part Part
		select {
		case part = <-next.count:
		case <-ctx.Done():
			return ctx.Err()
		}
		if next.first {
			*t = append(*t, begin(next.Unit))
		}
		(*t)[len(*t)-1].extend(part)
		if part.From == 0 {
			size = begin(part.Unit)
		}
		part.Groups = nil
		if part.Squares == size.Squares && part.From == size.To {
			size.extend(part)
		}
		isWhole, mayBeSmaller := size.Squares == part.Squares && size.To == next.space.Len(), next.mixed() && !next.last
		listed = append(listed, part.listed...)
		if options.StopAtFirst && len(listed) > 1 {
			listed = []int64{slices.Min(listed)}
		}
		if !mayBeSmaller || len(listed) > maxChunk {
			if err := options.tell(next.space, listed, part.coloured); err != nil {
				return err
			}
			listed = listed[:0]
		}
		if part.rows != nil {
			if err := options.Rows(part.rows); err != nil {
				return err
			}
		}
		if options.Progress != nil {
			options.Progress(part.Cases())
		}
		var v Verdict
		if options.Settled != nil && isWhole && q.addSize(&v, size) == nil && len(v.BySize) > 0 {
			options.Settled(v.BySize[0])
		}
		if options.StopAtFirst && part.Counterexamples+size.Counterexamples > 0 && !mayBeSmaller {
			return errStopped
		}
	}
	return nil
}

// tell passes on the counterexamples at some places of a space, in order, or some that are known whole.
func (o Options) tell(space *plan.Space, places []int64, known []Case) error {
	for _, c := range known {
		if err := o.Counterexample(c); err != nil {
			return err
		}
	}
	slices.Sort(places)
	for _, at := range places {
		if err := o.Counterexample(caseAt(space, at)); err != nil {
			return err
		}
	}
	return nil
}
