package config

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"negative/internal/usertext"
	"negative/reports/conjecture"
)

var (
	numbered = regexp.MustCompile(`^conjecture-\d+$`)
	word     = regexp.MustCompile(`[\pL_][\pL\pN_]*`)
)

// NumberedName returns the name of a conjecture that has none of its own.
func NumberedName(n int) string { return fmt.Sprint("conjecture-", n) }

// IsNumberedName reports whether a name is one that [NumberedName] gives.
func IsNumberedName(name string) bool { return numbered.MatchString(name) }

// Named returns the index of the conjecture with a name, or -1.
func (s Settings) Named(name string) int {
	return slices.IndexFunc(s.Conjectures, func(c conjecture.Spec) bool { return strings.EqualFold(c.Name, name) })
}

// DefinedName returns the name that a key of the definitions defines: hot for "Hot(b)".
func DefinedName(key string) string { return strings.ToLower(word.FindString(key)) }

// Meanings returns what each defined name stands for, without the letter case and spacing that make
// no difference.
func (s Settings) Meanings() map[string]string {
	meanings := map[string]string{}
	for key, expression := range s.Definitions {
		meanings[DefinedName(key)] = strings.ToLower(strings.Join(strings.Fields(usertext.Plain(key+" = "+expression)), " "))
	}
	return meanings
}

// Mentioned returns the defined names that occur in a conjecture, or in the definitions that it uses.
func (s Settings) Mentioned(spec conjecture.Spec) (names []string) {
	meanings := s.Meanings()
	for texts := []string{spec.Given, spec.Claim, spec.Total}; len(texts) > 0; texts = texts[1:] {
		for _, name := range word.FindAllString(strings.ToLower(texts[0]), -1) {
			if meaning, ok := meanings[name]; ok {
				names, texts = append(names, name), append(texts, meaning)
				delete(meanings, name)
			}
		}
	}
	return names
}
