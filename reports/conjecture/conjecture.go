// Package conjecture checks conjectures about Negative on every board up to a size.
package conjecture

import "negative/internal/lang"

// A Conjecture is a compiled [Spec].
type Conjecture = lang.Question

// Options say how to run a check.
type Options = lang.Options

// Compile reads and type-checks a conjecture.
func Compile(spec Spec, definitions map[string]string) (*Conjecture, error) {
	return lang.Compile(spec, definitions)
}
