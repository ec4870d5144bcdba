package pipeline

import (
	"bufio"
	"cmp"
	"context"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"negative/internal/formats"
	"negative/internal/lang"
	"negative/internal/output"
	"negative/internal/pages"
	"negative/internal/usertext"
	"negative/pipeline/internal/summary"
	"negative/pipeline/internal/work"
	"negative/reports/conjecture"
	"negative/retro"
)

// This file writes what Check and Tabulate find, in the format that the file's name asks for.

// checkOutputs refuses the files that a question is to write, if anything would be lost by that.
func (o Options) checkOutputs(spec conjecture.Spec, paths ...string) error {
	var inputs []string
	for _, name := range spec.FileNames() {
		if path, err := usertext.ParsePath(name); err == nil {
			inputs = append(inputs, path)
		}
	}
	if err := output.Check(paths, inputs, o.Force); err != nil {
		return work.Refuse("%w", err)
	}
	return nil
}

func endsIn(path, ending string) bool { return strings.EqualFold(filepath.Ext(path), ending) }

// pageFor returns the writer of a page in a file's format, and whether the file's name asks for markdown or LaTeX.
func pageFor(path string) (pages.Single, bool) {
	return pages.Single{Version: Version, LaTeX: endsIn(path, ".tex")}, endsIn(path, ".md") || endsIn(path, ".tex")
}

// outputs returns the format of a file that holds rows: CSV if its name says so, and otherwise Parquet.
func outputs(path string, w io.Writer) formats.Outputs {
	if endsIn(path, ".csv") {
		return formats.Outputs{CSV: w}
	}
	return formats.Outputs{Parquet: w}
}

// write finds the answer, and writes a table or a list of counterexamples.
func (in *inquiry) write(ctx context.Context, w io.Writer) error {
	page, isPage := pageFor(in.path)
	switch {
	case in.stated.Of == nil && isPage:
		return in.writeVerdict(ctx, page, w)
	case in.stated.Of == nil:
		return in.writeCounterexamples(ctx, w)
	case in.stated.Each && isPage:
		return in.writePageOfRows(ctx, page, w)
	case in.stated.Each:
		return in.writeRows(ctx, w)
	}
	if err := in.run(ctx, nil); err != nil {
		return err
	}
	if isPage {
		return page.WriteTable(w, *in.answer.Table)
	}
	_, err := summary.WriteTabulation(outputs(in.path, w), *in.answer.Table)
	return err
}

// writeRows writes a row for each case as it is decided.
func (in *inquiry) writeRows(ctx context.Context, w io.Writer) error {
	_, err := formats.WriteColumns(outputs(in.path, w), in.q.Columns(), func(add func(formats.Columns) error) error {
		in.rows = add
		return in.run(ctx, nil)
	})
	return err
}

// writePageOfRows is [inquiry.writeRows] for a page, which is held whole.
func (in *inquiry) writePageOfRows(ctx context.Context, page pages.Single, w io.Writer) error {
	const mostRows = 10_000
	var rows []lang.Row
	in.rows = func(batch formats.Columns) error {
		if len(rows)+batch.Len() > mostRows {
			return work.Refuse("a page holds at most %s rows; ask for fewer, or write CSV or Parquet", usertext.Count(mostRows))
		}
		rows = append(rows, in.q.Listed(batch)...)
		return nil
	}
	if err := in.run(ctx, nil); err != nil {
		return err
	}
	table := *in.answer.Table
	table.Rows = rows
	return page.WriteTable(w, table)
}

// writeCounterexamples writes a row for each counterexample as it is found.
func (in *inquiry) writeCounterexamples(ctx context.Context, w io.Writer) error {
	rules, _ := retro.ParseRules(in.q.Spec().Rules) // it compiled, so only "" can fail, and means partisan

	// A pipe gets no footer after a list that is cut short.
	out := outputs(in.path, untilFailure{w: w, err: &in.failure})
	out.Guarded = new(guardedColumns(in.q))
	_, err := formats.WriteRows(out, func(yield func(formats.CounterexampleRow) bool) {
		_ = in.run(ctx, func(c lang.Case) error {
			if !yield(counterexampleRow(rules, in.q.Variables(), c)) {
				return io.ErrClosedPipe
			}
			return nil
		})
	})
	return cmp.Or(err, in.failure)
}

// writeVerdict writes a page that starts with the verdict, so the counterexamples wait in a temporary file.
func (in *inquiry) writeVerdict(ctx context.Context, page pages.Single, w io.Writer) error {
	spool, err := os.CreateTemp("", "negative-counterexamples-")
	if err != nil {
		return err
	}
	_ = os.Remove(spool.Name()) // so that not even a kill leaves it, except on Windows, which cannot delete an open file
	defer os.Remove(spool.Name())
	defer spool.Close()
	buffer, count := bufio.NewWriter(spool), int64(0)
	encoder := gob.NewEncoder(buffer)
	err = in.run(ctx, func(c lang.Case) error {
		count++
		return encoder.Encode(bindingsOf(in.q.Variables(), c))
	})
	if err = cmp.Or(err, buffer.Flush()); err != nil {
		return err
	}
	if count == 0 {
		return page.WriteVerdict(w, *in.answer.Verdict, nil)
	}
	decoder := gob.NewDecoder(io.NewSectionReader(spool, 0, 1<<62))
	var readErr error
	err = page.WriteVerdict(w, *in.answer.Verdict, func(yield func(conjecture.Bindings) bool) {
		for range count {
			var bindings conjecture.Bindings
			if readErr = decoder.Decode(&bindings); readErr != nil || !yield(bindings) {
				return
			}
		}
	})
	return cmp.Or(readErr, err)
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

func bindingsOf(variables []string, c lang.Case) conjecture.Bindings {
	all, bindings := map[string]any{"x": c.X, "y": c.Y, "n": c.N}, conjecture.Bindings{}
	for _, name := range variables {
		bindings[name] = fmt.Sprint(all[name])
	}
	return bindings
}

// guardedColumns returns the columns of counterexamples that a spreadsheet could misread, in the range of a check.
func guardedColumns(q *lang.Question) (names []string) {
	const sixteenDigits = 49 // the fewest squares of a board whose number can have so many
	if q.Spec().HasGaps() {
		names = append(names, "shape_name", "board")
	}
	if q.Extent().X >= sixteenDigits {
		names = append(names, "number")
	}
	return names
}

func counterexampleRow(rules retro.Rules, variables []string, c lang.Case) formats.CounterexampleRow {
	row := formats.CounterexampleRow{Rules: rules.String(), Number: formats.Null}
	if slices.Contains(variables, "x") {
		row.ShapeName = c.X.Shape().Name()
		row.Squares = int32(c.X.Squares())
		if c.X.Squares() <= retro.MaxNumbered {
			row.Number = c.X.Canonical().Number()
		}
		row.Board = c.X.String()
	}
	text, _ := json.Marshal(bindingsOf(variables, c)) // a map of strings always encodes
	row.Bindings = string(text)
	return row
}
