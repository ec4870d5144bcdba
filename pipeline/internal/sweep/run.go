package sweep

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"negative/formats"
	"negative/pipeline/internal/answer"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/stage"
	"negative/pipeline/internal/summary"
	"negative/reports/conjecture"
	"negative/reports/markdown"
)

// DamagedList names, one a line, the files that verify found wrong although their checksums fit.
const DamagedList = layout.WorkDir + "/damaged"

// Inspect checks every file of the dataset, and deletes those that are damaged so that they are
// made again. It reports whether nothing is left to do.
func (s *Sweep) Inspect(ctx context.Context, env stage.Env) (done bool, err error) {
	list, _ := os.ReadFile(s.Data.Path(DamagedList)) // there is seldom one
	named := strings.Split(string(list), "\n")
	var mu sync.Mutex
	var damaged []string
	err = stage.Each(ctx, env.Workers, s.Data.Files(), func(_ context.Context, f formats.File) error {
		err := s.Data.Check(f.Path)
		if err == nil && slices.Contains(named, f.Path) {
			err = fmt.Errorf("%s: %w: verify found it wrong", s.Data.Path(f.Path), formats.ErrDamaged)
		}
		if !errors.Is(err, formats.ErrDamaged) {
			return err
		}
		env.Display.Logf("%v; it will be made again", err)
		mu.Lock()
		defer mu.Unlock()
		damaged = append(damaged, f.Path)
		return nil
	})
	if err != nil {
		return false, err
	}
	done = len(damaged) == 0 && !slices.Contains(named, formats.ManifestName) && s.Data.Complete &&
		s.Data.Version == dataset.Version && len(s.Data.Missing(s.Files)) == 0 && s.Data.Has(s.Recipe(true), summary.ViewsPath)
	if done {
		return true, s.Data.ClearWork()
	}
	// The manifest says that the dataset is incomplete before any file goes.
	replaced, dropped := s.Outdated()
	if s.Data.Version != "" {
		if err := s.Data.SaveManifest(s.Data.Settings, false); err != nil {
			return false, err
		}
	}
	if err := s.Data.Remove(slices.Concat(damaged, replaced, dropped, []string{DamagedList})...); err != nil {
		return false, err
	}
	if err := s.Data.SaveManifest(s.Settings, false); err != nil { // the folder is ours from here on
		return false, err
	}
	return false, s.checkpoint()
}

// checkpoint brings the coverage and the manifest of an unfinished dataset up to date.
func (s *Sweep) checkpoint() error {
	if err := s.summary(stage.Env{}, false).WriteCoverage(); err != nil {
		return err
	}
	return s.Data.SaveManifest(s.Settings, false)
}

func (s *Sweep) summary(env stage.Env, complete bool) *summary.Writer {
	return &summary.Writer{Env: env, Data: s.Data, Files: s.Files, Arrow: s.Settings.Arrow, Recipe: s.Recipe(complete)}
}

// previews returns by how many sizes each early pass of a sweep stops short. A long sweep first
// finishes and reports its small sizes. Solving those again later costs a sixteenth more.
func previews(seconds float64, env stage.Env) []int {
	if seconds < 2*env.SaveEvery.Seconds() {
		return nil
	}
	return []int{8, 4}
}

// Run makes all that is missing from an inspected dataset. Seconds is about how long that takes.
func (s *Sweep) Run(ctx context.Context, env stage.Env, seconds float64) (_ []conjecture.Verdict, err error) {
	defer func() {
		if err != nil {
			_ = s.checkpoint() // it may well fail as the run did; the receipts say the same
		}
	}()
	for _, sizes := range previews(seconds, env) {
		files := layout.Short(s.Files, sizes)
		if len(s.Data.Missing(files)) == 0 {
			continue
		}
		if err := s.build(ctx, env, files); err != nil {
			return nil, err
		}
		if _, err := s.Report(ctx, env, false); err != nil {
			return nil, err
		}
		env.Display.Logf("the results so far are in %s", s.Data.Path(summary.IndexPath))
	}
	if err := s.build(ctx, env, s.Files); err != nil {
		return nil, err
	}
	return s.Report(ctx, env, true)
}

// Report answers the questions and writes the summary and the manifest. Unless the tables are
// complete, it answers only as far as they reach.
func (s *Sweep) Report(ctx context.Context, env stage.Env, complete bool) (_ []conjecture.Verdict, err error) {
	questions, searches := s.Questions, s.Searches
	if !complete {
		held := layout.Contents(s.Data.Held(s.Files))
		questions = answer.SoFar(questions, s.Settings.Definitions, held, s.Data)
		searches = slices.DeleteFunc(slices.Clone(searches), func(search answer.Search) bool { return len(search.Tables.Without(held)) > 0 })
	}
	report := markdown.Report{Incomplete: !complete}
	if err := answer.Count(ctx, env, s.Data, questions, stage.Whole); err != nil {
		return nil, err
	}
	if report.Verdicts, err = answer.Conclude(ctx, s.Data, questions); err != nil {
		return nil, err
	}
	if report.Laws, err = answer.Discover(ctx, env, s.Data, searches); err != nil {
		return nil, err
	}
	w := s.summary(env, complete)
	if err := w.Write(ctx, report); err != nil {
		return nil, err
	}
	if err := s.Data.Remove(s.stale(w.Paths, questions)...); err != nil {
		return nil, err
	}
	if err := s.Data.SaveManifest(s.Settings, complete); err != nil || !complete {
		return report.Verdicts, err
	}
	return report.Verdicts, s.Data.ClearWork()
}

// stale returns the files of an earlier summary that have no place in the present one.
func (s *Sweep) stale(summed []string, questions []answer.Question) []string {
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

// checkpointEvery keeps the coverage and the manifest fresh until done is closed.
func (s *Sweep) checkpointEvery(period time.Duration, done <-chan struct{}) error {
	for tick := time.Tick(period); ; {
		select {
		case <-done:
			return nil
		case <-tick:
			if err := s.checkpoint(); err != nil {
				return err
			}
		}
	}
}
