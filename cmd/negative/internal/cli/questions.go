package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"negative/cmd/negative/internal/analysis"
	"negative/internal/guard"
	"negative/internal/solver/search"
	"negative/internal/usertext"
	"negative/retro"
	"negative/retro/cgt"
)

// analyserFlags adds the flags that solve and calc share, and returns a function that opens their analyser.
func analyserFlags(cmd *cobra.Command) func() (*analysis.Analyser, error) {
	rules := rulesFlag(cmd)
	data := dataFlag(cmd)
	memory := memoryFlag(cmd)
	effort := addFlag(cmd, "effort", "N",
		`search N times as long as usual before giving up, or with "full" as far as memory allows`, 1, parseEffort)
	return func() (*analysis.Analyser, error) {
		return analysis.NewAnalyser(analysis.Settings{
			Rules: *rules, Memory: guard.Spare(*memory), Effort: *effort,
			Tables: func(store *cgt.Store) (retro.Tables, error) { return openData(cmd, *data, store) },
		})
	}
}

func parseEffort(text string) (float64, error) {
	if strings.EqualFold(text, "full") {
		return math.Inf(1), nil
	}
	if effort, err := strconv.ParseFloat(text, 64); err == nil && effort > 0 {
		return effort, nil
	}
	return 0, errors.New(`give a number above 0, or "full"`)
}

// needsArguments requires at least one argument, and says of what kind. An operator between two
// arguments shows that the shell has cut up what was meant as one.
func needsArguments(kind string, operators []string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("give %s, or - to read one a line", kind)
		}
		for i := 1; i < len(args)-1; i++ {
			if slices.Contains(operators, args[i]) {
				return fmt.Errorf("each argument is answered alone; put quotes around the whole, as in %s",
					usertext.Shell(usertext.Clip(strings.Join(args, " "))))
			}
		}
		return nil
	}
}

// A reply is printed as its text, or as JSON.
type reply interface{ Text() string }

// A failure is the reply to a question that has no answer. It is printed for a board whose value has bounds,
// and in JSON for any line of input, since a program may be waiting for a reply to that line.
type failure struct {
	*analysis.Unsolved
	Line   int    `json:"line,omitempty"`
	Error  string `json:"error"`
	Status int    `json:"status"`
}

// questions are the arguments of a command that answers each one, where - stands for the entries
// of a list on standard input.
type questions struct {
	args   []string
	list   func(io.Reader) iter.Seq[inputLine]
	json   bool
	answer func(text string) (reply, error)
}

// answerAll prints every answer that it can, and reports the other questions as it meets them.
func (q questions) answerAll(cmd *cobra.Command) error {
	ctx, cancel := context.WithCancel(cmd.Context())
	defer cancel()
	out := cmd.OutOrStdout()
	entries := inBackground(q.entries(cmd.InOrStdin()), 64, ctx.Done())
	asked, gap, status := false, "", exitDone
	for {
		var e inputLine
		var more bool
		select {
		case e, more = <-entries:
		case <-ctx.Done():
		}
		if !more {
			break
		}
		asked = true
		r, err := q.ask(e)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			fmt.Fprintln(cmd.ErrOrStderr(), "negative:", withRemedy(err))
			exit := exitError{status: exitFailed}
			errors.As(err, &exit)
			if status != exitBadInput {
				status = exit.status
			}
			bounded, _ := errors.AsType[*analysis.Unsolved](err)
			if bounded == nil && (!q.json || e.Line == 0) {
				continue
			}
			r = failure{Unsolved: bounded, Line: e.Line, Error: err.Error(), Status: exit.status}
		}
		if q.json {
			err = printJSON(out, r)
		} else {
			_, err = io.WriteString(out, gap+r.Text())
			gap = "\n"
		}
		if err != nil {
			return err
		}
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case !asked:
		return badInput(errors.New("standard input holds nothing to answer"))
	case status != exitDone:
		return exitError{status: status}
	}
	return nil
}

// entries yields the arguments, with the list's entries in the place of -.
func (q questions) entries(stdin io.Reader) iter.Seq[inputLine] {
	return func(yield func(inputLine) bool) {
		for _, arg := range q.args {
			source := slices.Values([]inputLine{{Text: arg}})
			if arg == "-" {
				source = q.list(stdin)
			}
			for e := range source {
				if !yield(e) {
					return
				}
			}
		}
	}
}

// ask answers one entry. An error names the entry's line, and the flag that would lift a limit.
func (q questions) ask(e inputLine) (r reply, err error) {
	if err = badInput(e.Err); err == nil {
		r, err = q.answer(e.Text)
	}
	if err = namingLimit(err); err != nil && e.Line > 0 {
		err = fmt.Errorf("line %d: %w", e.Line, err)
	}
	return r, err
}

// namingLimit adds to an error the flag that would lift the limit that it met.
func namingLimit(err error) error {
	switch {
	case errors.Is(err, cgt.ErrMemory), errors.Is(err, search.ErrMemory):
		return fmt.Errorf("%w; raise --memory", err)
	case errors.Is(err, search.ErrSteps), errors.Is(err, cgt.ErrSteps):
		return fmt.Errorf("%w; raise --effort", err)
	}
	return err
}
