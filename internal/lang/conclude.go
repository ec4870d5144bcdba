package lang

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

// An Answer is the verdict on a conjecture, or a table. The other is nil.
type Answer struct {
	Verdict *Verdict `json:"verdict,omitempty"`
	Table   *Table   `json:"table,omitempty"`
}

// Sentence states the answer in words that can follow the question's name.
func (a Answer) Sentence() string {
	if a.Table != nil {
		return a.Table.Sentence()
	}
	return a.Verdict.Sentence()
}

// BySize returns the counts of each size.
func (a Answer) BySize() []Size {
	if a.Table != nil {
		return a.Table.BySize
	}
	return a.Verdict.BySize
}

// Answer draws the conclusion from a tally. If that covers only the first sizes, so does the answer, and
// a verdict's caveat says so. The smallest counterexamples are solved again without tables, within a
// budget like that of [Options], and it is an error if they then pass.
func (q *Question) Answer(ctx context.Context, t Tally, budget int64) (Answer, error) {
	sizes, err := q.BySize(t)
	if err != nil || len(sizes) == 0 {
		return Answer{}, cmp.Or(err, errors.New("no size has been checked yet"))
	}
	return q.answer(ctx, sizes, !q.IsWhole(sizes[len(sizes)-1].Unit), budget)
}

// answer concludes from a count of each size. It is told whether the last of those is of only some cases.
func (q *Question) answer(ctx context.Context, sizes Tally, partial bool, budget int64) (a Answer, err error) {
	if q.of != nil {
		a.Table, err = q.table(sizes)
		if err == nil && q.cases.Sample > 0 {
			a.Table.addShares()
		}
	} else {
		a.Verdict, err = q.verdict(ctx, sizes, partial, budget)
	}
	if err == nil {
		q.EndingAt(sizes[len(sizes)-1].Squares).Label(a)
	}
	return a, err
}

// Label writes into an answer what comes from the question's statement, and not from its cases. So one
// answer serves all the questions of one [Question.Subject] and extent, whatever they are called.
func (q *Question) Label(a Answer) {
	spec := q.Within(q.Extent()).spec.withoutFiles()
	if t := a.Table; t != nil {
		t.Spec, t.Definitions, t.Variables, t.Notes = spec, q.definitions, q.Variables(), q.notes
		t.Names = q.names
		return
	}
	v := a.Verdict
	v.Spec, v.Definitions, v.Variables, v.Notes = spec, q.definitions, q.Variables(), q.notes
	v.Noun, v.Range, v.Caveats = v.noun(), v.extent(), v.caveats()
}

// Unlabel takes out of an answer the words in which its question was stated.
func (a Answer) Unlabel() {
	if a.Table != nil {
		a.Table.Spec, a.Table.Names = Spec{}, nil
	} else {
		a.Verdict.Spec, a.Verdict.Range = Spec{}, ""
	}
}

func (q *Question) verdict(ctx context.Context, sizes Tally, partial bool, budget int64) (*Verdict, error) {
	last := sizes[len(sizes)-1]
	v := &Verdict{UpTo: last.Squares, BySize: []Size{}, Partial: partial}
	v.IgnoresX = q.x && !q.mentionsX && q.total == nil
	if planned := q.cases.Size(); last.Squares < planned {
		v.Planned = &planned
	}
	for _, part := range sizes {
		if err := q.addSize(v, part); err != nil {
			return nil, err
		}
	}
	v.Status = q.status(v.Counts)
	q.addUndecided(v, sizes)
	return v, q.addExamples(ctx, v, sizes, budget)
}

func (q *Question) status(c Counts) Status {
	switch {
	case c.Counterexamples > 0:
		return Refuted
	case c.Undecided > 0:
		return Undecided
	case c.Tested == 0:
		return Vacuous
	case q.cases.Sample > 0:
		return Unrefuted
	}
	return Holds
}

// addSize adds one size's counts to the verdict.
func (q *Question) addSize(v *Verdict, part Part) error {
	if q.x && part.Squares < q.cases.From {
		return nil
	}
	size := Size{Squares: part.Squares, Counts: Counts{Tested: part.Tested, Counterexamples: part.Counterexamples, Undecided: part.Undecided}}
	if len(part.First) > 0 {
		bindings := q.bindings(part.First[0])
		size.Smallest = bindings.smallest()
		if v.Bindings == nil {
			v.Bindings, v.Smallest = bindings, size.Smallest
		}
	}
	if q.total != nil {
		size.Total, size.Term = new(int64), new(q.spec.Terms[part.Squares-1])
		if part.Total != nil {
			if !part.Total.IsInt64() {
				return fmt.Errorf("the total at size %d is %s, which overflows", part.Squares, part.Total)
			}
			*size.Total = part.Total.Int64()
		}
		if *size.Total != *size.Term && part.Undecided == 0 {
			size.Counterexamples = 1
		}
	}
	v.Tested += size.Tested
	v.Counterexamples += size.Counterexamples
	v.Undecided += size.Undecided
	if part.Cases() > 0 || q.total != nil {
		v.BySize = append(v.BySize, size)
	}
	return nil
}

// addUndecided says why the first undecided case is so.
func (q *Question) addUndecided(v *Verdict, sizes []Part) {
	first := slices.IndexFunc(sizes, func(p Part) bool { return p.Undecided > 0 })
	if first < 0 {
		return
	}
	part, refuted := sizes[first], slices.IndexFunc(sizes, func(p Part) bool { return p.Counterexamples > 0 })
	smaller := refuted > first || refuted == first && part.FirstUndecided.compare(part.First[0]) < 0
	v.FirstUndecided = &Open{q.bindings(part.FirstUndecided), part.Reason, smaller}
}
