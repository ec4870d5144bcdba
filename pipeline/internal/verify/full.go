package verify

import (
	"context"
	"errors"
	"os"
	"slices"

	"negative/internal/interrupt"
	"negative/internal/lang"
	"negative/internal/usertext"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/sweep"
	"negative/retro/cgt"
)

// inScratch gives a check an empty dataset, and then deletes it.
func (v *verifier) inScratch(check func(context.Context, *dataset.Dataset) error) func(context.Context) error {
	return func(ctx context.Context) (err error) {
		dir, err := os.MkdirTemp(v.Data.Dir, layout.WorkDir+"-verify-")
		if err != nil { // the dataset is read-only
			if dir, err = os.MkdirTemp("", "negative-verify-"); err != nil {
				return err
			}
		}
		defer interrupt.Cleanup(func() { _ = os.RemoveAll(dir) })()
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
		fresh, err := dataset.Survey(dir)
		if err != nil {
			return err
		}
		v.GiveBack() // the solvers may need all that earlier checks had
		return check(ctx, fresh)
	}
}

// solveAgain solves every table afresh, on the portable path, and holds the dataset's tables and rows
// to them. That covers the winning moves, which the dataset has no table of.
func (v *verifier) solveAgain(ctx context.Context, fresh *dataset.Dataset) error {
	owed := v.heldTables()
	for _, f := range v.Data.Held(v.Files) {
		owed = append(owed, f.Inputs...)
	}
	owed = slices.DeleteFunc(slices.Clone(v.Files), func(f *layout.File) bool { return f.Kind != kinds.Outcomes && !slices.Contains(owed, f) })
	if !v.Complete {
		owed = slices.DeleteFunc(owed, func(f *layout.File) bool { return !v.reached(f.Group) })
	}
	solver := v.Solver(v.Env, fresh)
	solver.Portable = true
	for _, job := range layout.Jobs(v.Groups) {
		if err := solver.Solve(ctx, job, owed, nil); err != nil {
			return err
		}
	}
	tables := v.heldTables()
	for _, f := range tables {
		if err := v.judge(ctx, f, v.compare(f, fresh)); err != nil {
			return err
		}
	}
	count, err := v.rowsAgainst(ctx, fresh)
	v.checked("%s and %s, winning moves included, against a fresh solution on the portable path",
		usertext.Plural(len(tables), "table"), usertext.Plural(count, "row"))
	return err
}

// solveByLayers holds the outcomes that absorption finds to those of the layers, at the sizes at which
// the layers fit in memory.
func (v *verifier) solveByLayers(ctx context.Context, fresh *dataset.Dataset) error {
	held, solver := layout.OfKind(v.heldTables(), kinds.Outcomes), v.Solver(v.Env, fresh)
	var compared, tooLarge int
	for _, job := range slices.DeleteFunc(layout.Jobs(v.Groups), func(j kinds.Job) bool { return !j.Absorbs() }) {
		job.ByLayers = true
		job, owed := layout.Owed(job, held)
		for len(owed) > 0 && job.Kind.Cost(job, solver.Env, false).Memory > float64(solver.Memory) {
			job, owed = layout.Owed(job, owed[:len(owed)-1])
			tooLarge++
		}
		if err := solver.Solve(ctx, job, owed, nil); err != nil {
			return err
		}
		for _, f := range owed {
			if err := v.judge(ctx, f, v.compare(f, fresh)); err != nil {
				return err
			}
		}
		compared += len(owed)
	}
	if compared+tooLarge > 0 {
		v.checked("%s of strips and rings against both solvers (%d more were too large for the layers)", usertext.Plural(compared, "table"), tooLarge)
	}
	return nil
}

// reached reports whether the dataset holds any file of a group.
func (v *verifier) reached(g *layout.Group) bool {
	return slices.ContainsFunc(v.Files, func(f *layout.File) bool { return f.Group == g && v.Data.Holds(f) })
}

// compare returns the first board on which a table differs from a fresh one.
func (v *verifier) compare(f *layout.File, fresh *dataset.Dataset) (err error) {
	stored, _ := v.Data.File(f.Paths[0])
	if right, _ := fresh.File(f.Paths[0]); right.Digest == stored.Digest {
		return nil
	}
	defer cgt.Catch(&err)
	store := cgt.NewStore(v.Memory)
	ours, theirs := v.Data.Reader(store), fresh.Reader(store)
	defer ours.Close()
	defer theirs.Close()
	for _, s := range f.Spans {
		stored, storedErr := ours.Read(f.Kind, s.Rules, s.Shape)
		again, againErr := theirs.Read(f.Kind, s.Rules, s.Shape)
		if err := errors.Join(storedErr, againErr); err != nil {
			return err
		}
		got, right := f.Kind.Entries(stored, s.Rules, store), f.Kind.Entries(again, s.Rules, store)
		for c := range s.To {
			if got.At(c) != right.At(c) {
				return wrong(s.Shape.Board(c), "it gives %s for %s, which is %s", got.Text(got.At(c)), s.Shape.Board(c), right.Text(right.At(c)))
			}
		}
	}
	return nil
}

// checkAgain answers each question afresh.
func (v *verifier) checkAgain(ctx context.Context) error {
	counts := map[string]int{}
	for _, q := range v.Questions {
		path, agree := v.AnswerPath(q), sameAnswer
		if path != q.Path() {
			agree = sameCounts
		}
		if len(v.Problems) > 0 || path == "" {
			continue
		}
		stored, err := q.SavedAt(v.Data, path)
		if err != nil {
			return v.blameFor(path, err)
		}
		right, err := q.Settle(ctx, v.Env, v.Data)
		if err != nil {
			return err
		}
		if counts[q.Asked.Noun()]++; !agree(stored, right) {
			v.blame(path, "", "it is not %s, which %s", sweep.AnswerTo(q.Asked), right.Sentence())
		}
	}
	v.checked("%s, checked again", usertext.Plural(counts["conjecture"], "conjecture"))
	if counts["table"] > 0 {
		v.checked("%s, counted again", usertext.Plural(counts["table"], "[[table]] section"))
	}
	return nil
}

func sameAnswer(a, b sweep.Answer) bool { return layout.Recipe(a) == layout.Recipe(b) }

// sameCounts compares the verdicts of two versions of the program, which may explain a counterexample
// differently, and find different cases too hard.
func sameCounts(a, b sweep.Answer) bool {
	was, is := a.(lang.Verdict), b.(lang.Verdict)
	return was.Undecided+is.Undecided > 0 || was.Counts == is.Counts
}
