package config

import (
	"fmt"
	"regexp"
	"strings"

	"negative/internal/graph"
	"negative/internal/lang"
	"negative/internal/usertext"
)

var (
	number = regexp.MustCompile(`-\d+$`)
	word   = regexp.MustCompile(`[\pL_][\pL\pN_]*`)
)

// NumberedName returns the name of a question that has none of its own.
func NumberedName(q lang.Statement, n int) string { return fmt.Sprint(q.Noun(), "-", n) }

// IsNumbered reports whether a question's name is of the form that [NumberedName] gives.
func IsNumbered(q lang.Statement) bool {
	return number.ReplaceAllString(q.Spec.Name, "-1") == NumberedName(q, 1)
}

// IsUnnamed reports whether the config gave one of its questions no name.
func (s Settings) IsUnnamed(q lang.Statement) bool { return s.unnamed[q.ID()] }

// DefinedName returns the name that a key of the definitions defines: hot for "Hot(b)".
func DefinedName(key string) string { return strings.ToLower(word.FindString(key)) }

// Meanings returns what each defined name stands for, without the letter case and spacing that make
// no difference.
func (s Settings) Meanings() map[string]string {
	meanings := map[string]string{}
	for key, expression := range s.Definitions {
		meaning := strings.Join(strings.Fields(usertext.Plain(key+" = "+expression)), " ")
		if lower := strings.ToLower(meaning); !strings.Contains(lower, graph.Prefix) { // in graph6, case matters
			meaning = lower
		}
		meanings[DefinedName(key)] = meaning
	}
	return meanings
}

// Mentioned returns the defined names that occur in a question, or in the definitions that it uses.
func (s Settings) Mentioned(q lang.Statement) (names []string) {
	meanings := s.Meanings()
	for texts := append([]string{q.Spec.Given, q.Spec.Claim, q.Spec.Total, q.Spec.Colouring}, q.Of...); len(texts) > 0; texts = texts[1:] {
		for _, name := range word.FindAllString(strings.ToLower(texts[0]), -1) {
			if meaning, ok := meanings[name]; ok {
				names = append(names, name)
				texts = append(texts, meaning)
				delete(meanings, name)
			}
		}
	}
	return names
}
