package pipeline

import (
	"cmp"
	"context"
	"errors"

	"negative/internal/lang"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/budget"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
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
	q, err := askAlone(lang.Statement{Spec: question.Spec}, question.Definitions, question.Data, env)
	if err != nil {
		return conjecture.Verdict{}, err
	}
	check := func(found func(lang.Counterexample) error) (conjecture.Verdict, error) {
		answer, err := q.runner.Answer(ctx, q.Question, ask.Wish{StopAtFirst: question.StopAtFirst, Counterexample: found})
		return *cmp.Or(answer.Verdict, new(conjecture.Verdict)), err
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
	q, err := askAlone(lang.NewTable(t.Spec, t.Of), t.Definitions, t.Data, env)
	if err != nil {
		return table, err
	}
	tabulate := func() (conjecture.Table, error) {
		answer, err := q.runner.Answer(ctx, q.Question, ask.Wish{})
		table = *cmp.Or(answer.Table, new(conjecture.Table))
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
	*lang.Question
	runner *ask.Runner
	held   layout.Wants
}

// askAlone compiles a question, with the dataset in a folder unless that is "". It refuses one that cannot fit.
func askAlone(stated lang.Statement, definitions map[string]string, dir string, env work.Env) (q loneQuestion, err error) {
	if q.runner, q.held, err = runnerFor(&stated.Spec, dir, env); err != nil {
		return q, err
	}
	q.Question, err = ask.Compile(&config.Settings{Definitions: definitions}, stated, q.held.Holds)
	if unbounded := (ask.UnboundedError{}); errors.As(err, &unbounded) {
		err = work.Refuse("say how far to check with --up-to N, as no --data holds what this needs (%s)", unbounded.Needs)
	}
	if err == nil {
		err = budget.FitQuestion(q.Question, q.held, env)
	}
	return q, err
}

// runnerFor returns a runner for the dataset in a folder, or for none if that is "", and the tables that it holds.
// It adds to a spec the files that it names.
func runnerFor(spec *conjecture.Spec, dir string, env work.Env) (_ *ask.Runner, held layout.Wants, _ error) {
	data := dataset.None()
	if dir != "" {
		s, err := open(dir, env)
		if err != nil {
			return nil, nil, err
		}
		data, held = s.Data, s.Held()
	}
	if err := config.AddFiles(spec, data.Settings); err != nil {
		return nil, nil, work.Refuse("%w", err)
	}
	return ask.NewRunner(env, data, held), held, nil
}
