package sweep

import (
	"context"
	"fmt"

	"negative/internal/formats"
	"negative/internal/lang"
	"negative/internal/usertext"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/summary"
	"negative/pipeline/internal/work"
)

// A listing is the rows of a [[table]] that has one for each case. They may be very many, so they have a recipe
// of their own, and are not written again with each report.
type listing struct {
	question *lang.Question
	paths    []string // in each format
	recipe   string
}

// listings returns those of some questions.
func (s *Sweep) listings(questions []*lang.Question) (all []listing) {
	tables := work.Where(questions, func(q *lang.Question) bool { return q.Statement().Of != nil })
	for i, name := range usertext.FileNames("table", tables, func(q *lang.Question) string { return q.Spec().Name }) {
		q, paths := tables[i], []string{summary.TabulationPath(name)}
		if s.Settings.Arrow {
			paths = append(paths, layout.ArrowPath(paths[0]))
		}
		if stated := q.Statement(); stated.Each {
			all = append(all, listing{question: q, paths: paths, recipe: layout.Recipe(ask.Recipe, ask.KeyOf(q), stated.Of)})
		}
	}
	return all
}

// ListRows writes the listing of one of the sweep's questions, if it has one and the dataset lacks that.
func (s *Sweep) ListRows(ctx context.Context, runner *ask.Runner, q *lang.Question) error {
	isItsOwn := func(l listing) bool { return l.question.Statement().ID() == q.Statement().ID() }
	_, err := s.list(ctx, runner, work.Where(s.listings(s.Questions), isItsOwn))
	return err
}

// list writes those of some listings that the dataset lacks, and returns the files of them all.
func (s *Sweep) list(ctx context.Context, runner *ask.Runner, listings []listing) (paths []string, _ error) {
	for _, l := range listings {
		paths = append(paths, l.paths...)
		if s.Data.Has(l.recipe, l.paths...) {
			continue
		}
		err := s.Data.WriteTable(l.paths, l.recipe, func(out formats.Outputs) (int64, error) {
			return formats.WriteColumns(out, l.question.Columns(), func(add func(formats.Columns) error) error {
				return runner.List(ctx, l.question, add)
			})
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", l.question.Statement(), err)
		}
	}
	return paths, nil
}
