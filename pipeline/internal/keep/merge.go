package keep

import (
	"fmt"
	"maps"
	"slices"

	"negative/internal/lang"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
)

// An oldQuestion is one that a dataset's manifest states.
type oldQuestion struct {
	lang.Statement
	answered *lang.Question // as far as it has an answer; nil if it has none
	partly   bool           // whether that is less far than it is stated
	refused  bool           // by this version of the program
}

// isFinished reports whether the dataset has an answer to lose.
func (q oldQuestion) isFinished() bool { return q.answered != nil || q.refused }

func questionsOf(data *dataset.Dataset) (all []oldQuestion) {
	swept, results := layout.Swept(data.Settings.Sweeps), ask.ResultsIn(data)
	for _, stated := range data.Settings.Questions() {
		old := oldQuestion{Statement: stated}
		if q, err := ask.Compile(&data.Settings, stated, swept); err != nil {
			old.refused = true
		} else if answered := results.Answered(q); answered != nil {
			old.answered, old.partly = answered, answered.Extent() != q.Extent()
		} else if data.Complete { // by a version that went less far, or farther, without an up_to
			old.answered = q
		}
		all = append(all, old)
	}
	return all
}

// merge adds a dataset's questions to the settings' own. One of the same name gives way, but a claim
// that is the same keeps its bounds if it has been answered farther.
func (s *Settings) merge(data *dataset.Dataset, old []oldQuestion) (err error) {
	asked := s.named(old)
	isAsked := map[string]bool{}
	for _, q := range asked {
		isAsked[q.ID()] = true
	}
	// The asked questions fill their namesakes' places in their own order, so that a config with all
	// of the dataset's questions gives what it would in a new folder.
	var all, others []lang.Statement
	answered := map[string]*lang.Question{}
	for _, q := range old {
		answered[q.ID()] = q.answered
		if isAsked[q.ID()] {
			all, asked = append(all, asked[0]), asked[1:]
		} else {
			all, others = append(all, q.Statement), append(others, q.Statement)
			s.Kept = append(s.Kept, "the "+q.String())
		}
	}
	all = append(all, asked...)
	if s.Definitions, err = joinDefinitions(data.Settings, others, s.Settings); err != nil {
		return err
	}
	swept := layout.Swept(slices.Concat(s.Sweeps, s.OtherSweeps))
	for i, stated := range all {
		was := answered[stated.ID()]
		if was == nil {
			continue
		}
		q, err := ask.Compile(&s.Settings, stated, swept) // a fault is for the sweep to report
		if err == nil && ask.KeyOf(was).Covers(ask.KeyOf(q)) && was.Extent() != q.Extent() {
			all[i] = q.Within(was.Extent()).Statement()
			s.Kept = append(s.Kept, fmt.Sprintf("the %s as far as it is answered", stated))
		}
	}
	s.SetQuestions(all)
	return nil
}

// named returns the settings' questions under the names that they have in the dataset. One without a name
// of its own is the numbered question that has its wording, or else takes a number that is free.
func (s *Settings) named(old []oldQuestion) []lang.Statement {
	asked, taken, numbered := s.Questions(), map[string]bool{}, map[string][]string{}
	for _, q := range asked {
		taken[q.ID()] = !s.IsUnnamed(q)
	}
	for _, q := range old {
		if config.IsNumbered(q.Statement) && !taken[q.ID()] {
			numbered[q.Wording()] = append(numbered[q.Wording()], q.Spec.Name)
		}
		taken[q.ID()] = true
	}
	for i := range asked {
		q := &asked[i]
		if !s.IsUnnamed(*q) {
			continue
		}
		if names := numbered[q.Wording()]; len(names) > 0 {
			q.Spec.Name, numbered[q.Wording()] = names[0], names[1:]
			continue
		}
		for n := 1; taken[q.ID()]; n++ {
			q.Spec.Name = config.NumberedName(*q, n)
		}
		taken[q.ID()] = true
	}
	return asked
}

// joinDefinitions returns the definitions of a config, with those that the dataset's other questions use. It
// refuses to change the meaning of one of those questions, as its answer would change unasked.
func joinDefinitions(old config.Settings, others []lang.Statement, asked config.Settings) (map[string]string, error) {
	was, now, used := old.Meanings(), asked.Meanings(), map[string]bool{}
	for _, q := range others {
		for _, name := range old.Mentioned(q) {
			if meaning, ok := now[name]; ok && meaning != was[name] {
				return nil, work.Refuse("the dataset's %s uses %s, which the config defines differently.\n"+
					"Rename the definition, state that %s in the config too, or drop it with run --prune", q, name, q.Noun())
			}
			used[name] = true
		}
	}
	joined := map[string]string{}
	maps.Copy(joined, asked.Definitions)
	maps.DeleteFunc(joined, func(key, _ string) bool { return used[config.DefinedName(key)] })
	for key, expression := range old.Definitions {
		if used[config.DefinedName(key)] {
			joined[key] = expression
		}
	}
	asked.Definitions = joined
	for _, q := range others {
		before, _ := old.Compile(q) // a fault is for the sweep to report
		after, err := asked.Compile(q)
		if before != nil && (err != nil || after.Subject() != before.Subject()) {
			return nil, work.Refuse("the config's definitions would change what the dataset's %s means, as one hides a function.\n"+
				"Rename the definition, state that %s in the config too, or drop it with run --prune", q, q.Noun())
		}
	}
	return joined, nil
}
