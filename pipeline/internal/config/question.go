package config

import (
	"errors"
	"fmt"
	"sync"

	"negative/internal/lang"
)

// Questions returns a new list of the conjectures and then the tables.
func (s Settings) Questions() (all []lang.Statement) {
	for _, spec := range s.Conjectures {
		all = append(all, lang.Statement{Spec: spec})
	}
	return append(all, s.Tables...)
}

// SetQuestions replaces the conjectures and the tables.
func (s *Settings) SetQuestions(all []lang.Statement) {
	s.Conjectures, s.Tables = nil, nil
	for _, q := range all {
		s.AddQuestion(q)
	}
}

// AddQuestion adds a conjecture or a table.
func (s *Settings) AddQuestion(q lang.Statement) {
	if q.Of == nil {
		s.Conjectures = append(s.Conjectures, q.Spec)
	} else {
		s.Tables = append(s.Tables, q)
	}
}

// Compile returns a question under the settings' definitions. It compiles its expressions and reads its
// graphs only once, whatever name and bounds they come with.
func (s *Settings) Compile(stated lang.Statement) (*lang.Question, error) {
	if s.compiled == nil {
		s.compiled = new(sync.Map)
	}
	spec := stated.Spec
	key := [...]string{stated.Wording(), spec.Files[spec.Over], spec.Files[spec.YOver], fmt.Sprintf("%q", s.Definitions)}
	if known, ok := s.compiled.Load(key); ok {
		return known.(*lang.Question).Restated(spec)
	}
	q, err := lang.Compile(stated, s.Definitions)
	if err == nil {
		s.compiled.Store(key, q)
	}
	return q, err
}

// IsEmpty reports whether the settings ask for nothing.
func (s Settings) IsEmpty() bool { return len(s.Sweeps)+len(s.Questions()) == 0 && s.Discover == nil }

// Blank returns settings that ask for nothing, with the same formats and definitions.
func (s Settings) Blank() Settings {
	return Settings{Arrow: s.Arrow, Sweeps: []Sweep{}, Definitions: s.Definitions, compiled: s.compiled}
}

// DropUnusedRanges removes the key "over" from each question that has no board to range over. Versions
// up to 1.1 ignored the key in such a question, so their manifests may hold it.
func (s *Settings) DropUnusedRanges() {
	all := s.Questions()
	for i, q := range all {
		var fault *lang.Error
		if _, err := s.Compile(q); errors.As(err, &fault) && fault.Field == "over" {
			all[i].Spec.Over, all[i].Spec.Files = "", nil
		}
	}
	s.SetQuestions(all)
}
