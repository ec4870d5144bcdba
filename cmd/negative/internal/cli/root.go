// Package cli is the command line: flags in, text out. Each command is a file that registers itself.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"negative/pipeline"
)

var commands []func() *cobra.Command

// register adds a command. The function is called once for each run of Main.
func register(command func() *cobra.Command) { commands = append(commands, command) }

// Main runs the program and returns its exit status.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, ended := context.WithCancel(ctx)
	defer ended()
	started := false
	root := &cobra.Command{
		Use:   "negative",
		Short: "Solve the game Negative and test conjectures about it",
		Long: `Negative is a game on black (A) and white (B) squares. Alice removes an A, Bob removes a B,
the neighbours of a removed square change colour, and the last to move wins.

Exit status: 0 done, 1 check refuted or verify failed, 2 bad usage or input, 3 the run failed,
4 check vacuous or undecided, 130 interrupted.`,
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
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SetArgs(separateArguments(root, args))

	cmd, err := root.ExecuteContextC(ctx)
	var exit exitError
	switch {
	case err == nil:
		return exitDone
	case ctx.Err() != nil:
		exit = exitError{exitInterrupted, errors.New("interrupted")}
	case !started:
		exit = exitError{exitBadInput, fmt.Errorf("%w\nSee '%s --help'", err, cmd.CommandPath())}
	case errors.As(err, &exit):
	case errors.Is(err, pipeline.ErrRefused):
		exit = exitError{exitBadInput, err}
	default:
		exit = exitError{exitFailed, err}
	}
	if exit.cause != nil {
		fmt.Fprintln(stderr, "negative:", exit.cause)
	}
	return exit.status
}
