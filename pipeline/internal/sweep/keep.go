package sweep

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/reports/conjecture"
	"negative/retro"
)

// Keeping returns the settings asked for, widened to all that a dataset already holds, so that a
// config that asks for less deletes nothing. It also words what it added.
func Keeping(asked config.Settings, data *dataset.Dataset) (config.Settings, []string) {
	old, s := data.Settings, asked
	var kept []string
	for _, sweep := range uncovered(asked.Sweeps, data) {
		s.Sweeps, kept = append(slices.Clip(s.Sweeps), sweep), append(kept, "the sweep of "+sweep.String())
	}
	s, names := WithConjectures(s, old, false)
	for _, name := range names {
		kept = append(kept, fmt.Sprintf("the conjecture %q", name))
	}
	if old.Arrow && !s.Arrow {
		s.Arrow, kept = true, append(kept, "the Arrow files")
	}
	if old.Discover != nil && s.Discover == nil {
		s.Discover, kept = old.Discover, append(kept, "the laws")
	}
	return s, kept
}

// WithConjectures returns some settings with the conjectures and definitions of others added, and
// the names of the conjectures that are new. Where a name is in both, the others' stands if replace
// is set.
func WithConjectures(s, other config.Settings, replace bool) (config.Settings, []string) {
	var added []string
	s.Conjectures = slices.Clone(s.Conjectures)
	for _, spec := range other.Conjectures {
		i := slices.IndexFunc(s.Conjectures, func(c conjecture.Spec) bool { return strings.EqualFold(c.Name, spec.Name) })
		if i < 0 {
			s.Conjectures, added = append(s.Conjectures, spec), append(added, spec.Name)
		} else if replace {
			s.Conjectures[i] = spec
		}
	}
	if len(other.Definitions) > 0 && (replace || len(added) > 0) {
		weak, strong := other.Definitions, s.Definitions
		if replace {
			weak, strong = strong, weak
		}
		s.Definitions = map[string]string{}
		maps.Copy(s.Definitions, weak)
		maps.Copy(s.Definitions, strong)
	}
	return s, added
}

// uncovered returns the dataset's sweeps, as far as they have come, that hold more than is asked.
func uncovered(asked []config.Sweep, data *dataset.Dataset) []config.Sweep {
	old := slices.DeleteFunc(slices.Clone(data.Settings.Sweeps), func(o config.Sweep) bool {
		return slices.ContainsFunc(asked, func(a config.Sweep) bool { return reflect.DeepEqual(a, o) })
	})
	if len(old) == 0 {
		return nil
	}
	if was, err := Open(data); err == nil && !data.Complete {
		held := layout.Contents(data.Held(was.Files))
		for i := range old {
			old[i] = finished(old[i], held)
		}
	}
	wants := layout.WantsOf(asked...)
	return slices.DeleteFunc(old, func(o config.Sweep) bool { return len(layout.WantsOf(o).Without(wants)) == 0 })
}

// finished cuts a sweep down to the sizes of which something is held, so that a run that was
// stopped because it asked for too much is not taken up again.
func finished(s config.Sweep, held layout.Wants) config.Sweep {
	largest := func(want layout.Want) (squares int) {
		for shape := range s.All() {
			if held[layout.KeyOf(s.Rules, shape)][shape].Has(want) {
				squares = max(squares, shape.Squares())
			}
		}
		return squares
	}
	s.RowsUpTo, s.ValuesUpTo = min(s.RowsUpTo, largest(layout.WantRows)), min(s.ValuesUpTo, largest(layout.WantValues))
	if s = s.Clamped(largest(layout.WantOutcomes)); !s.Gaps {
		s.Shapes = slices.DeleteFunc(slices.Clone(s.Shapes), func(shape retro.Shape) bool { return shape.Squares() > s.UpTo })
	}
	return s
}
