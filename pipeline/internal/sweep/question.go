package sweep

import (
	"cmp"
	"fmt"
	"strings"

	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/stage"
	"negative/reports/conjecture"
	"negative/retro"
)

// A Question is a conjecture with the size to which it is checked.
type Question struct {
	*conjecture.Conjecture
	UpTo   int
	Tables layout.Wants // all that the check reads
	Recipe string
}

// Path returns the file of the question's verdict.
func (q Question) Path() string {
	return fmt.Sprintf("%s/verdict-%s.json", layout.ResultsDir, q.Recipe)
}

// An UnboundedError is that of a conjecture with no up_to, and no tables to take one from.
type UnboundedError struct{ Needs string }

func (e UnboundedError) Error() string {
	return fmt.Sprintf("no sweep holds the tables that it needs (%s); add one, or give the conjecture an up_to", e.Needs)
}

// Ask returns the question of one of some settings' conjectures. Without up_to it goes as far as the
// swept tables do. It lists no shapes, so it has no tables or recipe until [Question.To] is called.
func Ask(settings *config.Settings, spec conjecture.Spec, swept layout.Wants) (Question, error) {
	c, err := settings.Compile(spec)
	if err != nil {
		return Question{}, stage.Refuse("%w", config.WithCaret(err))
	}
	upTo := spec.UpTo
	if upTo == 0 {
		upTo = c.Reach(holder(swept))
	}
	switch {
	case upTo == 0:
		return Question{}, stage.Refuse("%w", UnboundedError{cmp.Or(needs(c), "boards of its family")})
	case upTo > c.Limit():
		return Question{}, stage.Refuse("it can be checked up to %d, not %d", c.Limit(), upTo)
	}
	return Question{Conjecture: c, UpTo: upTo}, nil
}

// To returns the same question with another size.
func (q Question) To(upTo int) Question {
	q.UpTo, q.Tables, q.Recipe = upTo, layout.Wants{}, layout.Recipe(dataset.Version, q.Spec(), q.Definitions(), upTo)
	for _, key := range q.Conjecture.Tables(upTo) {
		q.Tables.Add(kinds.Named(key.Kind), key.Rules, key.Shape)
	}
	return q
}

func needs(c *conjecture.Conjecture) string {
	var phrases []string
	for _, need := range c.Needs(min(c.Limit(), 8)) {
		phrases = append(phrases, fmt.Sprintf("%s %s of %s", need.Rules, need.Kind, need.Family.Plural()))
	}
	return strings.Join(phrases, ", ")
}

// wantsOf returns the tables that some needs ask for.
func wantsOf(needs ...conjecture.Need) layout.Wants {
	wants := layout.Wants{}
	for _, need := range needs {
		for squares := 1; squares <= need.UpTo; squares++ {
			for _, s := range need.Family.Shapes(squares) {
				wants.Add(kinds.Named(string(need.Kind)), need.Rules, s)
			}
		}
	}
	return wants
}

// holder returns a test of whether some tables meet a need.
func holder(held layout.Wants) func(conjecture.Need) bool {
	reaches := map[conjecture.Need]int{}
	return func(need conjecture.Need) bool {
		upTo := need.UpTo
		need.UpTo = 0
		if _, ok := reaches[need]; !ok {
			reaches[need] = reach(need, held)
		}
		return upTo <= reaches[need]
	}
}

// reach returns the size of the largest shapes up to which all of a need's kind are held.
func reach(need conjecture.Need, held layout.Wants) (largest int) {
	for squares := 1; need.Family != retro.Polyomino || squares <= retro.MaxPolyomino; squares++ {
		for _, s := range need.Family.Shapes(squares) {
			if !held.Has(kinds.Named(string(need.Kind)), need.Rules, s) {
				return min(largest, squares-1)
			}
			largest = squares
		}
	}
	return largest
}
