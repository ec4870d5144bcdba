package lang

import (
	"context"
	"slices"

	"negative/internal/lang/block"
	"negative/internal/lang/eval"
	"negative/internal/lists"
)

// A worker counts chunks, on one goroutine.
type worker struct {
	*Question
	options   Options
	machine   *eval.Machine
	meets     func() (bool, error) // the hypothesis
	collector collector
	painter   *painter // nil without a colouring

	evaluator *block.Evaluator
	size      *int             // that for which the programs are compiled
	programs  []*block.Program // for each cohort; nil until it has a case

	// The chunk in hand, its count so far, and the places of its first counterexamples and undecided case.
	chunk     chunk
	part      Part
	failed    []int64
	undecided int64
}

func (q *Question) newWorker(ctx context.Context, source *eval.Source, options Options) *worker {
	w := &worker{Question: q, options: options, machine: eval.NewMachine(ctx, q.program, source)}
	w.meets = func() (bool, error) { return true, nil }
	if q.given != nil {
		w.meets = w.machine.Condition(q.given)
	}
	if q.cases.Coloured {
		w.painter = q.newPainter(w.machine)
	}
	w.collector = w.newCollector()
	return w
}

// count counts a chunk, up to its first counterexample if the options say so. The count is wrong if
// the machine has failed.
func (w *worker) count(k chunk) Part {
	w.begin(k)
	for i := range k.cohorts {
		w.countCohort(i)
		if k.mixed() && len(k.cohorts) > 1 {
			w.programs[i] = nil // which holds the tables of its graphs
		}
	}
	for at := k.From; k.cohorts == nil && at < k.To && !w.stopped() && w.machine.Sound(); at++ {
		w.countCase(at)
		if w.stopped() {
			w.part.To = at + 1
		}
	}
	if w.stopped() && w.part.To > slices.Min(w.failed)+1 {
		k.To = slices.Min(w.failed) + 1
		return w.count(k)
	}
	return w.finish()
}

func (w *worker) begin(k chunk) {
	w.chunk, w.part, w.failed = k, Part{Unit: k.Unit}, nil
	if w.painter != nil {
		w.chunk.space = k.space.Coloured(w.painter.paint)
	}
	if k.fresh {
		w.machine.Forget()
	}
	if w.size == nil || *w.size != k.Squares {
		w.size, w.programs = new(k.Squares), make([]*block.Program, len(k.cohorts))
	}
}

// finish returns the count of the chunk in hand, with cases for its places.
func (w *worker) finish() Part {
	w.collector.flush()
	slices.Sort(w.failed)
	for _, at := range w.failed[:min(len(w.failed), maxExamples)] {
		w.part.First = append(w.part.First, caseAt(w.chunk.space, at))
	}
	if w.options.Counterexample != nil && w.painter != nil {
		w.part.coloured = lists.Map(w.failed, func(at int64) Case { return caseAt(w.chunk.space, at) })
	} else if w.options.Counterexample != nil {
		w.part.listed = w.failed
	}
	if w.part.Undecided > 0 {
		w.part.FirstUndecided = caseAt(w.chunk.space, w.undecided)
	}
	return w.part
}

func (w *worker) stopped() bool {
	return w.options.StopAtFirst && w.part.Counterexamples > 0 && !w.chunk.mixed()
}

// countCohort counts, by the block, those cases of the chunk that are in one of its cohorts.
func (w *worker) countCohort(i int) {
	k, l := w.chunk, w.chunk.cohorts[i]
	var b block.Block
	for from, to := l.Before(k.From), l.Before(k.To); from < to && w.machine.Sound(); from = b.First + block.Size {
		if w.programs[i] == nil {
			w.programs[i] = w.evaluator.Compile(l.Cohort, w.given, w.planner.Results)
		}
		w.programs[i].Run(from, to, &b)
		w.part.Tested += block.Count(b.Tested)
		if b.Tested != nil {
			w.collector.addBlock(&b, l)
		}
		for at := range block.Each(b.Aside) {
			if w.machine.Sound() {
				w.countCase(l.Case(b.First + at))
			}
		}
		if w.stopped() && slices.Min(w.failed) <= l.Case(min(b.First+block.Size, to)-1) {
			return // the rest come after a counterexample
		}
	}
}

// countCase counts one case by itself.
func (w *worker) countCase(at int64) {
	*w.machine.X, *w.machine.Y, *w.machine.N = w.chunk.space.At(at)
	var met bool
	var undecided error
	if w.painter != nil {
		undecided = w.painter.undecided
	}
	if undecided == nil {
		met, undecided = w.meets()
	}
	if met && undecided == nil {
		w.part.Tested++
		undecided = w.collector.addCase(at)
	} else if undecided != nil {
		w.collector.doubt(undecided)
	}
	if undecided != nil {
		w.part.Undecided++
		if w.part.Undecided == 1 || at < w.undecided {
			w.undecided, w.part.Reason = at, undecided.Error()
		}
	}
}
