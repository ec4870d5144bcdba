package sweep

import (
	"context"
	"fmt"
	"slices"

	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/stage"
	"negative/reports/conjecture"
	"negative/reports/markdown"
)

// Report answers the questions and writes the summary and the manifest. Unless the tables are
// complete, it answers only as far as they reach.
func (s *Sweep) Report(ctx context.Context, env stage.Env, complete bool) ([]conjecture.Verdict, error) {
	if missing := s.Data.Missing(s.Files); complete && len(missing) > 0 {
		return nil, fmt.Errorf("%s is still missing", s.Data.Path(missing[0].Paths[0]))
	}
	verdicts, err := s.Summarise(ctx, env, complete)
	if err != nil {
		return nil, err
	}
	if err := s.Data.SaveManifest(s.Settings, complete); err != nil || !complete {
		return verdicts, err
	}
	return verdicts, s.Data.ClearWork()
}

// Summarise is [Sweep.Report] without the manifest.
func (s *Sweep) Summarise(ctx context.Context, env stage.Env, complete bool) (_ []conjecture.Verdict, err error) {
	questions, searches := s.answerable(complete), s.Searches
	if !complete {
		held := layout.Contents(s.Data.Held(s.Files))
		searches = slices.DeleteFunc(slices.Clone(searches), func(search Search) bool { return len(search.Tables.Without(held)) > 0 })
	}
	report := markdown.Report{Incomplete: !complete}
	w, forms := s.summary(env, complete), s.forms
	s.forms = nil // values come first, so as to free the solver's store
	if report.Values, err = w.Values(ctx, forms); err != nil {
		return nil, err
	}
	if err := Count(ctx, env, s.Data, questions, stage.Whole); err != nil {
		return nil, err
	}
	if report.Verdicts, err = Conclude(ctx, env, s.Data, questions); err != nil {
		return nil, err
	}
	if report.Laws, err = Discover(ctx, env, s.Data, searches); err != nil {
		return nil, err
	}
	if err := w.Write(ctx, report); err != nil {
		return nil, err
	}
	return report.Verdicts, s.Data.Remove(s.stale(w.Paths, questions)...)
}

// answerable returns the questions, as far as the tables reach unless those are complete.
func (s *Sweep) answerable(complete bool) []Question {
	if complete {
		return s.Questions
	}
	return SoFar(s.Questions, layout.Contents(s.Data.Held(s.Files)), s.Data)
}

// stale returns the files of an earlier summary that have no place in the present one.
func (s *Sweep) stale(summed []string, questions []Question) []string {
	current := map[string]bool{}
	for _, path := range summed {
		current[path] = true
	}
	for _, q := range questions {
		current[q.Path()] = true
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
