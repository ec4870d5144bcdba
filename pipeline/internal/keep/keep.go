// Package keep sets a config against what a dataset has finished. It widens the config so that asking for
// less deletes nothing, and words what would be lost all the same.
package keep

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"negative/internal/formats"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/summary"
	"negative/pipeline/internal/work"
)

// Settings are a config's, widened to all that a dataset has finished, so that a config that asks for less
// deletes nothing.
type Settings struct {
	config.Settings
	OtherSweeps []config.Sweep // the dataset's, as far as they have come; they are not among the Sweeps
	Kept        []string       // all that was added or widened, in phrases
}

// Widen widens a config's settings. What an unfinished run has written nothing of is left out, as it
// would only stand in the way of the next config. For a run that prunes, the settings stay as they are.
func Widen(asked config.Settings, data *dataset.Dataset, prune bool) (Settings, error) {
	isAsBefore := data.Version != "" && data.SummaryRecipe(true) == layout.Recipe(data.Version, asked, true)
	if prune || isAsBefore {
		return Settings{Settings: asked}, nil
	}
	old := work.Where(questionsOf(data), oldQuestion.isFinished)
	for i, q := range old {
		if q.partly {
			old[i].Statement = q.answered.Statement()
		}
	}
	s := Settings{Settings: asked, OtherSweeps: otherSweeps(asked.Sweeps, data)}
	if len(s.OtherSweeps) > 0 {
		beyond := layout.WantsOf(s.OtherSweeps...).Without(layout.WantsOf(s.Sweeps...))
		s.Kept = summary.Describe(beyond.Groups().Files(false))
	}
	if err := s.merge(data, old); err != nil {
		return s, err
	}
	if hasArrow(data) && !s.Arrow {
		s.Arrow, s.Kept = true, append(s.Kept, "the Arrow files")
	}
	s.Discover = widest(ask.ResultsIn(data).Laws(data.Settings.Discover), asked.Discover)
	if !reflect.DeepEqual(s.Discover, asked.Discover) {
		s.Kept = append(s.Kept, "the laws")
	}
	return s, nil
}

// Add returns a dataset's settings with the questions and the laws of a config added.
func Add(more config.Settings, data *dataset.Dataset) (config.Settings, error) {
	s := Settings{Settings: more}
	s.Arrow, s.Sweeps, s.Discover = data.Settings.Arrow, data.Settings.Sweeps, widest(data.Settings.Discover, more.Discover)
	err := s.merge(data, questionsOf(data))
	return s.Settings, err
}

// Covering returns some settings with those of the dataset's sweeps that they do not cover.
func (s Settings) Covering(settings config.Settings) config.Settings {
	if len(s.OtherSweeps) > 0 {
		wants := layout.WantsOf(settings.Sweeps...)
		uncovered := work.Where(s.OtherSweeps, func(o config.Sweep) bool { return !wants.Covers(layout.WantsOf(o)) })
		settings.Sweeps = append(slices.Clip(settings.Sweeps), uncovered...)
	}
	return settings
}

// widest returns the least [discover] section that covers two others. Either may be nil.
func widest(a, b *config.Discover) *config.Discover {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	rules := slices.Sorted(slices.Values(slices.Concat(a.Rules, b.Rules)))
	return &config.Discover{UpTo: max(a.UpTo, b.UpTo), Rules: slices.Compact(rules)}
}

// hasArrow reports whether a dataset has any Arrow file, but for that which every run starts with.
func hasArrow(data *dataset.Dataset) bool {
	return data.Settings.Arrow && slices.ContainsFunc(data.Files(), func(f formats.File) bool {
		return strings.HasSuffix(f.Path, ".arrow") && f.Path != layout.ArrowPath(summary.CoveragePath)
	})
}

// otherSweeps returns the dataset's sweeps, as far as they have come, but for those that are asked
// again at the same sizes or greater.
func otherSweeps(asked []config.Sweep, data *dataset.Dataset) []config.Sweep {
	old := slices.DeleteFunc(slices.Clone(data.Settings.Sweeps), func(o config.Sweep) bool {
		return slices.ContainsFunc(asked, func(a config.Sweep) bool { return reflect.DeepEqual(a.Lowered(o.UpTo, o.RowsUpTo, o.ValuesUpTo), o) })
	})
	if len(old) > 0 && !data.Complete {
		held := heldFiles(data).Contents()
		for i := range old {
			old[i] = finished(old[i], held)
		}
	}
	return old
}

// finished cuts a sweep down to the sizes of which something is held, so that a run that was
// stopped because it asked for too much is not taken up again.
func finished(s config.Sweep, held layout.Wants) config.Sweep {
	largest := func(some kinds.Set) (squares int) {
		for shape := range s.All {
			if held[layout.KeyOf(kinds.Outcomes, s.Rules, shape)][shape]&some != 0 {
				squares = max(squares, shape.Squares())
			}
		}
		return squares
	}
	return s.Lowered(largest(kinds.Outcomes.Set()), largest(kinds.Boards.Set()), largest(kinds.Values.Set()|kinds.Grundy.Set()))
}
