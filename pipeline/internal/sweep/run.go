package sweep

import (
	"context"

	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/summary"
)

// checkpoint brings the coverage and the manifest of an unfinished dataset up to date.
func (s *Sweep) checkpoint() error {
	if err := s.summary(false).WriteCoverage(); err != nil {
		return err
	}
	return s.Data.SaveManifest(dataset.Version, s.stated, false)
}

func (s *Sweep) summary(complete bool) *summary.Writer {
	return &summary.Writer{Env: s.Env, Data: s.Data, Files: s.Files, Arrow: s.Settings.Arrow, Recipe: s.Recipe(complete),
		Complete: complete}
}

// Run makes all that is missing from an inspected dataset. If that is done, it only reads the verdicts and the tables.
//
// Seconds is about how long the work takes. A long sweep first finishes and reports its small sizes, and solving
// those again later costs a sixteenth more.
func (s *Sweep) Run(ctx context.Context, seconds float64) (err error) {
	if s.Done {
		_, err = s.answer(ctx, Agenda{Questions: s.Questions}, false)
		return err
	}
	defer func() {
		if err != nil {
			_ = s.checkpoint() // it may well fail as the run did; the receipts say the same
		}
	}()
	isLong := seconds >= 2*s.SaveEvery.Seconds()
	for short := 8; short > 0 && isLong; short -= 4 {
		files := s.Files.WithoutLargest(short)
		if len(s.Data.Missing(files)) == 0 {
			continue
		}
		if err := s.Build(ctx, files); err != nil {
			return err
		}
		if err := s.Report(ctx, false); err != nil {
			return err
		}
		s.Display.Logf("the results so far are in %s", s.Data.Path(summary.IndexPath))
	}
	if err := s.Build(ctx, s.Files); err != nil {
		return err
	}
	return s.Report(ctx, true)
}

// refresh is a checkpoint in the midst of the work. The receipts say the same as the manifest, so the
// run goes on if a reader holds one of its files open.
func (s *Sweep) refresh() {
	if err := s.checkpoint(); err != nil {
		s.Display.Logf("warning: %v; it will be tried again", err)
	}
}
