package verify

import (
	"context"
	"errors"
	"os"
	"slices"

	"negative/internal/interrupt"
	"negative/internal/lang"
	"negative/internal/solver/small"
	"negative/internal/usertext"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
	"negative/retro/cgt"
)

// inScratch returns a check whose solver writes in an empty dataset, which is deleted afterwards.
func (v *verifier) inScratch(check func(context.Context, *sweep.Solver) error) func(context.Context) error {
	return func(ctx context.Context) (err error) {
		dir, err := os.MkdirTemp(v.Data.Dir, layout.WorkDir+"-verify-")
		if err != nil { // the dataset is read-only
			if dir, err = os.MkdirTemp("", "negative-verify-"); err != nil {
				return err
			}
		}
		defer interrupt.Cleanup(func() { _ = os.RemoveAll(dir) })()
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
		v.GiveBack() // the solvers may need all that earlier checks had
		return check(ctx, v.Solver(dataset.Empty(dir)))
	}
}

// solveAgain solves every table afresh, on the portable path, and holds the dataset's tables and rows
// to them. That covers the winning moves, which the dataset has no table of.
func (v *verifier) solveAgain(ctx context.Context, solver *sweep.Solver) error {
	tables := v.heldTables()
	inUse, reached := slices.Clone(tables), map[*layout.Group]bool{}
	for _, f := range v.HeldFiles() {
		reached[f.Group] = true
		inUse = append(inUse, f.Inputs...)
	}
	owed := work.Where(v.Files, func(f *layout.File) bool {
		needed := f.Kind == kinds.Outcomes || slices.Contains(inUse, f)
		return needed && (v.Complete || reached[f.Group])
	})
	solver.Portable = true
	if err := v.solveAndCompare(ctx, solver, v.Groups.Jobs(), owed); err != nil {
		return err
	}
	count, err := v.rowsAgainst(ctx, solver.Data)
	v.checked("%s and %s, winning moves included, against a fresh solution on the portable path",
		usertext.Plural(len(tables), "table"), usertext.Plural(count, "row"))
	return err
}

// solveByRivals holds the outcomes that each solver finds to those of another, as far as that one reaches.
func (v *verifier) solveByRivals(ctx context.Context, solver *sweep.Solver) error {
	held := v.heldTables().OfKind(kinds.Outcomes)
	var absorbed, others struct{ compared, tooLarge int }
	for _, job := range held.Contents().Groups().Jobs() {
		for _, part := range job.Parts() {
			count := &others
			if part.Solver == kinds.ByAbsorption {
				count = &absorbed
			}
			rival := part
			rival.Solver = kinds.ByLayers
			if part.Solver == kinds.ByLayers {
				rival.Solver = kinds.OneByOne
			}
			rival, owed := layout.Remaining(rival, held)
			for len(owed) > 0 && !isWithinReach(rival, part, solver.Env) {
				rival, owed = layout.Remaining(rival, owed[:len(owed)-1])
				count.tooLarge++
			}
			if err := v.solveAndCompare(ctx, solver, []kinds.Job{rival}, owed); err != nil {
				return err
			}
			count.compared += len(owed)
		}
	}
	if absorbed.compared+absorbed.tooLarge > 0 {
		v.checked("%s of strips and rings against both solvers (%d more were too large for the layers)",
			usertext.Plural(absorbed.compared, "table"), absorbed.tooLarge)
	}
	if others.compared+others.tooLarge > 0 {
		v.checked("%s solved both by layers and a shape at a time (%d more were too large for one of those)",
			usertext.Plural(others.compared, "table"), others.tooLarge)
	}
	return nil
}

