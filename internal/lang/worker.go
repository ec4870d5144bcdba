package lang

import (
	"context"
	"slices"

	"negative/internal/lang/block"
	"negative/internal/lang/eval"
	"negative/internal/lang/plan"
)

// A worker counts chunks, on one goroutine.
type worker struct {
	*Question
	options   Options
	machine   *eval.Machine
	meets     func() (bool, error) // the hypothesis
	collector collector

	evaluator *block.Evaluator
	size      *int             // that for which the programs are compiled
	programs  []*block.Program // for each cohort; nil until it has a case

	part Part // of the chunk in hand
}

func (q *Question) newWorker(ctx context.Context, source *eval.Source, options Options) *worker {
	w := &worker{Question: q, options: options, machine: eval.NewMachine(ctx, q.program, source)}
	w.meets = func() (bool, error) { return true, nil }
	if q.given != nil {
		w.meets = w.machine.Condition(q.given)
	}
	w.collector = w.newCollector()
	return w
}

// count counts a chunk, up to its first counterexample if the options say so. The count is wrong if
// the machine has failed.
func (w *worker) count(k chunk) Part {
	w.part = Part{Unit: k.Unit}
	if k.fresh {
		w.machine.Forget()
	}
	if w.size == nil || *w.size != k.Squares {
		w.size, w.programs = new(k.Squares), make([]*block.Program, len(k.cohorts))
	}
	for i := range k.cohorts {
		w.countCohort(k, i)
	}
	for at := k.From; k.cohorts == nil && at < k.To && !w.stopped() && w.machine.Sound(); at++ {
		w.countCase(k.space, at)
		if w.stopped() {
			w.part.To = at + 1
		}
	}
	slices.Sort(w.part.First)
	if w.stopped() && w.part.To > w.part.First[0]+1 {
		k.To = w.part.First[0] + 1
		return w.count(k)
	}
	w.collector.flush()
	return w.part
}

func (w *worker) stopped() bool { return w.options.StopAtFirst && w.part.Counterexamples > 0 }

// countCohort counts, by the block, those cases of a chunk that are in one of its cohorts.
func (w *worker) countCohort(k chunk, i int) {
	l := k.cohorts[i]
	var b block.Block
	for from, to := l.Before(k.From), l.Before(k.To); from < to && w.machine.Sound(); from = b.First + block.Size {
		if w.programs[i] == nil {
			w.programs[i] = w.evaluator.Compile(w.planner.Prepare(l), w.given, w.planner.Results)
		}
		w.programs[i].Run(from, to, &b)
		w.part.Tested += block.Count(b.Tested)
		if b.Tested != nil {
			w.collector.addBlock(&b, l)
		}
		for at := range block.Each(b.Aside) {
			if w.machine.Sound() {
				w.countCase(k.space, l.Case(b.First+at))
			}
		}
		if w.stopped() && slices.Min(w.part.First) <= l.Case(min(b.First+block.Size, to)-1) {
			return // the rest come after a counterexample
		}
	}
}

// countCase counts one case by itself.
func (w *worker) countCase(space *plan.Space, at int64) {
	*w.machine.X, *w.machine.Y, *w.machine.N = space.At(at)
	met, undecided := w.meets()
	if met && undecided == nil {
		w.part.Tested++
		undecided = w.collector.addCase(at)
	} else if undecided != nil {
		w.collector.doubt(undecided)
	}
	if undecided != nil {
		w.part.Undecided++
		if w.part.Undecided == 1 || at < w.part.FirstUndecided {
			w.part.FirstUndecided, w.part.Reason = at, undecided.Error()
		}
	}
}
