package conjecture

import "negative/internal/lang"

// What a user states. "go doc negative/internal/lang.Spec" lists the fields, as it does for each type here.
type (
	// A Spec is a conjecture as a config or a command line states it, with a field for each key of docs/check.md.
	Spec = lang.Spec
	// An Error is a fault in a [Spec] or in a definition, with its place. Its fields are in negative/internal/lang/syntax.
	Error = lang.Error
)

// What a check finds.
type (
	// A Verdict is what checking a conjecture showed, with a field for each of "negative check --json".
	Verdict = lang.Verdict
	// A Status is a verdict in one word.
	Status = lang.Status
	// Bindings give each variable's value as text.
	Bindings = lang.Bindings
)

// The verdicts.
const (
	Holds     = lang.Holds     // every case in the range was decided, and none fails
	Unrefuted = lang.Unrefuted // every case of a sample was decided, and none fails
	Refuted   = lang.Refuted   // some case fails
	Vacuous   = lang.Vacuous   // no case meets the hypothesis
	Undecided = lang.Undecided // no case fails, but some were too hard
)

// What a tabulation and a search for repairs find.
type (
	// A Table counts the cases of each size by the results of some expressions.
	Table = lang.Table
	// Repairs are what a search for repairs found.
	Repairs = lang.Repairs
)
