package sweep

import (
	"context"
	"fmt"
	"slices"

	"negative/internal/lang"
	"negative/internal/pages"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/reports/laws"
)

// Report answers the questions and writes the summary and the manifest. Unless the tables are
// complete, it answers only as far as they reach.
func (s *Sweep) Report(ctx context.Context, complete bool) error {
	if missing := s.Missing(); complete && len(missing) > 0 {
		return fmt.Errorf("%s is still missing", s.Data.Path(missing[0].Path))
	}
	if err := s.Summarise(ctx, complete); err != nil {
		return err
	}
	if err := s.Data.SaveManifest(dataset.Version, s.stated, complete); err != nil || !complete {
		return err
	}
	return s.Data.ClearWork()
}

// Summarise is [Sweep.Report] without the manifest.
func (s *Sweep) Summarise(ctx context.Context, complete bool) error {
	w, forms := s.summary(complete), s.forms
	s.forms = nil
	values, err := w.Values(ctx, forms) // which come first, so as to free the solver's store
	if err != nil {
		return err
	}
	used, err := s.answer(ctx, s.onShow(complete), complete)
	if err != nil {
		return err
	}
	s.Reported.Values = values
	if err := w.Write(ctx, &s.Reported); err != nil {
		return err
	}
	return s.Data.Remove(s.superseded(append(used, w.Paths...), complete)...)
}

// onShow returns what the reports answer: all that the settings ask, or as much as an unfinished dataset can.
func (s *Sweep) onShow(complete bool) Agenda {
	if complete {
		return s.Agenda
	}
	return s.answerable(s.Held())
}

// answer sets [Sweep.Reported] to an agenda's answers, with their proofs and perhaps their repairs, and its laws.
// It finds those that the dataset lacks, and returns the files of them all.
func (s *Sweep) answer(ctx context.Context, agenda Agenda, repair bool) (paths []string, err error) {
	runner := s.Runner()
	defer runner.Close()
	var refuted []*ask.Refutation
	report := &s.Reported
	*report = pages.Report{Verdicts: []lang.Verdict{}, Proofs: map[string]laws.Proof{}}
	for _, q := range agenda.Questions {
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
	listed, err := s.list(ctx, runner, s.listings(agenda.Questions))
	if err != nil {
		return nil, err
	}
	paths = append(paths, listed...)
	if report.Repairs, err = runner.QuickRepairs(ctx, refuted); err != nil {
		return nil, err
	}
	for _, search := range agenda.Searches {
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
func (s *Sweep) answerable(held layout.Wants) (agenda Agenda) {
	results := ask.ResultsIn(s.Data).Current()
	for _, q := range s.Questions {
		best := results.Answered(q)
		if reached := within(q, held); reached != nil && (best == nil || reached.Extent().Covers(best.Extent())) {
			best = reached
		}
		isPartOfListing := best != nil && q.Statement().Each && best.Extent() != q.Extent()
		if best != nil && !isPartOfListing {
			agenda.Questions = append(agenda.Questions, best)
		}
	}
	for _, search := range s.Searches {
		if held.Covers(search.Tables()) {
			agenda.Searches = append(agenda.Searches, search)
		} else if result, ok := results.Farthest(search.Key()); ok {
			agenda.Searches = append(agenda.Searches, ask.Search{Rules: search.Rules, UpTo: result.X})
		}
	}
	return agenda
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
	for _, f := range s.Data.Listed() {
		_, isPresent := slices.BinarySearch(present, f.Path)
		if !isPresent && !layout.IsGroupPath(f.Path) && (complete || !layout.IsResultPath(f.Path)) {
			paths = append(paths, f.Path)
		}
	}
	return paths
}
