package sweep

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"negative/pipeline/internal/config"
	"negative/pipeline/internal/stage"
	"negative/reports/conjecture"
)

// Unmatched returns the conjectures of a dataset's settings whose names a config does not have.
func Unmatched(old, asked config.Settings) []conjecture.Spec {
	return slices.DeleteFunc(slices.Clone(old.Conjectures), func(spec conjecture.Spec) bool { return asked.Named(spec.Name) >= 0 })
}

// Adding returns a dataset's settings with the questions of a config added, and the names of the
// conjectures that those replace. A conjecture with no name of its own replaces none.
func Adding(old, more config.Settings) (s config.Settings, replaced []string, err error) {
	s = old
	s.Conjectures, more.Conjectures = slices.Clone(old.Conjectures), slices.Clone(more.Conjectures)
	for i := range more.Conjectures {
		spec := &more.Conjectures[i]
		if config.IsNumberedName(spec.Name) {
			spec.Name = numberFor(*spec, s)
		}
		if at := s.Named(spec.Name); at < 0 {
			s.Conjectures = append(s.Conjectures, *spec)
		} else if !reflect.DeepEqual(s.Conjectures[at], *spec) {
			s.Conjectures[at], replaced = *spec, append(replaced, spec.Name)
		}
	}
	s.Discover = cmp.Or(more.Discover, old.Discover)
	s.Definitions, err = joinDefinitions(old, more)
	return s, replaced, err
}

// numberFor returns the name under which some settings have a numbered conjecture, or can take it.
func numberFor(spec conjecture.Spec, s config.Settings) string {
	own := spec.Name
	for _, other := range s.Conjectures {
		if spec.Name = other.Name; config.IsNumberedName(other.Name) && reflect.DeepEqual(spec, other) {
			return other.Name
		}
	}
	for n := 1; s.Named(own) >= 0; n++ {
		own = config.NumberedName(n)
	}
	return own
}

// joinDefinitions returns the definitions of a config, with the others of a dataset. It refuses to
// change the meaning of a conjecture that only the dataset has, as its verdict would change unasked.
func joinDefinitions(old, asked config.Settings) (map[string]string, error) {
	was, now := old.Meanings(), asked.Meanings()
	for _, spec := range Unmatched(old, asked) {
		for _, name := range old.Mentioned(spec) {
			if meaning, ok := now[name]; ok && meaning != was[name] {
				return nil, stage.Refuse("the dataset's conjecture %q uses %s, which the config defines differently.\n"+
					"Rename the definition, state that conjecture in the config too, or drop it with run --prune", spec.Name, name)
			}
		}
	}
	joined := map[string]string{}
	for key, expression := range old.Definitions {
		if _, anew := now[config.DefinedName(key)]; !anew {
			joined[key] = expression
		}
	}
	maps.Copy(joined, asked.Definitions)
	return joined, nil
}
