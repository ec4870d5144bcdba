// Package sweep takes a dataset from what it holds to what its settings ask for. It compares the
// artefacts that are wanted with those that exist, and makes the missing ones.
package sweep

import (
	"fmt"
	"slices"

	"negative/internal/lang"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// A Sweep is some settings worked out in full, with the folder that they are for.
type Sweep struct {
	Settings  config.Settings
	Data      *dataset.Dataset
	Wants     layout.Wants
	Groups    []*layout.Group
	Files     []*layout.File // nil if they are too many to list
	Questions []*lang.Question
	Searches  []ask.Search

	// KeepsReports lets the reports stand until the next are written, provided that every answer in them does.
	KeepsReports bool

	forms      *kinds.Forms // on their way from the solver to the table of values
	hasRefused bool         // whether [OpenToRead] left a question out
}

// mostRows is the most boards that can have rows, which is a million files.
const mostRows = 1 << 42

// New works out some settings that a dataset is to be brought to.
func New(settings config.Settings, data *dataset.Dataset) (*Sweep, error) {
	settings.DropUnusedRanges()
	s, err := workOut(settings, data, func(_ lang.Statement, err error) error { return err })
	if err == nil {
		s.upgrade(nil)
	}
	return s, err
}

// Open works out settings for the tables that a dataset has, which it leaves as they are.
func Open(settings config.Settings, data *dataset.Dataset) (*Sweep, error) {
	settings.DropUnusedRanges()
	s, err := workOut(settings, data, func(_ lang.Statement, err error) error { return err })
	if err != nil {
		return nil, err
	}
	return s, s.CheckListed()
}

// OpenToRead is [Open] for a command that writes no answer. It leaves out each question that an earlier
// release took and this one refuses, and warns of it.
func OpenToRead(data *dataset.Dataset, display *work.Display) (*Sweep, error) {
	s, err := workOut(data.Settings, data, func(q lang.Statement, err error) error {
		display.Logf("warning: do not rely on %s in %s, as this version refuses that %s: %v", ask.AnswerTo(q), data.Dir, q.Noun(), err)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s, s.CheckListed()
}

// workOut lists the files and compiles the questions. If refused gives no error, it goes on without that question.
func workOut(settings config.Settings, data *dataset.Dataset, refused func(lang.Statement, error) error) (*Sweep, error) {
	s := &Sweep{Settings: settings, Data: data, Wants: layout.WantsOf(settings.Sweeps...), Searches: ask.SearchesOf(settings.Discover)}
	s.Groups = s.Wants.Groups()
	if s.CheckListed() == nil {
		s.Files = layout.Files(s.Groups, settings.Arrow)
	}
	if err := data.AdoptSchemas(s.Files); err != nil {
		return nil, err
	}
	for _, stated := range settings.Questions() {
		q, err := ask.Compile(&s.Settings, stated, s.Wants.Holds)
		if err == nil {
			s.Questions = append(s.Questions, q)
			continue
		}
		if err := refused(stated, err); err != nil {
			return nil, fmt.Errorf("%s: %w", stated, err)
		}
		s.hasRefused = true
	}
	return s, nil
}

// CheckListed refuses a sweep that is more than any dataset can hold.
func (s *Sweep) CheckListed() error {
	tooLarge := func(g *layout.Group) bool { return g.Squares > retro.MaxNumbered }
	if layout.Units(s.Groups, kinds.Boards) > mostRows || slices.ContainsFunc(s.Groups, tooLarge) {
		return work.Refuse("a dataset holds at most 2^42 rows, and boards of at most %d squares", retro.MaxNumbered)
	}
	return nil
}

// Held returns what the dataset holds of the sweep, in whole or in part.
func (s *Sweep) Held() layout.Wants { return layout.Contents(s.Data.Held(s.Files)) }

// Recipe returns the recipe of the summary.
func (s *Sweep) Recipe(complete bool) string {
	return layout.Recipe(dataset.Version, s.Settings, complete)
}

// Runner returns one that reads the dataset's tables, and keeps its answers there. The caller closes it.
func (s *Sweep) Runner(env work.Env) *ask.Runner { return ask.NewRunner(env, s.Data, s.Wants) }
