// Package sweep takes a dataset from what it holds to what its settings ask for.
package sweep

import (
	"fmt"
	"slices"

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
	Questions []Question
	Searches  []Search

	// KeepsReports lets the reports of a complete dataset stand until the next are written, provided
	// that every claim in them is still asked, up to whatever size.
	KeepsReports bool

	refused []config.Question // those that [OpenToRead] left out of Questions
	forms   *kinds.Forms      // on their way from the solver to the table of values
}

// mostRows is the most boards that can have rows, which is a million files.
const mostRows = 1 << 42

// New works out some settings that a dataset is to be brought to.
func New(settings config.Settings, data *dataset.Dataset) (*Sweep, error) {
	s, err := workOut(settings, data)
	if err == nil {
		s.upgrade(nil)
	}
	return s, err
}

func workOut(settings config.Settings, data *dataset.Dataset) (*Sweep, error) {
	settings.DropUnusedRanges()
	s := &Sweep{Settings: settings, Data: data, Wants: layout.WantsOf(settings.Sweeps...)}
	if s.Groups = s.Wants.Groups(); s.listable() {
		s.Files = layout.Files(s.Groups, settings.Arrow)
	}
	err := data.AdoptSchemas(s.Files)
	if err != nil {
		return nil, err
	}
	for _, asked := range settings.Questions() {
		q, err := Ask(&s.Settings, asked, s.Wants)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", asked, err)
		}
		s.Questions = append(s.Questions, q.To(q.UpTo))
	}
	s.Searches, err = searchesOf(settings.Discover)
	return s, err
}

// Boards counts the boards that the sweep covers, and those of them that get rows.
func (s *Sweep) Boards() (all, rows float64) {
	return units(s.Groups, kinds.Outcomes), units(s.Groups, kinds.Boards)
}

func (s *Sweep) listable() bool {
	_, rows := s.Boards()
	return rows <= mostRows && !slices.ContainsFunc(s.Groups, func(g *layout.Group) bool { return g.Squares > retro.MaxNumbered })
}

// Open works out the settings of an existing dataset.
func Open(data *dataset.Dataset) (*Sweep, error) {
	s, err := workOut(data.Settings, data)
	if err != nil {
		return nil, err
	}
	return s, s.CheckListed()
}

// CheckListed refuses a sweep that is more than any dataset can hold.
func (s *Sweep) CheckListed() error {
	if s.listable() {
		return nil
	}
	return work.Refuse("a dataset holds at most 2^42 rows, and boards of at most %d squares", retro.MaxNumbered)
}

// Held returns what the dataset holds of the sweep, in whole or in part.
func (s *Sweep) Held() layout.Wants { return layout.Contents(s.Data.Held(s.Files)) }

// Recipe returns the recipe of the summary.
func (s *Sweep) Recipe(complete bool) string {
	return layout.Recipe(dataset.Version, s.Settings, complete)
}

// Outdated returns the tables and rows in the folder that the settings have no place for: those
// that are to be made again under the same name, and those that are not.
func (s *Sweep) Outdated() (replaced, dropped []string) {
	recipes := map[string]string{}
	for _, f := range s.Files {
		for _, path := range f.Paths {
			recipes[path] = f.Recipe
		}
	}
	for _, f := range s.Data.Files() {
		switch recipe, wanted := recipes[f.Path]; {
		case !layout.IsGroupPath(f.Path) || recipe == f.Recipe:
		case wanted:
			replaced = append(replaced, f.Path)
		default:
			dropped = append(dropped, f.Path)
		}
	}
	return replaced, dropped
}
