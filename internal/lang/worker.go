package lang

import (
	"context"
	"math/big"
	"slices"

	"negative/internal/lang/block"
	"negative/internal/lang/eval"
	"negative/internal/lang/plan"
)

// A worker counts chunks, on one goroutine.
type worker struct {
	*Question
	options Options
	machine *eval.Machine
	meets   func() (bool, error) // the hypothesis
	holds   func() (bool, error) // the claim
	term    func() (int64, error)

	evaluator *block.Evaluator
	size      Unit             // with no cases: that for which the programs are compiled
	programs  []*block.Program // for each layer; nil until it has a case

	part    Part // of the chunk in hand
	groups  map[tuple]group
	waiting sample
}

func (c *Question) newWorker(ctx context.Context, source *eval.Source, options Options) *worker {
	w := &worker{Question: c, options: options, machine: eval.NewMachine(ctx, c.program, source), groups: map[tuple]group{}}
	w.meets = func() (bool, error) { return true, nil }
	if c.given != nil {
		w.meets = w.machine.Condition(c.given)
	}
	if c.claim != nil {
		w.holds = w.machine.Condition(c.claim)
	} else if c.total != nil {
		w.term = w.machine.Integer(c.total)
	}
	return w
}

// count counts a chunk, up to its first counterexample if the options say so. The count is wrong if
// the machine has failed.
func (w *worker) count(k chunk) Part {
	if w.part = (Part{Unit: k.Unit}); k.fresh {
		w.machine.Forget()
	}
	if size := (Unit{UpTo: k.UpTo, Squares: k.Squares}); size != w.size {
		w.size, w.programs = size, make([]*block.Program, len(k.layers))
	}
	for i := range k.layers {
		w.countLayer(k, i)
	}
	for at := k.From; k.layers == nil && at < k.To && !w.stopped() && w.machine.Sound(); at++ {
		if w.countCase(k.space, at); w.stopped() {
			w.part.To = at + 1
		}
	}
	if slices.Sort(w.part.First); w.stopped() && w.part.To > w.part.First[0]+1 {
		k.To = w.part.First[0] + 1
		return w.count(k)
	}
	w.addGroups()
	w.showWaiting()
	return w.part
}

func (w *worker) stopped() bool { return w.options.StopAtFirst && w.part.Counterexamples > 0 }

// countLayer counts, by the block, those cases of a chunk that are in one of its layers.
func (w *worker) countLayer(k chunk, i int) {
	l := k.layers[i]
	var b block.Block
	for from, to := l.Before(k.From), l.Before(k.To); from < to && w.machine.Sound(); from = b.First + block.Size {
		if w.programs[i] == nil {
			w.programs[i] = w.evaluator.Compile(w.planner.Prepare(l), w.given, w.planner.Results)
		}
		w.programs[i].Run(from, to, &b)
		switch w.part.Tested += block.Count(b.Tested); {
		case b.Tested == nil:
		case w.options.observe != nil:
			w.sampleBlock(&b)
		case w.claim != nil:
			failed := b.Failed()
			w.part.Counterexamples += block.Count(failed)
			for at := range block.Each(failed) {
				if !w.list(l.Case(b.First + at)) {
					break
				}
			}
		case w.total != nil:
			w.part.addToTotal(b.Total())
		default:
			w.groupBlock(&b, l)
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
		undecided = w.test(at)
	} else if undecided != nil && w.options.observe != nil {
		undecided = w.sampleCase(undecided)
	}
	if undecided != nil {
		if w.part.Undecided++; w.part.Undecided == 1 || at < w.part.FirstUndecided {
			w.part.FirstUndecided, w.part.Reason = at, undecided.Error()
		}
	}
}

// test counts the machine's case, which meets the hypothesis, or says why it is undecided.
func (w *worker) test(at int64) error {
	switch {
	case w.options.observe != nil:
		return w.sampleCase(nil)
	case w.holds != nil:
		holds, undecided := w.holds()
		if !holds && undecided == nil {
			w.part.Counterexamples++
			w.list(at)
		}
		return undecided
	case w.term != nil:
		term, undecided := w.term()
		if undecided == nil {
			w.part.addToTotal(big.NewInt(term))
		}
		return undecided
	}
	return w.groupCase(at)
}

// list notes a counterexample if all are wanted or it is among the first few, and reports whether it did.
func (w *worker) list(at int64) bool {
	if first := w.part.First; len(first) >= maxExamples && w.options.Counterexample == nil {
		last := slices.Index(first, slices.Max(first))
		first[last] = min(first[last], at)
		return first[last] == at
	}
	w.part.First = append(w.part.First, at)
	return true
}
