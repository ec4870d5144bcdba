package sweep

import (
	"slices"

	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/keep"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/summary"
)

// artefacts returns the tables, rows, answers, proofs and laws that the sweep wants: the recipe of each, by its path.
// A recipe is a fingerprint of all that a file is made from, so a file that has the wanted recipe is right, and
// any other is not. The summary's files are left out, since only writing it says which there are. They share one recipe.
func (s *Sweep) artefacts() map[string]string {
	recipes := map[string]string{}
	for _, f := range s.Files {
		for _, path := range f.Paths {
			recipes[path] = f.Recipe
		}
	}
	for _, key := range s.keys() {
		recipes[key.Path()] = ask.Recipe
	}
	for _, q := range s.Questions {
		if q.Spec().Prove {
			recipes[ask.ProofPath(q)] = ask.Recipe
		}
	}
	for _, l := range s.listings(s.Questions) {
		for _, path := range l.paths {
			recipes[path] = l.recipe
		}
	}
	return recipes
}

// keys returns those of the answers and the laws that the sweep wants.
func (s *Sweep) keys() (keys []ask.Key) {
	for _, q := range s.Questions {
		keys = append(keys, ask.KeyOf(q))
	}
	for _, search := range s.Searches {
		keys = append(keys, search.Key())
	}
	return keys
}

// A Difference is what a dataset has and its sweep does not want. A plan prints it with what is [Sweep.Missing],
// a run makes both good, and a finished dataset has neither.
type Difference struct {
	Outdated []string // tables and rows that are not wanted, or not as they are
	Stale    []string // reports, answers and proofs, listed or not, of what the settings do not state
}

// Compare returns the difference. A summary is current if it has a recipe that the function gives.
func (s *Sweep) Compare(summaryRecipe func(complete bool) string) (d Difference) {
	wanted, current := s.artefacts(), []string{summaryRecipe(false), summaryRecipe(true)}
	for _, f := range s.Data.Files() {
		switch recipe, isWanted := wanted[f.Path]; {
		case isWanted && recipe == f.Recipe:
		case layout.IsGroupPath(f.Path):
			d.Outdated = append(d.Outdated, f.Path)
		case ask.IsProofPath(f.Path) && f.Recipe == ask.Recipe, summary.ShowsAnswers(f.Path) && !slices.Contains(current, f.Recipe):
			d.Stale = append(d.Stale, f.Path)
		}
	}
	// A result of a wanted subject stays until the next replaces it, however far it goes.
	results := ask.ResultsIn(s.Data)
	for _, key := range s.keys() {
		delete(results, key.Subject)
	}
	for _, ofSubject := range results {
		for _, result := range ofSubject {
			if result.Finished && !s.hasRefused {
				d.Stale = append(d.Stale, result.Path)
			}
		}
	}
	for _, name := range append(ask.FindAnswerFiles(s.Data), summary.FindAnswerFiles(s.Data)...) {
		if _, listed := s.Data.File(name); !listed {
			d.Stale = append(d.Stale, name)
		}
	}
	return d
}

// Losses words what the dataset has finished, and would lose by taking the sweep's settings.
func (s *Sweep) Losses() []string {
	losses := []string{}
	if s.Data.SummaryRecipe(true) == s.Recipe(true) {
		return losses
	}
	if len(s.Compare(s.Recipe).Outdated) > 0 {
		losses = keep.LostTables(s.Data, s.Wants)
	}
	return append(losses, keep.LostResults(s.Data, s.Settings, s.Questions)...)
}
