package pipeline

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"negative/formats"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/stage"
	"negative/pipeline/internal/sweep"
	"negative/reports/conjecture"
	"negative/retro"
)

// A Question is one conjecture for [Check].
type Question struct {
	Spec        conjecture.Spec
	Definitions map[string]string

	Data            string // a dataset to read tables from, or ""
	StopAtFirst     bool   // stop at the first counterexample
	Counterexamples string // a Parquet file to write every counterexample to, or ""
}

// Check settles one conjecture. It works out which boards it needs, and solves in memory those that
// no dataset holds. A conjecture without UpTo goes as far as the dataset does.
func Check(ctx context.Context, question Question, o Options) (conjecture.Verdict, error) {
	env := o.env()
	defer env.Display.Close()
	var data *dataset.Dataset
	var held layout.Wants
	if question.Data != "" {
		s, err := open(question.Data, env)
		if err != nil {
			return conjecture.Verdict{}, err
		}
		data, held = s.Data, s.Held()
	}
	q, err := sweep.Ask(&config.Settings{Definitions: question.Definitions}, question.Spec, held)
	if unbounded := (sweep.UnboundedError{}); errors.As(err, &unbounded) {
		err = stage.Refuse("say how far to check with --up-to N, as no --data holds what this needs (%s)", unbounded.Needs)
	}
	if err != nil {
		return conjecture.Verdict{}, err
	}
	if err := q.Fit(held, env); err != nil {
		return conjecture.Verdict{}, err
	}
	q = q.To(q.UpTo)
	options := conjecture.Options{StopAtFirst: question.StopAtFirst}
	if question.Counterexamples == "" {
		return q.Settle(ctx, env, data, options)
	}
	var verdict conjecture.Verdict
	err = writeCounterexamples(question.Counterexamples, q, func(found func(conjecture.Counterexample) error) (err error) {
		options.Counterexample = found
		verdict, err = q.Settle(ctx, env, data, options)
		return err
	})
	return verdict, err
}

// writeCounterexamples streams into a Parquet file the counterexamples that a check finds.
func writeCounterexamples(path string, q sweep.Question, check func(found func(conjecture.Counterexample) error) error) error {
	rules, _ := retro.ParseRules(q.Spec().Rules) // it compiled, so only "" can fail, and means partisan
	var checkErr error
	rows := iter.Seq[formats.CounterexampleRow](func(yield func(formats.CounterexampleRow) bool) {
		checkErr = check(func(c conjecture.Counterexample) error {
			if !yield(counterexampleRow(rules, q.Variables(), c)) {
				return io.ErrClosedPipe // the writer's own error is the one to report
			}
			return nil
		})
	})
	err := dataset.WriteThrough(path, func(w io.Writer) error {
		out := untilFailure{w, &checkErr} // so that a pipe gets no footer after a list that is cut short
		if _, err := formats.WriteRows(formats.Outputs{Parquet: out}, rows); err != nil {
			return err
		}
		return checkErr
	})
	if checkErr != nil && !errors.Is(checkErr, io.ErrClosedPipe) {
		return checkErr
	}
	return err
}

// An untilFailure writes nothing once an error is set.
type untilFailure struct {
	w   io.Writer
	err *error
}

func (u untilFailure) Write(p []byte) (int, error) {
	if *u.err != nil {
		return 0, *u.err
	}
	return u.w.Write(p)
}

func counterexampleRow(rules retro.Rules, variables []string, c conjecture.Counterexample) formats.CounterexampleRow {
	row := formats.CounterexampleRow{Rules: rules.String(), Number: formats.Null}
	if slices.Contains(variables, "x") {
		row.ShapeName, row.Squares, row.Number, row.Board = c.X.Shape().Name(), int32(c.X.Squares()), c.X.Number(), c.X.String()
	}
	all, bindings := map[string]any{"x": c.X, "y": c.Y, "n": c.N}, map[string]string{}
	for _, name := range variables {
		bindings[name] = fmt.Sprint(all[name])
	}
	text, _ := json.Marshal(bindings) // a map of strings always encodes
	row.Bindings = string(text)
	return row
}
