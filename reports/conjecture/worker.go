package conjecture

import (
	"context"
	"math/big"
	"math/bits"

	"negative/reports/conjecture/internal/eval"
	"negative/retro"
)

// A worker counts chunks, on one goroutine.
type worker struct {
	*Conjecture
	options Options
	machine *eval.Machine
	meets   func() (bool, error) // the hypothesis
	holds   func() (bool, error) // the claim
	term    func() (int64, error)

	part Part // of the chunk in hand
}

func (c *Conjecture) newWorker(ctx context.Context, source *eval.Source, options Options) *worker {
	w := &worker{Conjecture: c, options: options, machine: eval.NewMachine(ctx, c.program, source)}
	w.meets = func() (bool, error) { return true, nil }
	if c.given != nil {
		w.meets = w.machine.Condition(c.given)
	}
	if c.claim != nil {
		w.holds = w.machine.Condition(c.claim)
	} else {
		w.term = w.machine.Integer(c.total)
	}
	return w
}

// count counts a chunk, up to its first counterexample if the options say so. The count is wrong if
// the machine has failed.
func (w *worker) count(k chunk) Part {
	if w.part = begin(k.Unit); k.fresh {
		w.machine.Forget()
	}
	if given, claim := w.parallel(k.Squares); claim != nil {
		w.countWords(k, given, claim)
		return w.part
	}
	var term big.Int
	for m := w.machine; w.part.To < k.To && !w.stopped() && m.Sound(); w.part.To++ {
		*m.X, *m.Y, *m.N = k.space.At(w.part.To)
		met, undecided := w.meets()
		switch {
		case undecided != nil || !met:
		case w.holds != nil:
			w.part.Tested++
			if met, undecided = w.holds(); undecided == nil && !met {
				w.counterexample(w.part.To)
			}
		default:
			var n int64
			w.part.Tested++
			if n, undecided = w.term(); undecided == nil {
				w.part.addToTotal(term.SetInt64(n))
			}
		}
		if undecided != nil {
			if w.part.Undecided++; w.part.Undecided == 1 {
				w.part.FirstUndecided, w.part.Reason = w.part.To, undecided.Error()
			}
		}
	}
	return w.part
}

func (w *worker) stopped() bool { return w.options.StopAtFirst && w.part.Counterexamples > 0 }

func (w *worker) counterexample(at int64) {
	if w.part.Counterexamples++; len(w.part.First) < maxExamples || w.options.Counterexample != nil {
		w.part.First = append(w.part.First, at)
	}
}

// parallel returns the hypothesis and the claim as tests of 64 strips at once, or two nils.
func (w *worker) parallel(squares int) (given, claim eval.Parallel) {
	if w.xOver != retro.Strip || w.y || w.n || w.claim == nil {
		return nil, nil
	}
	if given = w.machine.Parallel(w.program, w.given, squares); given == nil {
		return nil, nil
	}
	return given, w.machine.Parallel(w.program, w.claim, squares)
}

// countWords is count for a chunk of strips that can go 64 at once, in which a case is a colouring.
func (w *worker) countWords(k chunk, given, claim eval.Parallel) {
	for w.part.To < k.To && !w.stopped() {
		base := w.part.To &^ 63
		end := min(base+64, k.To)
		tested := given(uint64(base), uint64(1)<<(end-base)-1<<(w.part.To-base))
		failed := tested &^ claim(uint64(base), tested)
		if w.options.StopAtFirst && failed != 0 {
			failed &= -failed
			tested, end = tested&(failed<<1-1), base+int64(bits.Len64(failed))
		}
		for ; failed != 0; failed &= failed - 1 {
			w.counterexample(base + int64(bits.TrailingZeros64(failed)))
		}
		w.part.Tested += int64(bits.OnesCount64(tested))
		w.part.To = end
	}
}
