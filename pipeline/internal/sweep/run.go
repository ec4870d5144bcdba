package sweep

import (
	"context"
	"time"

	"negative/internal/pages"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/summary"
	"negative/pipeline/internal/work"
)

// checkpoint brings the coverage and the manifest of an unfinished dataset up to date.
func (s *Sweep) checkpoint() error {
	if err := s.summary(work.Env{}, false).WriteCoverage(); err != nil {
		return err
	}
	return s.Data.SaveManifest(s.Settings, false)
}

func (s *Sweep) summary(env work.Env, complete bool) *summary.Writer {
	return &summary.Writer{Env: env, Data: s.Data, Files: s.Files, Arrow: s.Settings.Arrow, Recipe: s.Recipe(complete)}
}

// previews returns by how many sizes each early pass of a sweep stops short. A long sweep first
// finishes and reports its small sizes. Solving those again later costs a sixteenth more.
func previews(seconds float64, env work.Env) []int {
	if seconds < 2*env.SaveEvery.Seconds() {
		return nil
	}
	return []int{8, 4}
}

// Run makes all that is missing from an inspected dataset. Seconds is about how long that takes.
func (s *Sweep) Run(ctx context.Context, env work.Env, seconds float64) (_ pages.Report, err error) {
	defer func() {
		if err != nil {
			_ = s.checkpoint() // it may well fail as the run did; the receipts say the same
		}
	}()
	for _, sizes := range previews(seconds, env) {
		files := layout.WithoutLargest(s.Files, sizes)
		if len(s.Data.Missing(files)) == 0 {
			continue
		}
		if err := s.Build(ctx, env, files); err != nil {
			return pages.Report{}, err
		}
		if _, err := s.Report(ctx, env, false); err != nil {
			return pages.Report{}, err
		}
		env.Display.Logf("the results so far are in %s", s.Data.Path(summary.IndexPath))
	}
	if err := s.Build(ctx, env, s.Files); err != nil {
		return pages.Report{}, err
	}
	return s.Report(ctx, env, true)
}

// checkpointEvery keeps the coverage and the manifest fresh until done is closed. The receipts say
// the same, so the run goes on if a reader holds one of them open.
func (s *Sweep) checkpointEvery(env work.Env, done <-chan struct{}) {
	for tick := time.Tick(max(env.SaveEvery, time.Second)); ; {
		select {
		case <-done:
			return
		case <-tick:
			if err := s.checkpoint(); err != nil {
				env.Display.Logf("warning: %v; it will be tried again", err)
			}
		}
	}
}
