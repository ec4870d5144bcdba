// Package sweep takes a dataset from what it holds to what its settings ask for. It compares the
// artefacts that are wanted with those that exist, and makes the missing ones.
package sweep

import (
	"encoding/json"
	"fmt"
	"slices"

	"negative/internal/lang"
	"negative/internal/pages"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// A Sweep is some settings worked out in full, with the folder that they are for and the means to make them.
type Sweep struct {
	work.Env
	Settings config.Settings
	Data     *dataset.Dataset
	Wants    layout.Wants
	Groups   layout.Groups
	Files    layout.Files               // nil if they are too many to list
	Recipe   func(complete bool) string // of the summary
	Agenda

	// KeepsReports lets the reports stand until the next are written, provided that every answer in them does.
	KeepsReports bool
	// Done says that [Sweep.Inspect] has found nothing left to do.
	Done bool
	// Reported is what the reports said when they were last written or read.
	Reported pages.Report

	stated     json.RawMessage // the settings, as the manifest has them
	forms      *kinds.Forms    // on their way from the solver to the table of values
	hasRefused bool            // whether a question is left out, as [ToRead] allows
}

// mostRows is the most boards that can have rows, which is a million files.
const mostRows = 1 << 42

// A Purpose says what a command will do with a dataset.
type Purpose int

const (
	// ToGrow brings the dataset to the settings. They may be too large for any dataset, and can still be priced.
	ToGrow Purpose = iota
	// ToAnswer leaves the dataset's tables and rows in the schemas that they have.
	ToAnswer
	// ToRead writes no answer. It leaves out each question that an earlier release took and this one refuses, with a warning.
	ToRead
)

// New works out some settings for a dataset: it lists their files, and compiles their questions.
func New(settings config.Settings, data *dataset.Dataset, env work.Env, purpose Purpose) (*Sweep, error) {
	if purpose != ToRead {
		settings.DropUnusedRanges()
	}
	s := &Sweep{Env: env, Settings: settings, Data: data, Wants: layout.WantsOf(settings.Sweeps...)}
	s.stated = settings.JSON()
	s.Recipe = layout.SummaryRecipe(dataset.Version, s.stated)
	s.Groups, s.Searches = s.Wants.Groups(), ask.SearchesOf(settings.Discover)
	tooLarge := s.CheckListed()
	if tooLarge == nil {
		s.Files = s.Groups.Files(settings.Arrow)
	}
	if err := data.AdoptSchemas(s.Files); err != nil {
		return nil, err
	}
	for _, stated := range settings.Questions() {
		switch q, err := ask.Compile(&s.Settings, stated, s.Wants.Holds); {
		case err == nil:
			s.Questions = append(s.Questions, q)
		case purpose != ToRead:
			return nil, fmt.Errorf("%s: %w", stated, err)
		default:
			s.hasRefused = true
			s.Display.Logf("warning: do not rely on %s in %s, as this version refuses that %s: %v",
				ask.AnswerTo(stated), data.Dir, stated.Noun(), err)
		}
	}
	if purpose != ToGrow {
		return s, tooLarge
	}
	s.upgrade(nil)
	return s, nil
}

// CheckListed refuses a sweep that is more than any dataset can hold.
func (s *Sweep) CheckListed() error {
	tooLarge := func(g *layout.Group) bool { return g.Squares > retro.MaxNumbered }
	if s.Groups.Units(kinds.Boards) > mostRows || slices.ContainsFunc(s.Groups, tooLarge) {
		return work.Refuse("a dataset holds at most 2^42 rows, and boards of at most %d squares", retro.MaxNumbered)
	}
	return nil
}

// HeldFiles returns the tables and rows that the dataset has, in Parquet at least.
func (s *Sweep) HeldFiles() layout.Files { return s.Data.Held(s.Files) }

// Missing returns the tables and rows that are still to be made.
func (s *Sweep) Missing() layout.Files { return s.Data.Missing(s.Files) }

// Held returns what the dataset holds of the sweep, in whole or in part.
func (s *Sweep) Held() layout.Wants { return s.HeldFiles().Contents() }

// Unanswered returns those of some questions to which the dataset has no answer by this version.
func (s *Sweep) Unanswered(questions []*lang.Question) []*lang.Question {
	return work.Where(questions, func(q *lang.Question) bool { return !s.Data.Has(ask.Recipe, ask.KeyOf(q).Path()) })
}

// Runner returns one that reads the dataset's tables, and keeps its answers there. The caller closes it.
func (s *Sweep) Runner() *ask.Runner { return ask.NewRunner(s.Env, s.Data, s.Wants) }

// An Agenda is what a report is to answer.
type Agenda struct {
	Questions []*lang.Question
	Searches  []ask.Search
}
