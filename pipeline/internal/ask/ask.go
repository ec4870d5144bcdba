// Package ask answers questions: it checks, tabulates, repairs, proves and discovers laws. It reads the
// tables that a dataset holds, solves the others in memory, and sweeps nothing.
//
// A [Runner] does the work. It can keep what it finds in the dataset, under a [Key].
package ask

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"negative/internal/lang"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// An unboundedError is that of a question with no up_to, and no tables to take one from.
type unboundedError struct{ needs string }

func (e unboundedError) Error() string {
	return fmt.Sprintf("no sweep holds the tables that it needs (%s); add one, or give it an up_to", e.needs)
}

// Compile returns a question under some settings' definitions. Without an up_to it goes through all of
// a list of shapes, or else as far as the held tables decide it.
func Compile(settings *config.Settings, stated lang.Statement, held func(retro.TableKey) bool) (*lang.Question, error) {
	q, err := settings.Compile(stated)
	if err != nil {
		return nil, work.Refuse("%w", config.WithCaret(err))
	}
	if q.Bounded() {
		return q, nil
	}
	if q.Whole() > 0 {
		if q, err = q.OnAllShapes(); err != nil {
			return nil, work.Refuse("%w", err)
		}
		return q, nil
	}
	upTo := q.Reach(held)
	if upTo == 0 {
		return nil, work.Refuse("%w", unboundedError{needs: needs(q)})
	}
	return q.UpTo(upTo), nil
}

// A Lone runner answers questions that belong to no sweep, though they may read the tables of one.
type Lone struct {
	*Runner
	Settings config.Settings                     // for its definitions
	Fit      func(*lang.Question, *Runner) error // refuses a question that is too large

	// If the graphs of its question come a batch at a time: where they come from, and their counts so far.
	feed   *config.Feed
	stream *lang.Stream
}

// Admit compiles a question, and refuses one that cannot fit.
func (r *Lone) Admit(stated lang.Statement) (*lang.Question, error) {
	q, err := Compile(&r.Settings, stated, r.Held.Holds)
	if unbounded, ok := errors.AsType[unboundedError](err); ok {
		return nil, work.Refuse("say how far to check with --up-to N, as no --data holds what this needs (%s)", unbounded.needs)
	} else if err != nil {
		return nil, err
	}
	return q, r.Fit(q, r.Runner)
}

// needs words the kinds of table that a question reads.
func needs(q *lang.Question) string {
	const enough = 8 // squares, at which every kind has shown itself
	var phrases []string
	for _, need := range q.UpTo(min(q.Limit(), enough)).Needs() {
		phrases = append(phrases, fmt.Sprintf("%s %s of %s", need.Rules, need.Kind, need.Family.Plural()))
	}
	return cmp.Or(strings.Join(phrases, ", "), "boards of its family")
}

// Title names a question as a step of work.
func Title(q *lang.Question) string { return q.Statement().Noun() + " " + q.Spec().Name }

// AnswerTo names the answer to a question in a message.
func AnswerTo(q lang.Statement) string {
	if q.Of != nil {
		return "the " + q.String()
	}
	return fmt.Sprintf("the verdict on %q", q.Spec.Name)
}

// tablesOf returns the tables that are worth gathering for a question.
func tablesOf(q *lang.Question) layout.Wants {
	wants := layout.Wants{}
	for _, key := range q.Tables() {
		wants.Add(kinds.Named(key.Kind), key.Rules, key.Shape)
	}
	return wants
}
