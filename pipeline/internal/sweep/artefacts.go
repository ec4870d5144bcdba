package sweep

import (
	"maps"
	"slices"

	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/keep"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/summary"
)

// An Artefact is a file that some settings want. Its recipe is a fingerprint of all that it is made from,
// so one that the dataset has with the same recipe is right, and any other is not.
type Artefact struct{ Path, Recipe string }

// artefacts returns the tables, rows, answers, proofs and laws that the sweep wants. The summary's files
// are not among them, since only writing it says which there are. They share one recipe.
func (s *Sweep) artefacts() map[Artefact]bool {
	wanted := map[Artefact]bool{}
	for _, f := range s.Files {
		for _, path := range f.Paths {
			wanted[Artefact{Path: path, Recipe: f.Recipe}] = true
		}
	}
	for _, key := range s.keys() {
		wanted[Artefact{Path: key.Path(), Recipe: ask.Recipe}] = true
	}
	for _, q := range s.Questions {
		if q.Spec().Prove {
			wanted[Artefact{Path: ask.ProofPath(q), Recipe: ask.Recipe}] = true
		}
	}
	return wanted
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

// A Difference sets what a sweep wants against what its dataset has. A plan prints it, a run makes it
// good, and a finished dataset has none.
type Difference struct {
	Missing  []*layout.File // tables and rows
	Outdated []string       // tables and rows that are not wanted, or not as they are
	Stale    []string       // reports, answers and proofs, listed or not, of what the settings do not state
}

// Compare returns the difference. A summary is current if it has a recipe that the function gives.
func (s *Sweep) Compare(summaryRecipe func(complete bool) string) Difference {
	d := Difference{Missing: s.Data.Missing(s.Files), Stale: ask.Unlisted(s.Data)}
	wanted, current := s.artefacts(), []string{summaryRecipe(false), summaryRecipe(true)}
	for _, f := range s.Data.Files() {
		switch {
		case wanted[Artefact{Path: f.Path, Recipe: f.Recipe}]:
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
	for _, result := range slices.Concat(slices.Collect(maps.Values(results))...) {
		if result.Finished && !s.hasRefused {
			d.Stale = append(d.Stale, result.Path)
		}
	}
	for _, name := range summary.FindAnswerFiles(s.Data) {
		if _, listed := s.Data.File(name); !listed {
			d.Stale = append(d.Stale, name)
		}
	}
	return d
}

// Losses words what the dataset has finished, and would lose by taking the sweep's settings.
func (s *Sweep) Losses() []string {
	if s.Data.SummaryRecipe(true) == s.Recipe(true) {
		return []string{}
	}
	var tables []string
	if len(s.Compare(s.Recipe).Outdated) > 0 {
		tables = keep.LostTables(s.Data, s.Wants)
	}
	return append(append([]string{}, tables...), keep.LostResults(s.Data, s.Settings, s.Questions)...)
}
