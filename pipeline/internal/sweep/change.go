package sweep

import (
	"context"
	"fmt"
	"slices"

	"negative/internal/formats"
	"negative/internal/lang"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/keep"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/summary"
	"negative/pipeline/internal/work"
)

// changeOver makes the sweep's settings the dataset's, and deletes the given files. Wherever it is
// stopped, every result in the folder answers the manifest's settings: the others are gone from the
// disk before the manifest changes, and no new one is written until it has.
func (s *Sweep) changeOver(ctx context.Context, unwanted []string) error {
	if err := s.Data.MarkIncomplete(); err != nil {
		return err
	}
	if s.KeepsReports && s.reportsStand(unwanted) {
		s.Data.Relist(s.Data.SummaryRecipe(true), s.Recipe(false))
		s.Data.Relist(s.Data.SummaryRecipe(false), s.Recipe(false))
	}
	stale := s.Compare(s.Recipe).Stale
	if err := s.Data.Remove(slices.Concat(stale, unwanted)...); err != nil {
		return err
	}
	if err := s.Data.SaveManifest(dataset.Version, s.stated, false); err != nil { // the folder is ours from here on
		return err
	}
	if slices.ContainsFunc(stale, summary.ShowsAnswers) {
		if _, err := s.answer(ctx, s.answerable(nil), false); err != nil {
			return err
		}
		if err := s.summary(false).WriteReports(&s.Reported); err != nil {
			return err
		}
	}
	return s.checkpoint()
}

// reportsStand reports whether the reports are those of a complete dataset, and all that they show is still
// so under the sweep's settings, once some files are deleted.
func (s *Sweep) reportsStand(unwanted []string) bool {
	isInterim := func(f formats.File) bool { return summary.ShowsAnswers(f.Path) && s.Data.HasReceipt(f.Path) }
	isAsItWas := s.Data.Version == dataset.Version && !slices.ContainsFunc(s.Data.Files(), isInterim)
	return isAsItWas && !slices.ContainsFunc(unwanted, layout.IsResultPath) &&
		len(keep.LostResults(s.Data, s.Settings, s.Questions)) == 0
}

// Restate readies a dataset for a report under the sweep's settings. The cases are counted first, so
// that a check that fails or is stopped leaves the dataset as it was.
func (s *Sweep) Restate(ctx context.Context, complete bool) error {
	if s.Recipe(true) == s.Data.SummaryRecipe(true) && len(s.Compare(s.Recipe).Stale) == 0 {
		return nil
	}
	if err := s.count(ctx, s.onShow(complete).Questions, work.Whole); err != nil {
		return err
	}
	return s.changeOver(ctx, nil)
}

// count stores the counts of a share of the questions that have no answer yet.
func (s *Sweep) count(ctx context.Context, questions []*lang.Question, share work.Share) error {
	runner := s.Runner()
	defer runner.Close()
	for _, q := range s.Unanswered(questions) {
		if _, err := runner.Count(ctx, q, share); err != nil {
			return fmt.Errorf("%s: %w", q.Statement(), err)
		}
	}
	return nil
}
