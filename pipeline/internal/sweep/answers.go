package sweep

import (
	"context"
	"fmt"

	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/stage"
	"negative/reports/conjecture"
	"negative/reports/laws"
	"negative/reports/markdown"
)

// An Answer is a [conjecture.Verdict] or a [conjecture.Table].
type Answer interface{ Sentence() string }

// AnswerTo names the answer to a question in a message.
func AnswerTo(q config.Question) string {
	if q.Of != nil {
		return "the " + q.String()
	}
	return fmt.Sprintf("the verdict on %q", q.Spec.Name)
}

// Answers are those to some questions.
type Answers struct {
	Verdicts []conjecture.Verdict
	Tables   []conjecture.Table
	Reported markdown.Report       // all that the reports say, if they have just been written
	Proofs   map[string]laws.Proof // by the name of each conjecture for which one was sought
}

func (a *Answers) add(answer Answer) {
	switch answer := answer.(type) {
	case conjecture.Verdict:
		a.Verdicts = append(a.Verdicts, answer)
	case conjecture.Table:
		a.Tables = append(a.Tables, answer)
	}
}

// Answers returns the answers to some questions whose cases are all counted.
func (s *Sweep) Answers(ctx context.Context, env stage.Env, questions []Question) (Answers, error) {
	all := Answers{Verdicts: []conjecture.Verdict{}}
	for _, q := range questions {
		answer, err := q.conclude(ctx, env, s.Data)
		if all.add(answer); err == nil {
			err = all.addProof(ctx, env, s.Data, q)
		}
		if err != nil {
			return Answers{}, fmt.Errorf("%s: %w", q.Asked, err)
		}
	}
	return all, nil
}

// conclude returns the answer, first drawing it from the tallies if it is not saved.
func (q Question) conclude(ctx context.Context, env stage.Env, data *dataset.Dataset) (Answer, error) {
	if data.Has(q.Recipe, q.Path()) {
		return q.SavedAt(data, q.Path())
	}
	batches, err := q.batches()
	tallies := make([]conjecture.Tally, len(batches))
	for i := 0; i < len(tallies) && err == nil; i++ {
		err = data.ReadJSON(q.tallyPath(i), &tallies[i])
	}
	if err != nil {
		return nil, err
	}
	answer, err := q.answer(ctx, env, tallies...)
	if err == nil {
		err = data.WriteJSON(q.Path(), q.Recipe, answer)
	}
	if err != nil {
		return nil, err
	}
	return q.SavedAt(data, q.Path())
}

// answer has nearly all the memory for a verdict's examples, as it reads no table.
func (q Question) answer(ctx context.Context, env stage.Env, tallies ...conjecture.Tally) (Answer, error) {
	if q.Asked.Of != nil {
		return q.Table(tallies...)
	}
	v, err := q.VerdictWithin(ctx, max(env.Memory-idleMemory, leastSpare), tallies...)
	return v, overBudget(err, env)
}

// SavedAt returns the answer that a file of a dataset holds.
func (q Question) SavedAt(data *dataset.Dataset, path string) (Answer, error) {
	if q.Asked.Of != nil {
		return readAnswer[conjecture.Table](data, path)
	}
	return readAnswer[conjecture.Verdict](data, path)
}

func readAnswer[A Answer](data *dataset.Dataset, path string) (Answer, error) {
	var answer A
	err := data.ReadJSON(path, &answer)
	return answer, err
}
