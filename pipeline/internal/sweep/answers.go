package sweep

import (
	"context"
	"fmt"

	"negative/internal/lang"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/work"
	"negative/reports/laws"
	"negative/reports/markdown"
)

// An Answer is a [lang.Verdict] or a [lang.Table].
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
	Verdicts []lang.Verdict
	Tables   []lang.Table
	Reported markdown.Report       // all that the reports say, if they have just been written
	Proofs   map[string]laws.Proof // by the name of each conjecture for which one was sought
}

func (a *Answers) add(answer Answer) {
	switch answer := answer.(type) {
	case lang.Verdict:
		a.Verdicts = append(a.Verdicts, answer)
	case lang.Table:
		a.Tables = append(a.Tables, answer)
	}
}

// Answers returns the answers to some questions whose cases are all counted.
func (s *Sweep) Answers(ctx context.Context, env work.Env, questions []Question) (Answers, error) {
	all := Answers{Verdicts: []lang.Verdict{}}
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
func (q Question) conclude(ctx context.Context, env work.Env, data *dataset.Dataset) (Answer, error) {
	if data.Has(q.Recipe, q.Path()) {
		return q.SavedAt(data, q.Path())
	}
	batches, err := q.batches()
	tallies := make([]lang.Tally, len(batches))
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
func (q Question) answer(ctx context.Context, env work.Env, tallies ...lang.Tally) (Answer, error) {
	if q.Asked.Of != nil {
		return q.Table(tallies...)
	}
	v, err := q.VerdictWithin(ctx, max(env.Memory-idleMemory, leastSpare), tallies...)
	return v, overBudget(err, env)
}

// SavedAt returns the answer that a file of a dataset holds.
func (q Question) SavedAt(data *dataset.Dataset, path string) (Answer, error) {
	if q.Asked.Of != nil {
		return readAnswer[lang.Table](data, path)
	}
	return readAnswer[lang.Verdict](data, path)
}

func readAnswer[A Answer](data *dataset.Dataset, path string) (Answer, error) {
	var answer A
	err := data.ReadJSON(path, &answer)
	return answer, err
}
