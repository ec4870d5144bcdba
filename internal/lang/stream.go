package lang

import (
	"context"

	"negative/internal/graph"
	"negative/internal/lang/plan"
)

// A Stream adds up the counts of a question whose graphs come a batch at a time. It holds none of them.
type Stream struct {
	question *Question
	sizes    Tally   // a part for each size, from 1
	cases    []int64 // that each size has, of which some are left uncounted if the check stops
	planned  int     // the largest size that the range has
	last     int     // that which has the first counterexample, if the check stops there; otherwise 0
}

// Stream returns a stream of the question with other graphs for x, or nil if the range of y or n depends on them.
func (q *Question) Stream() *Stream {
	yFollows := q.y && (q.yOver == q.xOver || q.spec.YUpTo == 0 && !q.Bounded())
	nFollows := q.n && q.spec.NUpTo == nil && !q.Bounded()
	if yFollows || nFollows {
		return nil
	}
	return &Stream{question: q}
}

// Batch returns the question on some more graphs, which are in order. It goes no further than is still of use.
func (s *Stream) Batch(graphs []graph.Graph6) (*Question, error) {
	q := s.question
	over := plan.OverGraphs(q.xOver.Plural(), graphs)
	e := &expressions{compiled: q.compiled, xOver: over, yOver: q.yOver}
	if !q.y {
		e.yOver = over
	}
	e.planner.Program, e.planner.Given, e.planner.Results = q.program, q.given, q.planner.Results
	spec := q.spec
	if spec.UpTo == 0 {
		spec.UpTo = over.Last()
	}
	batch, err := (&Question{expressions: e}).Restated(spec)
	if err != nil {
		return nil, err
	}
	s.planned = max(s.planned, spec.UpTo)
	if s.last > 0 {
		batch = batch.EndingAt(min(s.last, spec.UpTo))
	}
	return batch, nil
}

// Add adds the count of a batch. If the check stops at its first counterexample, later batches end at that size.
func (s *Stream) Add(batch *Question, t Tally, stopAtFirst bool) error {
	sizes, err := batch.BySize(t)
	for i, part := range sizes {
		if i == len(s.sizes) {
			s.sizes, s.cases = append(s.sizes, begin(part.Unit)), append(s.cases, 0)
		}
		s.cases[i] += batch.space(part.Squares).Len()
		part.To += s.sizes[i].To
		s.sizes[i].extend(part)
		if stopAtFirst && part.Counterexamples > 0 {
			s.last, s.sizes, s.cases = part.Squares, s.sizes[:i+1], s.cases[:i+1]
			break
		}
	}
	return err
}

// Smallest returns the variables of the smallest counterexample so far, or "" if there is none.
func (s *Stream) Smallest() string {
	for _, part := range s.sizes {
		if len(part.First) > 0 {
			return s.question.bindings(part.First[0]).String()
		}
	}
	return ""
}

// Answer is [Question.Answer] for all the batches, of which there must be some.
func (s *Stream) Answer(ctx context.Context, budget int64) (Answer, error) {
	last := len(s.sizes) - 1
	return s.question.UpTo(s.planned).answer(ctx, s.sizes, s.sizes[last].Cases() < s.cases[last], budget)
}
