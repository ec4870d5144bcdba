package cli

import (
	"cmp"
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
	"negative/internal/userlist"
	"negative/internal/usertext"
	"negative/retro/cgt"
)

// analyserFlags adds the flags that solve, calc and draw share.
func analyserFlags(c *command) {
	solverFlags(c)
	machineFlags(c)
	c.ValidArgsFunction = cobra.NoFileCompletions
	c.settings.Effort = 1
	effortFlag(c, &c.settings.Effort)
}

func effortFlag(c *command, into *float64) {
	addFlag(c, into, "effort", "N",
		`search N times as long as usual before giving up, or with "full" as far as memory allows`, parseEffort)
}

func (c *command) openAnalyser() (*analysis.Analyser, error) {
	c.settings.Memory, c.settings.Tables = guard.Spare(c.options.Memory), c.openData
	c.settings.Workers = c.options.Workers
	return analysis.NewAnalyser(c.settings)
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
	Line   int        `json:"line,omitempty"`
	Error  string     `json:"error"`
	Status ExitStatus `json:"status"`
}

// A listReader yields the entries of a list, such as [userlist.Lines] or [userlist.Boards].
type listReader = func(io.Reader) iter.Seq[usertext.Line]

// answerAll answers each argument, where - stands for the entries of a list on standard input. It prints
// every answer that it can, and reports the other questions as it meets them.
func (c *command) answerAll(args []string, list listReader, answer func(text string) (reply, error)) error {
	ctx := c.Context()
	questions := userlist.InBackground(c.entries(args, list), 64, ctx.Done())
	var outcome error // the worst status so far
	gap := ""
	for asked := false; c.out.err == nil; asked = true {
		var e usertext.Line
		var more bool
		select {
		case e, more = <-questions:
		case <-ctx.Done():
		}
		if !more && asked {
			break
		} else if !more {
			return refuse("standard input holds nothing to answer")
		}
		var r reply
		err := badInput(e.Err)
		if err == nil {
			r, err = answer(e.Text)
		}
		if ctx.Err() != nil {
			break
		}
		if err != nil {
			f := c.fail(e.Number, err)
			if !errors.Is(outcome, exitBadInput) {
				outcome = f.Status
			}
			if f.Unsolved == nil && (!c.asJSON || e.Number == 0) {
				continue
			}
			r = f
		}
		if c.asJSON {
			printJSON(c, r)
		} else {
			c.Print(gap, r.Text())
			gap = "\n"
		}
	}
	return cmp.Or(ctx.Err(), outcome)
}

// entries yields the arguments, with the list's entries in the place of -.
func (c *command) entries(args []string, list listReader) iter.Seq[usertext.Line] {
	return func(yield func(usertext.Line) bool) {
		for _, arg := range args {
			source := slices.Values([]usertext.Line{{Text: arg}})
			if arg == "-" {
				source = list(c.InOrStdin())
			}
			for e := range source {
				if !yield(e) {
					return
				}
			}
		}
	}
}

// fail reports a question that has no answer. It names the question's line, and any flag that would lift a limit.
func (c *command) fail(line int, err error) failure {
	err = namingLimit(err)
	if line > 0 {
		err = fmt.Errorf("line %d: %w", line, err)
	}
	c.complain(withRemedy(err))
	f := failure{Line: line, Error: err.Error(), Status: exitFailed}
	errors.As(err, &f.Unsolved)
	if errors.As(err, new(inputError)) {
		f.Status = exitBadInput
	}
	return f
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
