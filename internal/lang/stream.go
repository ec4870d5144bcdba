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
	cases    []int64 // how many each size has; a check that stops leaves some of those uncounted
	planned  int     // the largest size that the range has
	last     int     // the least size with a counterexample, if the check is to stop at the first; otherwise 0
}

// Stream returns an empty stream, whose batches take the place of the graphs that x ranges over. It returns nil
// if the range of y or n depends on those graphs, or the cases are drawn from them, since all of them must then be known first.
func (q *Question) Stream() *Stream {
	yFollows := q.y && (q.yOver == q.xOver || q.spec.YUpTo == 0 && !q.Bounded())
	nFollows := q.n && q.spec.NUpTo == nil && !q.Bounded()
	if yFollows || nFollows || q.cases.Sample > 0 || q.yOver.HasBoards() {
		return nil
	}
	return &Stream{question: q}
}

// Batch returns the question on some more graphs, which are in order. It goes no further than is still of use.
func (s *Stream) Batch(graphs []graph.Graph6) (_ *Question, err error) {
	q := s.question
	over := plan.OverGraphs(q.xOver.Plural(), graphs)
	e := &expressions{compiled: q.compiled, xOver: over, yOver: q.yOver}
	if !q.y {
		e.yOver = over
	}
	e.planner.Program, e.planner.Given, e.planner.Results = q.program, q.given, q.planner.Results
	e.planner.Colouring = q.planner.Colouring
	batch := (&Question{expressions: e, spec: q.spec}).UpTo(q.spec.UpTo)
	if !batch.Bounded() {
		if batch, err = batch.OnAllShapes(); err != nil {
			return nil, err
		}
	}
	s.planned = max(s.planned, batch.cases.X)
	if s.last > 0 {
		batch = batch.EndingAt(min(s.last, batch.cases.X))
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

// Smallest returns the smallest counterexample so far, if there is one.
func (s *Stream) Smallest() (_ Case, ok bool) {
	for _, part := range s.sizes {
		if len(part.First) > 0 {
			return part.First[0], true
		}
	}
	return Case{}, false
}

// Answer is [Question.Answer] for all the batches, of which there must be some.
func (s *Stream) Answer(ctx context.Context, budget int64) (Answer, error) {
	last := len(s.sizes) - 1
	return s.question.UpTo(s.planned).answer(ctx, s.sizes, s.sizes[last].Cases() < s.cases[last], budget)
}
