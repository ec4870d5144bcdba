package sweep

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"negative/formats"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/summary"
)

// Keeping returns the settings asked for, widened to all that a dataset already holds, so that a
// config that asks for less deletes nothing. It also words what it added.
func Keeping(asked config.Settings, data *dataset.Dataset) (s config.Settings, kept []string, err error) {
	s, kept, err = keepingQuestions(asked, data)
	if sweeps := uncovered(otherSweeps(asked.Sweeps, data), asked.Sweeps); len(sweeps) > 0 {
		beyond := layout.WantsOf(sweeps...).Without(layout.WantsOf(asked.Sweeps...))
		s.Sweeps, kept = slices.Concat(s.Sweeps, sweeps), append(summary.Describe(layout.Files(beyond.Groups(), false)), kept...)
	}
	return s, kept, err
}

// keepingQuestions is [Keeping] for all but the sweeps.
func keepingQuestions(asked config.Settings, data *dataset.Dataset) (s config.Settings, kept []string, err error) {
	old, s := reached(data), asked
	if others := Unmatched(old, asked); len(others) > 0 {
		if s.Definitions, err = joinDefinitions(old, asked); err != nil {
			return s, nil, err
		}
		s.SetQuestions(slices.Concat(s.Questions(), others))
		for _, q := range others {
			kept = append(kept, "the "+q.String())
		}
	}
	if old.Arrow && !s.Arrow {
		s.Arrow, kept = true, append(kept, "the Arrow files")
	}
	if old.Discover != nil && s.Discover == nil {
		s.Discover, kept = old.Discover, append(kept, "the laws")
	}
	return s, kept, nil
}

// reached returns a dataset's settings without the questions and the format of which an unfinished
// run has written nothing. Those would only stand in the way of the next config.
func reached(data *dataset.Dataset) config.Settings {
	s := data.Settings
	if data.Complete {
		return s
	}
	saved := slices.Collect(maps.Values(savedQuestions(data)))
	s.SetQuestions(slices.DeleteFunc(s.Questions(), func(q config.Question) bool {
		return !slices.ContainsFunc(saved, func(was savedQuestion) bool { return was.Namesake(q) })
	}))
	has := func(wanted func(path string) bool) bool {
		return slices.ContainsFunc(data.Files(), func(f formats.File) bool { return wanted(f.Path) })
	}
	s.Arrow = s.Arrow && has(func(path string) bool {
		return strings.HasSuffix(path, ".arrow") && path != layout.ArrowPath(summary.CoveragePath)
	})
	if s.Discover != nil && !has(func(path string) bool { return strings.HasPrefix(path, layout.ResultsDir+"/laws-") }) {
		s.Discover = nil
	}
	return s
}

// otherSweeps returns the dataset's sweeps, as far as they have come, but for those that are asked
// again at the same sizes or greater.
func otherSweeps(asked []config.Sweep, data *dataset.Dataset) []config.Sweep {
	old := slices.DeleteFunc(slices.Clone(data.Settings.Sweeps), func(o config.Sweep) bool {
		return slices.ContainsFunc(asked, func(a config.Sweep) bool { return reflect.DeepEqual(a.Lowered(o.UpTo, o.RowsUpTo, o.ValuesUpTo), o) })
	})
	if len(old) == 0 {
		return nil
	}
	if was, err := OpenToRead(data, nil); err == nil && !data.Complete {
		held := was.Held()
		for i := range old {
			old[i] = finished(old[i], held)
		}
	}
	return old
}

// uncovered returns those of some sweeps that have more than is asked.
func uncovered(sweeps, asked []config.Sweep) []config.Sweep {
	if len(sweeps) == 0 {
		return nil
	}
	wants := layout.WantsOf(asked...)
	return slices.DeleteFunc(slices.Clone(sweeps), func(o config.Sweep) bool { return len(layout.WantsOf(o).Without(wants)) == 0 })
}

// finished cuts a sweep down to the sizes of which something is held, so that a run that was
// stopped because it asked for too much is not taken up again.
func finished(s config.Sweep, held layout.Wants) config.Sweep {
	largest := func(some kinds.Set) (squares int) {
		for shape := range s.All() {
			if held[layout.KeyOf(kinds.Outcomes, s.Rules, shape)][shape]&some != 0 {
				squares = max(squares, shape.Squares())
			}
		}
		return squares
	}
	return s.Lowered(largest(kinds.Outcomes.Set()), largest(kinds.Boards.Set()), largest(kinds.Values.Set()|kinds.Grundy.Set()))
}
