package sweep

import (
	"cmp"
	"fmt"
	"strings"

	"negative/internal/lang"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// A Question is a conjecture or a table, with the size to which it is checked.
type Question struct {
	*lang.Question
	Asked  config.Question
	UpTo   int
	Tables layout.Wants // all that the check reads
	Recipe string
}

// Path returns the file of the question's answer.
func (q Question) Path() string {
	if q.Asked.Of != nil {
		return fmt.Sprintf("%s/table-%s.json", layout.ResultsDir, q.Recipe)
	}
	return fmt.Sprintf("%s/verdict-%s.json", layout.ResultsDir, q.Recipe)
}

// title names the question as a step of work.
func (q Question) title() string { return q.Asked.Noun() + " " + q.Spec().Name }

// An UnboundedError is that of a question with no up_to, and no tables to take one from.
type UnboundedError struct{ Needs string }

func (e UnboundedError) Error() string {
	return fmt.Sprintf("no sweep holds the tables that it needs (%s); add one, or give it an up_to", e.Needs)
}

// Ask works out one of some settings' questions. Without up_to it goes as far as the
// swept tables do. It lists no shapes, so it has no tables or recipe until [Question.To] is called.
func Ask(settings *config.Settings, asked config.Question, swept layout.Wants) (Question, error) {
	return ask(settings, asked, holder(swept))
}

func ask(settings *config.Settings, asked config.Question, held func(retro.TableKey) bool) (Question, error) {
	c, err := settings.Compile(asked)
	if err != nil {
		return Question{}, work.Refuse("%w", config.WithCaret(err))
	}
	upTo := cmp.Or(asked.Spec.UpTo, c.Whole())
	if upTo == 0 {
		upTo = c.ReachIn(held)
	}
	switch {
	case upTo == 0:
		return Question{}, work.Refuse("%w", UnboundedError{cmp.Or(needs(c), "boards of its family")})
	case upTo > c.Limit():
		return Question{}, work.Refuse("it can be checked up to %d, not %d", c.Limit(), upTo)
	}
	return Question{Conjecture: c, Asked: asked, UpTo: upTo}, nil
}

// To returns the same question with another size.
func (q Question) To(upTo int) Question {
	spec := q.Spec()
	spec.UpTo = upTo // however that size came about
	recipe := []any{dataset.Version, spec, q.Definitions()}
	if q.Asked.Of != nil {
		recipe = append(recipe, q.Asked.Of)
	}
	if q.Asked.Spec.Files != nil {
		recipe = append(recipe, q.Asked.Spec.Files)
	}
	q.UpTo, q.Tables, q.Recipe = upTo, tablesOf(q.Conjecture, upTo), layout.Recipe(recipe...)
	return q
}

// tablesOf returns the tables that are worth gathering for a check up to a size.
func tablesOf(c *lang.Question, upTo int) layout.Wants {
	wants := layout.Wants{}
	for _, key := range c.Tables(upTo) {
		wants.Add(kinds.Named(key.Kind), key.Rules, key.Shape)
	}
	return wants
}

func needs(c *lang.Question) string {
	var phrases []string
	for _, need := range c.Needs(min(c.Limit(), 8)) {
		phrases = append(phrases, fmt.Sprintf("%s %s of %s", need.Rules, need.Kind, need.Family.Plural()))
	}
	return strings.Join(phrases, ", ")
}

// wantsOf returns the tables that some needs ask for.
func wantsOf(needs ...lang.Need) layout.Wants {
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

// holder returns a test of whether a table is among some.
func holder(held layout.Wants) func(retro.TableKey) bool {
	return func(key retro.TableKey) bool { return held.Has(kinds.Named(key.Kind), key.Rules, key.Shape) }
}
