package config

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"negative/internal/lang"
)

// A Question is a conjecture or, if it has expressions to count the results of, a table.
type Question struct {
	Spec lang.Spec `json:"spec"`
	Of   []string  `json:"of"` // nil for a conjecture
}

// Noun returns "conjecture" or "table".
func (q Question) Noun() string {
	if q.Of != nil {
		return "table"
	}
	return "conjecture"
}

// String names the question in a message.
func (q Question) String() string { return fmt.Sprintf("%s %q", q.Noun(), q.Spec.Name) }

// Namesake reports whether two conjectures, or two tables, have the same name.
func (q Question) Namesake(other Question) bool {
	return q.Noun() == other.Noun() && strings.EqualFold(q.Spec.Name, other.Spec.Name)
}

// Questions returns a new list of the conjectures and then the tables.
func (s Settings) Questions() (all []Question) {
	for _, spec := range s.Conjectures {
		all = append(all, Question{Spec: spec})
	}
	return append(all, s.Tables...)
}

// SetQuestions replaces the conjectures and the tables.
func (s *Settings) SetQuestions(all []Question) {
	s.Conjectures, s.Tables = nil, nil
	for _, q := range all {
		if q.Of == nil {
			s.Conjectures = append(s.Conjectures, q.Spec)
		} else {
			s.Tables = append(s.Tables, q)
		}
	}
}

type compiled struct {
	Question
	*lang.Question
}

// Compile returns a question under the settings' definitions, and compiles it only the first time.
func (s *Settings) Compile(q Question) (c *lang.Question, err error) {
	redefined := func(d lang.Definition) bool { return s.Definitions[d.Name] != d.Expression }
	for _, c := range s.compiled {
		if c.Namesake(q) && reflect.DeepEqual(c.Question, q) && !slices.ContainsFunc(c.Definitions(), redefined) {
			return c.Conjecture, nil
		}
	}
	if q.Of == nil {
		c, err = lang.Compile(q.Spec, s.Definitions)
	} else {
		c, err = lang.CompileTable(q.Spec, q.Of, s.Definitions)
	}
	if err == nil {
		s.compiled = append(slices.Clip(s.compiled), compiled{q, c}) // copies of the settings keep their own lists
	}
	return c, err
}

// DropUnusedRanges takes over from each question that has no use for it. Versions up to 1.1 ignored the
// key there, so a manifest may hold it.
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

// NewTable returns the question of a table, even if it has no expression.
func NewTable(spec lang.Spec, of []string) Question {
	return Question{spec, append([]string{}, of...)}
}
