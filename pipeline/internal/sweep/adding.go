package sweep

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"negative/pipeline/internal/config"
	"negative/pipeline/internal/work"
)

// Unmatched returns the questions of a dataset's settings whose names a config does not have.
func Unmatched(old, asked config.Settings) []config.Question {
	others := asked.Questions()
	return slices.DeleteFunc(old.Questions(), func(q config.Question) bool { return slices.ContainsFunc(others, q.Namesake) })
}

// Adding returns a dataset's settings with the questions of a config added, and those of them that
// replace one of the dataset's. A question with no name of its own replaces none.
func Adding(old, more config.Settings) (s config.Settings, replacing []config.Question, err error) {
	all, added := old.Questions(), more.Questions()
	for i := range added {
		q := &added[i]
		if q.IsNumbered() {
			q.Spec.Name = numberFor(*q, all)
		}
		if at := slices.IndexFunc(all, q.Namesake); at < 0 {
			all = append(all, *q)
		} else if !reflect.DeepEqual(all[at], *q) {
			all[at], replacing = *q, append(replacing, *q)
		}
	}
	s = old
	s.SetQuestions(all)
	more.SetQuestions(added)
	s.Discover = cmp.Or(more.Discover, old.Discover)
	s.Definitions, err = joinDefinitions(old, more)
	return s, replacing, err
}

// numberFor returns the name under which a numbered question is among some others, or can join them.
func numberFor(q config.Question, others []config.Question) string {
	for _, other := range others {
		renamed := q
		if renamed.Spec.Name = other.Spec.Name; other.IsNumbered() && reflect.DeepEqual(renamed, other) {
			return other.Spec.Name
		}
	}
	for n := 1; slices.ContainsFunc(others, q.Namesake); n++ {
		q.Spec.Name = q.NumberedName(n)
	}
	return q.Spec.Name
}

// joinDefinitions returns the definitions of a config, with the others of a dataset. It refuses to
// change the meaning of a question that only the dataset has, as its answer would change unasked.
func joinDefinitions(old, asked config.Settings) (map[string]string, error) {
	was, now := old.Meanings(), asked.Meanings()
	for _, q := range Unmatched(old, asked) {
		for _, name := range old.Mentioned(q) {
			if meaning, ok := now[name]; ok && meaning != was[name] {
				return nil, work.Refuse("the dataset's %s uses %s, which the config defines differently.\n"+
					"Rename the definition, state that %s in the config too, or drop it with run --prune", q, name, q.Noun())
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
