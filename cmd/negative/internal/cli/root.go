// Package cli is the command line: flags in, text out. Each command is a file that registers itself.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"syscall"

	"github.com/spf13/cobra"

	"negative/internal/guard"
	"negative/internal/interrupt"
	"negative/internal/usertext"
	"negative/pipeline"
)

var commands []func() *cobra.Command

// register adds a command. The function is called once for each run of Main.
func register(command func() *cobra.Command) { commands = append(commands, command) }

// Main runs the program and returns its exit status.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, ended := context.WithCancel(ctx)
	defer ended()
	stdout, stderr = &usertext.Terminal{Raw: stdout}, &usertext.Terminal{Raw: stderr}
	started := false
	root := &cobra.Command{
		Use:   "negative",
		Short: "Solve the game Negative and test conjectures about it",
		Long: `Negative is a game on black (A) and white (B) squares. Alice removes an A, Bob removes a B,
the neighbours of a removed square change colour, and the last to move wins.

Exit status: 0 done, 1 claim refuted or verify failed, 2 bad usage or input, 3 the run failed,
4 check or table vacuous or undecided, or proof open, 130 interrupted.`,
		Example:          "  negative run\n  negative solve ABA/BBB/ABA",
		Version:          pipeline.Version,
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { started = true },
	}
	root.SetVersionTemplate("negative {{.Version}}\n")
	root.SetFlagErrorFunc(suggestFlag)
	for _, command := range commands {
		root.AddCommand(command())
	}
	root.SetGlobalNormalizationFunc(flagName)
	out := &watchedWriter{Writer: stdout}
	root.SetIn(stdin)
	root.SetOut(out)
	root.SetErr(stderr)

	cmd := root
	args, err := separateArguments(root, args)
	if err == nil {
		root.SetArgs(args)
		refuseUnknownTopics(root, args)
		asked, _, _ := root.Find(args) // executing it reports any fault
		forget := interrupt.Cleanup(func() { fmt.Fprintln(stderr, "negative:", interruption(asked)) })
		defer forget()
		guardMemory(asked, forget)
		cmd, err = root.ExecuteContextC(ctx)
	}
	var exit exitError
	switch {
	case ctx.Err() != nil && err != nil:
		exit = exitError{status: exitInterrupted, cause: interruption(cmd)}
	case errors.Is(out.err, syscall.EPIPE) && !failedOtherwise(err):
		return exitNoReader
	case out.err != nil && !errors.Is(out.err, syscall.EPIPE):
		exit = exitError{status: exitFailed, cause: out.err}
	case err == nil:
		return exitDone
	case !started:
		exit = exitError{status: exitBadInput, cause: fmt.Errorf("%w\nSee '%s --help'", err, cmd.CommandPath())}
	case errors.As(err, &exit):
	case errors.Is(err, pipeline.ErrRefused), errors.Is(err, guard.ErrBudget):
		exit = exitError{status: exitBadInput, cause: err}
	default:
		exit = exitError{status: exitFailed, cause: withRemedy(err)}
	}
	if exit.cause != nil {
		fmt.Fprintln(stderr, "negative:", exit.cause)
	}
	return exit.status
}

// failedOtherwise reports whether an error has more to say than that a pipe has lost its reader.
func failedOtherwise(err error) bool {
	exit, isExit := errors.AsType[exitError](err)
	isSilent := err == nil || isExit && exit.cause == nil
	return !isSilent && !errors.Is(err, syscall.EPIPE)
}

// afterInterrupt is the annotation of a command that has something to add to "interrupted".
const afterInterrupt = "after-interrupt"

func interruption(cmd *cobra.Command) error {
	return errors.New("interrupted" + cmd.Annotations[afterInterrupt])
}

// A watchedWriter remembers its first error, so that no command succeeds with its results lost.
type watchedWriter struct {
	io.Writer
	err error
}

func (w *watchedWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	w.err = cmp.Or(w.err, err)
	return n, err
}
