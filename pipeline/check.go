package pipeline

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"negative/internal/formats"
	"negative/internal/lang"
	"negative/internal/output"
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
func Check(ctx context.Context, question Question, o Options) (conjecture.Verdict, error) {
	in := inquiry{stated: lang.Statement{Spec: question.Spec}, path: question.Counterexamples, stopAtFirst: question.StopAtFirst}
	err := in.settle(ctx, question.Definitions, question.Data, o)
	return *cmp.Or(in.answer.Verdict, new(conjecture.Verdict)), err
}

// A Tabulation is one table for [Tabulate].
type Tabulation struct {
	Table
	Definitions map[string]string

	Data string // a dataset to read tables from, or ""
	Out  string // a file to write the table to, or "": .csv, .md, or else Parquet

	// Rows, if set, is given the rows of a table with Each and no Out, a batch at a time. The table that is returned has none.
	Rows func(formats.Columns) error
}

// Tabulate counts the cases of each size by the results of some expressions, and finds its boards as
// [Check] does. With an error, the table has the sizes that were settled, and no file is written.
func Tabulate(ctx context.Context, t Tabulation, o Options) (conjecture.Table, error) {
	in := inquiry{stated: t.statement(), path: t.Out, rows: t.Rows}
	err := in.settle(ctx, t.Definitions, t.Data, o)
	return *cmp.Or(in.answer.Table, new(conjecture.Table)), err
}

// An inquiry is the question of [Check] or [Tabulate], on its way to an answer.
type inquiry struct {
	stated      lang.Statement
	path        string // of the file to write, or ""
	stopAtFirst bool
	rows        func(formats.Columns) error // see [Tabulation]

	runner  *ask.Lone
	q       *lang.Question
	answer  lang.Answer
	failure error // of finding the answer, and not of writing it
}

// settle answers the question, and writes its file. It opens that first, so that the reader of a pipe is not
// left waiting by a failure. If only the file fails, the answer stands.
func (in *inquiry) settle(ctx context.Context, definitions map[string]string, dir string, o Options) (err error) {
	if err := o.checkOutputs(in.stated.Spec, in.path); err != nil {
		return err
	}
	env := o.env()
	defer env.Display.Close()
	ctx, cancel := context.WithCancel(ctx) // which ends the reading of graphs
	defer cancel()
	feed, err := config.OpenFeed(ctx, &in.stated.Spec)
	if err != nil {
		return err
	}
	if in.runner, err = loneRunner(&in.stated.Spec, definitions, dir, env); err != nil {
		return err
	}
	if in.q, err = in.runner.AdmitFed(ctx, in.stated, feed); err != nil {
		return err
	}
	if in.path == "" {
		return in.run(ctx, nil)
	}
	err = output.Write(in.path, func(w io.Writer) error { return in.write(ctx, w) })
	if errors.Is(in.failure, io.ErrClosedPipe) { // so the writer stopped the check, and its error is the one to report
		return err
	}
	return cmp.Or(in.failure, err)
}

// run finds the answer. Unless found is nil, it is told of each counterexample.
func (in *inquiry) run(ctx context.Context, found func(lang.Case) error) error {
	in.answer, in.failure = in.runner.Answer(ctx, in.q, ask.Wish{StopAtFirst: in.stopAtFirst, Counterexample: found, Rows: in.rows})
	if in.failure != nil {
		in.answer.Verdict = nil // though a table keeps the sizes that were settled
	}
	return in.failure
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
