package pipeline

import (
	"cmp"
	"context"
	"strings"

	"negative/internal/lang"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/budget"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/summary"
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
func Check(ctx context.Context, question Question, o Options) (verdict conjecture.Verdict, _ error) {
	if err := o.checkOutputs(question.Spec, question.Counterexamples); err != nil {
		return verdict, err
	}
	env := o.env()
	defer env.Display.Close()
	runner, q, err := askAlone(lang.Statement{Spec: question.Spec}, question.Definitions, question.Data, env)
	if err != nil {
		return verdict, err
	}
	check := func(found func(lang.Counterexample) error) (conjecture.Verdict, error) {
		answer, err := runner.Answer(ctx, q, ask.Wish{StopAtFirst: question.StopAtFirst, Counterexample: found})
		return *cmp.Or(answer.Verdict, new(conjecture.Verdict)), err
	}
	if question.Counterexamples == "" {
		return check(nil)
	}
	return writeCounterexamples(question.Counterexamples, q, check)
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
	runner, q, err := askAlone(lang.NewTable(t.Spec, t.Of), t.Definitions, t.Data, env)
	if err != nil {
		return table, err
	}
	tabulate := func() (conjecture.Table, error) {
		answer, err := runner.Answer(ctx, q, ask.Wish{})
		table = *cmp.Or(answer.Table, new(conjecture.Table))
		return table, err
	}
	if t.Out == "" {
		return tabulate()
	}
	err = writeTable(t.Out, tabulate)
	return table, err
}

// askAlone compiles a question, with the dataset in a folder unless that is "". It refuses one that cannot fit.
func askAlone(stated lang.Statement, definitions map[string]string, dir string, env work.Env) (*ask.Lone, *lang.Question, error) {
	runner, err := loneRunner(&stated.Spec, definitions, dir, env)
	if err != nil {
		return nil, nil, err
	}
	q, err := runner.Admit(stated)
	return runner, q, err
}

// loneRunner returns a runner for the dataset in a folder, or for none if that is "". It says so if the dataset
// is incomplete, and adds to a spec the files that it names.
func loneRunner(spec *conjecture.Spec, definitions map[string]string, dir string, env work.Env) (*ask.Lone, error) {
	data, err := openUnlessNone(dir)
	if err != nil {
		return nil, err
	}
	s, err := openSweep(data.Settings, data, env, sweep.ToRead)
	if err != nil {
		return nil, err
	}
	if dir != "" && !data.Complete {
		lacks := append(summary.Describe(s.Missing()), "its final reports")
		env.Display.Logf("%s is incomplete: it lacks %s", dir, strings.Join(lacks, "; "))
	}
	if err := config.AddFiles(spec, data.Settings); err != nil {
		return nil, work.Refuse("%w", err)
	}
	runner := ask.NewRunner(env, data, s.Held())
	return &ask.Lone{Runner: runner, Settings: config.Settings{Definitions: definitions}, Fit: budget.FitQuestion}, nil
}
