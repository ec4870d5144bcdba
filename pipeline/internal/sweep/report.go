package sweep

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/internal/pages"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/reports/laws"
)

// Report answers the questions and writes the summary and the manifest. Unless the tables are
// complete, it answers only as far as they reach. It returns all that the reports say.
func (s *Sweep) Report(ctx context.Context, env work.Env, complete bool) (pages.Report, error) {
	if missing := s.Data.Missing(s.Files); complete && len(missing) > 0 {
		return pages.Report{}, fmt.Errorf("%s is still missing", s.Data.Path(missing[0].Paths[0]))
	}
	report, err := s.Summarise(ctx, env, complete)
	if err != nil {
		return report, err
	}
	if err := s.Data.SaveManifest(s.Settings, complete); err != nil || !complete {
		return report, err
	}
	return report, s.Data.ClearWork()
}

// Summarise is [Sweep.Report] without the manifest.
func (s *Sweep) Summarise(ctx context.Context, env work.Env, complete bool) (report pages.Report, err error) {
	report.Incomplete = !complete
	w, forms := s.summary(env, complete), s.forms
	s.forms = nil // values come first, so as to free the solver's store
	if report.Values, err = w.Values(ctx, forms); err != nil {
		return report, err
	}
	questions, searches := s.Questions, s.Searches
	if !complete {
		questions, searches = s.answerable(s.Held())
	}
	used, err := s.answer(ctx, env, questions, searches, &report, complete)
	if err != nil {
		return report, err
	}
	if err := w.Write(ctx, report); err != nil {
		return report, err
	}
	return w.Reported, s.Data.Remove(s.superseded(append(used, w.Paths...), complete)...)
}

// Answers returns the verdicts and the tables of a finished dataset.
func (s *Sweep) Answers(ctx context.Context, env work.Env) (report pages.Report, err error) {
	_, err = s.answer(ctx, env, s.Questions, nil, &report, false)
	return report, err
}

// answer puts into a report the answers to some questions, with their proofs and perhaps their repairs, and
// some laws. It finds those that the dataset lacks, and returns the files of them all.
func (s *Sweep) answer(
	ctx context.Context, env work.Env, questions []*lang.Question, searches []ask.Search, report *pages.Report, repair bool,
) (paths []string, err error) {
	runner := s.Runner(env)
	defer runner.Close()
	var refuted []*ask.Refutation
	report.Verdicts, report.Proofs = []lang.Verdict{}, map[string]laws.Proof{}
	for _, q := range questions {
		answer, proof, err := runner.KeepWithProof(ctx, q)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", q.Statement(), err)
		}
		paths = append(paths, ask.KeyOf(q).Path())
		if proof != nil {
			report.Proofs[q.Spec().Name], paths = *proof, append(paths, ask.ProofPath(q))
		}
		if answer.Table != nil {
			report.Tables = append(report.Tables, *answer.Table)
			continue
		}
		report.Verdicts = append(report.Verdicts, *answer.Verdict)
		if repair && answer.Verdict.Status == lang.Refuted && q.Spec().Claim != "" {
			refuted = append(refuted, &ask.Refutation{Question: q, Verdict: *answer.Verdict})
		}
	}
	if report.Repairs, err = runner.QuickRepairs(ctx, refuted); err != nil {
		return nil, err
	}
	for _, search := range searches {
		findings, err := runner.KeepLaws(ctx, search)
		if err != nil {
			return nil, err
		}
		report.Laws, paths = append(report.Laws, findings), append(paths, search.Key().Path())
	}
	return paths, nil
}

// answerable returns the questions and the searches of an unfinished dataset: as far as they have been
// answered, or as some held tables reach if that is farther.
func (s *Sweep) answerable(held layout.Wants) (questions []*lang.Question, searches []ask.Search) {
	results := ask.ResultsIn(s.Data).Current()
	for _, q := range s.Questions {
		var best *lang.Question
		if result, ok := results.Farthest(ask.KeyOf(q)); ok {
			best = q.Within(result.Extent)
		}
		if reached := within(q, held); reached != nil && (best == nil || reached.Extent().Covers(best.Extent())) {
			best = reached
		}
		if best != nil {
			questions = append(questions, best)
		}
	}
	for _, search := range s.Searches {
		if len(search.Tables().Without(held)) == 0 {
			searches = append(searches, search)
		} else if result, ok := results.Farthest(search.Key()); ok {
			searches = append(searches, ask.Search{Rules: search.Rules, UpTo: result.X})
		}
	}
	return questions, searches
}

// within returns a question as far as some tables decide it, or nil.
func within(q *lang.Question, held layout.Wants) *lang.Question {
	if held == nil {
		return nil
	}
	if q.Extent().X == 0 && q.Spec().NUpTo != nil {
		return q // which no table bounds
	}
	reached := q.UpTo(min(q.Spec().UpTo, q.Reach(held.Holds)))
	if _, err := reached.Units(); err != nil {
		return nil
	}
	return reached
}

// superseded returns the files of earlier summaries and answers, given those of the present one. An
// unfinished dataset keeps its results, which may go farther than those on show.
func (s *Sweep) superseded(present []string, complete bool) (paths []string) {
	slices.Sort(present)
	for _, f := range s.Data.Files() {
		_, isPresent := slices.BinarySearch(present, f.Path)
		isResult := strings.HasPrefix(f.Path, layout.ResultsDir+"/")
		if !isPresent && !layout.IsGroupPath(f.Path) && !dataset.IsWork(f.Path) && (complete || !isResult) {
			paths = append(paths, f.Path)
		}
	}
	return paths
}
