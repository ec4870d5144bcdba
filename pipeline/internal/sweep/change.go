package sweep

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"strings"

	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/stage"
	"negative/pipeline/internal/summary"
	"negative/reports/conjecture"
)

// changeOver makes the sweep's settings the dataset's, and deletes the given files. Wherever it is
// stopped, every result in the folder answers the manifest's settings: the others are gone from the
// disk before the manifest changes, and no new one is written until it has.
func (s *Sweep) changeOver(unwanted []string) error {
	stale := s.StaleResults(dataset.Version)
	if err := s.Data.MarkIncomplete(); err != nil {
		return err
	}
	if err := s.Data.Remove(slices.Concat(stale, unwanted)...); err != nil {
		return err
	}
	if err := s.Data.SaveManifest(s.Settings, false); err != nil { // the folder is ours from here on
		return err
	}
	if slices.ContainsFunc(stale, summary.ShowsVerdicts) {
		if err := s.summary(stage.Env{}, false).WriteInterim(s.standingVerdicts()); err != nil {
			return err
		}
	}
	return s.checkpoint()
}

// Restate readies a dataset for a report under the sweep's settings. The cases are counted first, so
// that a check that fails or is stopped leaves the dataset as it was.
func (s *Sweep) Restate(ctx context.Context, env stage.Env, complete bool) error {
	if s.Recipe(true) == layout.Recipe(s.Data.Version, s.Data.Settings, true) && len(s.StaleResults(dataset.Version)) == 0 {
		return nil
	}
	if err := countCases(ctx, env, s.Data, s.answerable(complete), stage.Whole); err != nil {
		return err
	}
	return s.changeOver(nil)
}

// StaleResults returns the reports and verdicts in the folder, listed or not, that the given version
// of the program did not make for the sweep's settings.
func (s *Sweep) StaleResults(version string) (stale []string) {
	current := []string{layout.Recipe(version, s.Settings, false), layout.Recipe(version, s.Settings, true)}
	verdicts := savedVerdicts(s.Data)
	for _, f := range s.Data.Files() {
		v, isVerdict := verdicts[f.Path]
		isVerdict = isVerdict && !slices.Contains(s.refused, v.Spec.Name)
		if isVerdict && !slices.ContainsFunc(s.Questions, func(q Question) bool { return answers(v, q) }) ||
			summary.ShowsVerdicts(f.Path) && !slices.Contains(current, f.Recipe) {
			stale = append(stale, f.Path)
		}
	}
	for _, name := range slices.Concat(summary.FindVerdictFiles(s.Data), verdictPaths(s.Data)) {
		if _, listed := s.Data.File(name); !listed {
			stale = append(stale, name)
		}
	}
	return stale
}

// answers reports whether a verdict is on a question's claim and definitions, up to whatever size.
func answers(v conjecture.Verdict, q Question) bool {
	spec := q.Spec()
	spec.UpTo = v.Spec.UpTo
	if follows := spec.NUpTo == 0 && !spec.NUpToZero; follows || !slices.Contains(q.Variables(), "x") { // then n's bound is the size
		spec.NUpTo, spec.NUpToZero = v.Spec.NUpTo, v.Spec.NUpToZero
	}
	return layout.Recipe(v.Spec) == layout.Recipe(spec) && slices.Equal(v.Definitions, q.Definitions())
}

// standingVerdicts returns, for each question, the saved verdict of this version that goes farthest.
func (s *Sweep) standingVerdicts() (standing []conjecture.Verdict) {
	saved := savedVerdicts(s.Data)
	for _, q := range s.Questions {
		var best conjecture.Verdict
		for name, v := range saved {
			if answers(v, q) && best.UpTo < v.UpTo && v.Spec.UpTo <= q.UpTo && q.To(v.Spec.UpTo).Path() == name {
				best = v
			}
		}
		if best.UpTo > 0 {
			standing = append(standing, best)
		}
	}
	return standing
}

// savedVerdicts returns the verdicts in the folder by their paths. One that is damaged is blank.
func savedVerdicts(data *dataset.Dataset) map[string]conjecture.Verdict {
	verdicts := map[string]conjecture.Verdict{}
	for _, name := range verdictPaths(data) {
		var v conjecture.Verdict
		_ = data.ReadJSON(name, &v)
		verdicts[name] = v
	}
	return verdicts
}

func verdictPaths(data *dataset.Dataset) []string {
	pattern := Question{Recipe: strings.Repeat("[0-9a-f]", len(layout.Recipe()))}.Path()
	paths, _ := fs.Glob(os.DirFS(data.Dir), pattern) // the pattern is valid
	return paths
}
