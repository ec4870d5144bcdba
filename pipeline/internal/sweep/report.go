package sweep

import (
	"context"
	"fmt"

	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/reports/markdown"
)

// Report answers the questions and writes the summary and the manifest. Unless the tables are
// complete, it answers only as far as they reach.
func (s *Sweep) Report(ctx context.Context, env work.Env, complete bool) (Answers, error) {
	if missing := s.Data.Missing(s.Files); complete && len(missing) > 0 {
		return Answers{}, fmt.Errorf("%s is still missing", s.Data.Path(missing[0].Paths[0]))
	}
	answers, err := s.Summarise(ctx, env, complete)
	if err != nil {
		return Answers{}, err
	}
	if err := s.Data.SaveManifest(s.Settings, complete); err != nil || !complete {
		return answers, err
	}
	return answers, s.Data.ClearWork()
}

// Summarise is [Sweep.Report] without the manifest.
func (s *Sweep) Summarise(ctx context.Context, env work.Env, complete bool) (_ Answers, err error) {
	questions := s.answerable(complete)
	report := markdown.Report{Incomplete: !complete}
	w, forms := s.summary(env, complete), s.forms
	s.forms = nil // values come first, so as to free the solver's store
	if report.Values, err = w.Values(ctx, forms); err != nil {
		return Answers{}, err
	}
	if err := countCases(ctx, env, s.Data, questions, work.Whole); err != nil {
		return Answers{}, err
	}
	answers, err := s.Answers(ctx, env, questions)
	if err != nil {
		return Answers{}, err
	}
	report.Verdicts, report.Tables, report.Proofs = answers.Verdicts, answers.Tables, answers.Proofs
	if complete {
		if report.Repairs, err = s.repairs(ctx, env, answers.Verdicts); err != nil {
			return Answers{}, err
		}
	}
	for _, search := range s.Searches {
		if !complete && len(search.Tables.Without(s.Held())) > 0 {
			continue
		}
		findings, err := search.findings(ctx, env, s.Data)
		if report.Laws = append(report.Laws, findings); err != nil {
			return Answers{}, err
		}
	}
	if err := w.Write(ctx, report); err != nil {
		return Answers{}, err
	}
	answers.Reported = w.Reported
	return answers, s.Data.Remove(s.stale(w.Paths, questions)...)
}

// answerable returns the questions, as far as the tables reach unless those are complete.
func (s *Sweep) answerable(complete bool) []Question {
	if complete {
		return s.Questions
	}
	var questions []Question
	held := holder(s.Held())
	for _, q := range s.Questions {
		if s.Data.Has(q.Recipe, q.Path()) {
			questions = append(questions, q)
		} else if upTo := min(q.UpTo, q.ReachIn(held)); upTo > 0 {
			questions = append(questions, q.To(upTo))
		}
	}
	return questions
}

// stale returns the files of an earlier summary that have no place in the present one.
func (s *Sweep) stale(summed []string, questions []Question) []string {
	current := map[string]bool{}
	for _, path := range summed {
		current[path] = true
	}
	for _, q := range questions {
		current[q.Path()], current[q.ProofPath()] = true, true
	}
	for _, search := range s.Searches {
		current[search.Path()] = true
	}
	var stale []string
	for _, f := range s.Data.Files() {
		if !current[f.Path] && !layout.IsGroupPath(f.Path) && !dataset.IsWork(f.Path) {
			stale = append(stale, f.Path)
		}
	}
	return stale
}
