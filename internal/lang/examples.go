package lang

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"negative/internal/lang/eval"
	"negative/internal/packed"
)

// exampleMemory is fixed, so that a verdict does not depend on the machine.
const exampleMemory = 1 << 30

// addExamples solves the smallest counterexamples again, without tables, and explains them.
func (q *Question) addExamples(ctx context.Context, v *Verdict, sizes []Part, budget int64) error {
	source := eval.NewSource(ctx, nil, exampleMemory, budget, 1)
	source.SetEffort(max(q.spec.effort(), 1)) // since a table may have decided what a slight effort cannot
	w := q.newWorker(ctx, source, Options{})
	for _, part := range sizes {
		for _, c := range part.First {
			if len(v.Examples) == maxExamples {
				return nil
			}
			m, bindings := w.machine, q.bindings(c)
			*m.X, *m.Y, *m.N = packed.Pack(c.X), packed.Pack(c.Y), c.N
			fails, undecided := w.meets()
			if fails && undecided == nil {
				fails, undecided = m.Condition(q.claim)()
				fails = !fails
			}
			switch {
			case m.Err() != nil && !eval.IsFull(m.Err()):
				return m.Err()
			case undecided != nil:
				v.Unconfirmed = &Open{Bindings: bindings, Reason: undecided.Error()}
				return nil
			case !fails:
				return fmt.Errorf("%s was counted as a counterexample, but is not one when solved again without the tables; "+
					"a table is damaged or a solver is wrong", bindings)
			}
			v.Examples = append(v.Examples, q.explain(m, bindings))
			if err := m.Err(); errors.Is(err, ErrBudget) || ctx.Err() != nil {
				return cmp.Or(ctx.Err(), err)
			}
		}
	}
	return nil
}
