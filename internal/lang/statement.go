package lang

import (
	"encoding/json"
	"fmt"
	"strings"
)

// A Statement is a question as it is written: a conjecture or, if it has expressions to count the
// results of, a table. A manifest keeps it, so its JSON is part of the format.
type Statement struct {
	Spec Spec     `json:"spec"`
	Of   []string `json:"of"`             // nil for a conjecture
	Each bool     `json:"each,omitempty"` // whether a table has a row for each case
}

// NewTable returns the statement of a table, even if it has no expression.
func NewTable(spec Spec, of []string) Statement {
	return Statement{Spec: spec, Of: append([]string{}, of...)}
}

// Noun returns "conjecture" or "table".
func (s Statement) Noun() string {
	if s.Of != nil {
		return "table"
	}
	return "conjecture"
}

// String names the question in a message.
func (s Statement) String() string { return fmt.Sprintf("%s %q", s.Noun(), s.Spec.Name) }

// ID is the same for two conjectures, or two tables, that have the same name in any letter case.
func (s Statement) ID() string { return s.Noun() + " " + strings.ToLower(s.Spec.Name) }

// Wording is the same for two statements that differ only in their names, descriptions, upper bounds,
// wish for a proof, and the contents of their files.
func (s Statement) Wording() string {
	spec := s.Spec
	s.Spec = Spec{Over: spec.Over, YOver: spec.YOver, NFrom: spec.NFrom, Rules: spec.Rules}
	s.Spec.From, s.Spec.Colouring, s.Spec.Sample, s.Spec.Seed, s.Spec.Effort = spec.From, spec.Colouring, spec.Sample, spec.Seed, spec.Effort
	s.Spec.Given, s.Spec.Claim, s.Spec.Total, s.Spec.Terms = spec.Given, spec.Claim, spec.Total, spec.Terms
	text, _ := json.Marshal(s) // it is plain data
	return string(text)
}

// The most expressions of a table, and of one that has a row for each case.
const maxColumns, maxColumnsOfEach = 8, 64

func (s Statement) checkKeys() *Error {
	if s.Of == nil {
		return s.Spec.checkKeys()
	}
	most := maxColumns
	if s.Each {
		most = maxColumnsOfEach
	}
	switch {
	case len(s.Of) == 0 || len(s.Of) > most:
		return fieldError("of", "a table has from 1 to %d expressions, not %d", most, len(s.Of))
	case s.Spec.Prove:
		return fieldError("prove", "a table has no claim to prove")
	case s.Spec.Claim != "" || s.Spec.Total != "" || len(s.Spec.Terms) > 0:
		return fieldError("claim", "a table has no claim, total or terms")
	}
	return nil
}

func (s Spec) checkKeys() *Error {
	switch {
	case s.Claim == "" && s.Total == "" && len(s.Terms) == 0:
		return fieldError("claim", "there is none; a conjecture has a claim, or a total with its terms")
	case s.Claim != "" && (s.Total != "" || len(s.Terms) > 0):
		return fieldError("claim", "a conjecture has a claim, or a total with its terms, but not both")
	case s.Claim == "" && s.Prove:
		return fieldError("prove", "only a claim can be proved, and not a total")
	case s.Claim == "" && s.Total == "":
		return fieldError("total", "the terms need a total to be compared with; a total of 1 counts the cases")
	case s.Claim == "" && len(s.Terms) == 0:
		return fieldError("terms", "a total needs the terms that it should give")
	}
	return nil
}
