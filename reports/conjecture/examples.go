package conjecture

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"negative/reports/conjecture/internal/answer"
	"negative/reports/conjecture/internal/lang"
)

// exampleMemory is fixed, so that a verdict does not depend on the machine.
const exampleMemory = 1 << 30

// addExamples solves the smallest counterexamples again, without tables, and explains them.
func (c *Conjecture) addExamples(ctx context.Context, v *Verdict, sizes []Part, budget int64) error {
	w := c.newWorker(ctx, answer.NewSource(nil, exampleMemory, budget, 1), Options{})
	tried := 0
	for _, part := range sizes {
		for _, at := range part.First {
			if tried++; tried > maxExamples {
				return nil
			}
			m, bindings := w.machine, c.bindings(part, at)
			*m.X, *m.Y, *m.N = c.space(part.UpTo, part.Squares).At(at)
			fails, doubt := w.meets()
			if fails && doubt == nil {
				fails, doubt = w.holds()
				fails = !fails
			}
			switch {
			case m.Err() != nil && !answer.IsFull(m.Err()):
				return m.Err()
			case doubt != nil:
				v.Caveats = append(v.Caveats, fmt.Sprintf("The counterexample %s could not be solved again without the tables: %v.", bindings, doubt))
				return nil
			case !fails:
				return fmt.Errorf("%s was counted as a counterexample, but is not one when solved again without the tables; "+
					"a table is damaged or a solver is wrong", bindings)
			}
			v.Examples = append(v.Examples, example(bindings, c.program.Explain(m, c.claim, c.given)))
			if err := m.Err(); errors.Is(err, ErrBudget) || ctx.Err() != nil {
				return cmp.Or(ctx.Err(), err)
			}
		}
	}
	return nil
}

func example(bindings Bindings, from lang.Explanation) Example {
	e := Example{Bindings: bindings}
	for _, step := range from.Steps {
		e.Steps = append(e.Steps, Step(step))
	}
	for _, line := range from.Lines {
		moves := make([]Move, len(line.Moves))
		for i, move := range line.Moves {
			moves[i] = Move{move.Player.String(), move.Place, move.Board}
		}
		e.Lines = append(e.Lines, Line{line.Caption, line.Rules, line.Start, moves})
	}
	return e
}
