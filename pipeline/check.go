package pipeline

import (
	"context"
	"errors"

	"negative/internal/lang"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
	"negative/reports/conjecture"
)

// A Question is one conjecture for [Check].
type Question struct {
	Spec        conjecture.Spec
	Definitions map[string]string

	Data            string // a dataset to read tables from, or ""
	StopAtFirst     bool   // stop at the first counterexample
	Counterexamples string // a file to write every counterexample to, or "": .csv, .md, or else Parquet
}

// Check settles one conjecture. It works out which boards it needs, and solves in memory those that
// no dataset holds. A conjecture without UpTo goes as far as the dataset does. The log gets each size
// as that is settled.
func Check(ctx context.Context, question Question, o Options) (conjecture.Verdict, error) {
	if err := o.checkOutputs(question.Spec, question.Counterexamples); err != nil {
		return conjecture.Verdict{}, err
	}
	env := o.env()
	defer env.Display.Close()
	q, err := ask(config.Question{Spec: question.Spec}, question.Definitions, question.Data, env)
	if err != nil {
		return conjecture.Verdict{}, err
	}
	check := func(found func(lang.Counterexample) error) (conjecture.Verdict, error) {
		answer, err := q.SettleBySize(ctx, env, q.data, q.held, lang.Options{StopAtFirst: question.StopAtFirst, Counterexample: found})
		verdict, _ := answer.(conjecture.Verdict)
		return verdict, err
	}
	if question.Counterexamples == "" {
		return check(nil)
	}
	return writeCounterexamples(question.Counterexamples, q.Question, check)
}

// A Tabulation is one table for [Tabulate].
type Tabulation struct {
	Table
	Definitions map[string]string

	Data string // a dataset to read tables from, or ""
	Out  string // a file to write the table to, or "": .csv, .md, or else Parquet
}

// Tabulate counts the cases of each size by the results of some expressions, and finds its boards as
// [Check] does. With an error, the table has the sizes that were settled, and no file is written.
func Tabulate(ctx context.Context, t Tabulation, o Options) (table conjecture.Table, err error) {
	if err := o.checkOutputs(t.Spec, t.Out); err != nil {
		return table, err
	}
	env := o.env()
	defer env.Display.Close()
	q, err := ask(config.NewTable(t.Spec, t.Of), t.Definitions, t.Data, env)
	if err != nil {
		return table, err
	}
	tabulate := func() (conjecture.Table, error) {
		answer, err := q.SettleBySize(ctx, env, q.data, q.held, lang.Options{})
		table, _ = answer.(conjecture.Table)
		return table, err
	}
	if t.Out == "" {
		return tabulate()
	}
	err = writeTable(t.Out, tabulate)
	return table, err
}

// A loneQuestion belongs to no sweep, though it may read the tables of one.
type loneQuestion struct {
	sweep.Question
	data *dataset.Dataset
	held layout.Wants
}

// ask works out a question, with the dataset in a folder unless that is "". It refuses one that cannot fit.
func ask(asked config.Question, definitions map[string]string, dir string, env work.Env) (q loneQuestion, err error) {
	var settings config.Settings
	if dir != "" {
		s, err := open(dir, env)
		if err != nil {
			return q, err
		}
		q.data, q.held, settings = s.Data, s.Held(), s.Settings
	}
	if err := config.AddFiles(&asked.Spec, settings); err != nil {
		return q, work.Refuse("%w", err)
	}
	q.Question, err = sweep.Ask(&config.Settings{Definitions: definitions}, asked, q.held)
	if unbounded := (sweep.UnboundedError{}); errors.As(err, &unbounded) {
		err = work.Refuse("say how far to check with --up-to N, as no --data holds what this needs (%s)", unbounded.Needs)
	}
	if err == nil {
		err = q.Fit(q.held, env)
	}
	if err == nil {
		q.Question = q.To(q.UpTo)
	}
	return q, err
}
