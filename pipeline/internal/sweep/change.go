package sweep

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/summary"
	"negative/pipeline/internal/work"
)

// changeOver makes the sweep's settings the dataset's, and deletes the given files. Wherever it is
// stopped, every result in the folder answers the manifest's settings: the others are gone from the
// disk before the manifest changes, and no new one is written until it has.
func (s *Sweep) changeOver(unwanted []string) error {
	if err := s.Data.MarkIncomplete(); err != nil {
		return err
	}
	stale := s.StaleResults(dataset.Version)
	isResult := func(path string) bool { return strings.HasPrefix(path, layout.ResultsDir+"/") }
	if s.KeepsReports && s.Data.Complete && !slices.ContainsFunc(slices.Concat(stale, unwanted), isResult) {
		s.Data.Relist(layout.Recipe(dataset.Version, s.Data.Settings, true), s.Recipe(false))
		stale = s.StaleResults(dataset.Version)
	}
	if err := s.Data.Remove(slices.Concat(stale, unwanted)...); err != nil {
		return err
	}
	if err := s.Data.SaveManifest(s.Settings, false); err != nil { // the folder is ours from here on
		return err
	}
	if slices.ContainsFunc(stale, summary.ShowsAnswers) {
		standing := s.standingAnswers()
		if err := s.summary(work.Env{}, false).WriteInterim(standing.Verdicts, standing.Tables); err != nil {
			return err
		}
	}
	return s.checkpoint()
}

// Restate readies a dataset for a report under the sweep's settings. The cases are counted first, so
// that a check that fails or is stopped leaves the dataset as it was.
func (s *Sweep) Restate(ctx context.Context, env work.Env, complete bool) error {
	if s.Recipe(true) == layout.Recipe(s.Data.Version, s.Data.Settings, true) && len(s.StaleResults(dataset.Version)) == 0 {
		return nil
	}
	if err := countCases(ctx, env, s.Data, s.answerable(complete), work.Whole); err != nil {
		return err
	}
	return s.changeOver(nil)
}

// StaleResults returns the reports and answers in the folder, listed or not, that the given version
// of the program did not make for the sweep's settings.
func (s *Sweep) StaleResults(version string) (stale []string) {
	current := []string{layout.Recipe(version, s.Settings, false), layout.Recipe(version, s.Settings, true)}
	saved := savedQuestions(s.Data)
	for _, f := range s.Data.Files() {
		was, isAnswer := saved[f.Path]
		isAnswer = isAnswer && !slices.ContainsFunc(s.refused, was.Namesake)
		if isAnswer && !slices.ContainsFunc(s.Questions, was.is) || summary.ShowsAnswers(f.Path) && !slices.Contains(current, f.Recipe) {
			stale = append(stale, f.Path)
		}
	}
	for _, name := range slices.Concat(summary.FindAnswerFiles(s.Data), answerPaths(s.Data)) {
		if _, listed := s.Data.File(name); !listed {
			stale = append(stale, name)
		}
	}
	return stale
}

// A savedQuestion is what a saved verdict or table says that it answers.
type savedQuestion struct {
	config.Question
	Definitions []lang.Definition `json:"definitions"`
}

// is reports whether it has a question's expressions and definitions, up to whatever size.
func (was savedQuestion) is(q Question) bool {
	spec := q.Spec()
	spec.UpTo = was.Spec.UpTo
	if follows := spec.NUpTo == 0 && !spec.NUpToZero; follows || !slices.Contains(q.Variables(), "x") { // then n's bound is the size
		spec.NUpTo, spec.NUpToZero = was.Spec.NUpTo, was.Spec.NUpToZero
	}
	return layout.Recipe(was.Spec) == layout.Recipe(spec) && slices.Equal(was.Of, q.Asked.Of) && slices.Equal(was.Definitions, q.Definitions())
}

// AnswerPath returns the file that answers a question, or else the one in which another version of
// the program gave its verdict on it, or "".
func (s *Sweep) AnswerPath(q Question) string {
	if s.Data.Has(q.Recipe, q.Path()) {
		return q.Path()
	}
	for name, was := range savedQuestions(s.Data) {
		if q.Asked.Of == nil && was.Namesake(q.Asked) && was.Spec.UpTo == q.UpTo && name != q.Path() {
			return name
		}
	}
	return ""
}

// standingAnswers returns, for each question, the saved answer of this version that goes farthest.
func (s *Sweep) standingAnswers() (standing Answers) {
	saved := savedQuestions(s.Data)
	for _, q := range s.Questions {
		farthest := 0
		for name, was := range saved {
			if upTo := was.Spec.UpTo; was.is(q) && farthest < upTo && upTo <= q.UpTo && q.To(upTo).Path() == name {
				farthest = upTo
			}
		}
		if farthest == 0 {
			continue
		}
		if answer, err := q.SavedAt(s.Data, q.To(farthest).Path()); err == nil {
			standing.add(answer)
		}
	}
	return standing
}

// savedQuestions returns the question of each answer in the folder, by its path. That of a damaged
// one is blank.
func savedQuestions(data *dataset.Dataset) map[string]savedQuestion {
	questions := map[string]savedQuestion{}
	for _, name := range answerPaths(data) {
		var was savedQuestion
		_ = data.ReadJSON(name, &was)
		questions[name] = was
	}
	return questions
}

func answerPaths(data *dataset.Dataset) (all []string) {
	for _, asked := range []config.Question{{}, {Of: []string{}}} {
		pattern := Question{Asked: asked, Recipe: strings.Repeat("[0-9a-f]", len(layout.Recipe()))}.Path()
		paths, _ := fs.Glob(os.DirFS(data.Dir), pattern) // the pattern is valid
		all = append(all, paths...)
	}
	return all
}