// isWithinReach reports whether a job that checks another fits in memory, and in a fair time.
func isWithinReach(rival, checked kinds.Job, env work.Env) bool {
	const anySeconds, timesAsLong = 60, 30
	if rival.Solver == kinds.OneByOne && rival.Squares() > small.MaxSquares {
		return false
	}
	cost := rival.Cost(env, false)
	isQuick := checked.Solver == kinds.ByAbsorption || cost.Seconds < anySeconds || cost.Seconds < timesAsLong*checked.Cost(env, true).Seconds
	return isQuick && cost.Memory <= float64(env.Memory)
}

// solveAndCompare makes some tables afresh, and holds the dataset's own to them.
func (v *verifier) solveAndCompare(ctx context.Context, solver *sweep.Solver, jobs []kinds.Job, owed layout.Files) error {
	err := solver.Solve(ctx, jobs, owed)
	for _, f := range v.heldTables() {
		if err == nil && slices.Contains(owed, f) {
			err = v.judge(ctx, f, v.compare(f, solver.Data))
		}
	}
	return err
}

// compare returns the first board on which a table differs from a fresh one.
func (v *verifier) compare(f *layout.File, fresh *dataset.Dataset) (err error) {
	stored, _ := v.Data.File(f.Path)
	if right, _ := fresh.File(f.Path); right.Digest == stored.Digest {
		return nil
	}
	defer cgt.Catch(&err)
	store := cgt.NewStore(v.Memory)
	ours, theirs := v.Data.Reader(store), fresh.Reader(store)
	defer ours.Close()
	defer theirs.Close()
	for _, s := range f.Spans {
		stored, storedErr := ours.Read(f.Kind, s)
		again, againErr := theirs.Read(f.Kind, s)
		if err := errors.Join(storedErr, againErr); err != nil {
			return err
		}
		got := f.Kind.Entries(stored, s.Rules, store)
		right := f.Kind.Entries(again, s.Rules, store)
		for c := range s.To {
			if got.At(c) != right.At(c) {
				return wrong(s.Shape.Board(c), got, "which is %s", right.Text(right.At(c)))
			}
		}
	}
	return nil
}

// checkAgain answers each question afresh, as far as the dataset answers it.
func (v *verifier) checkAgain(ctx context.Context) error {
	runner := v.Runner().Quiet()
	results := ask.ResultsIn(v.Data)
	counts := map[string]int{}
	defer runner.Close()
	task := v.Display.Start("checking again", "questions", float64(len(v.Questions)))
	defer task.Hide()
	for _, q := range v.Questions {
		task.Add(1)
		result, ok := results.Farthest(ask.KeyOf(q))
		if !ok || len(v.Problems) > 0 || !result.Current && q.Statement().Of != nil {
			continue
		}
		q = q.Within(result.Extent)
		right, err := runner.Answer(ctx, q, ask.Wish{})
		if err != nil {
			return err
		}
		agrees, err := v.agrees(ctx, q, result, right)
		if err != nil {
			return v.blameFor(result.Path, err)
		}
		counts[q.Statement().Noun()]++
		if !agrees {
			v.blame(result.Path, "it is not %s, which %s", ask.AnswerTo(q.Statement()), right.Sentence())
		}
	}
	v.checked("%s, checked again", usertext.Plural(counts["conjecture"], "conjecture"))
	if counts["table"] > 0 {
		v.checked("%s, counted again", usertext.Plural(counts["table"], "[[table]] section"))
	}
	return nil
}

// agrees compares a stored answer with the right one. Another version of the program may explain a
// counterexample differently, and find other cases too hard, so of its verdicts only the counts are compared.
func (v *verifier) agrees(ctx context.Context, q *lang.Question, result ask.Result, right lang.Answer) (bool, error) {
	if result.Current {
		stored, err := v.Runner().Keep(ctx, q)
		return layout.Recipe(stored) == layout.Recipe(right), err
	}
	stored, err := result.ReadVerdict(v.Data)
	if err != nil || stored == nil {
		return false, err
	}
	return stored.Undecided+right.Verdict.Undecided > 0 || stored.Counts == right.Verdict.Counts, nil
}
