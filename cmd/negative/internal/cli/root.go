// Package cli is the command line: flags in, text out. Each command is a function in [commands].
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
	"negative/internal/usertext"
	"negative/pipeline"
)

// Each of these gives a command its help, its flags and what it runs.
var commands = []func(*command){
	solveCommand, calcCommand, playCommand, drawCommand,
	tabulateCommand, checkCommand, repairCommand, proveCommand, discoverCommand,
	presetCommand, planCommand, runCommand, reportCommand, verifyCommand, statusCommand, submitCommand, taskCommand,
}

// Main runs the program and returns its exit status.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) ExitStatus {
	ctx, ended := context.WithCancel(ctx)
	defer ended()
	out := &watchedWriter{Writer: &usertext.Terminal{Raw: stdout}}
	stderr = &usertext.Terminal{Raw: stderr}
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
	for _, define := range commands {
		c := &command{out: out, options: pipeline.Options{Log: stderr}}
		define(c)
		c.RunE = c.execute
		root.AddCommand(c.Command)
	}
	root.SetGlobalNormalizationFunc(flagName)
	root.SetIn(stdin)
	root.SetOut(out)
	root.SetErr(stderr)

	cmd := root
	args, err := separateArguments(root, args)
	if err == nil {
		root.SetArgs(args)
		refuseUnknownTopics(root, args)
		cmd, err = root.ExecuteContextC(ctx)
	}
	status, isSilent := errors.AsType[ExitStatus](err)
	isSilent = isSilent || err == nil
	lostReader := errors.Is(out.err, syscall.EPIPE)
	switch {
	case ctx.Err() != nil && err != nil:
		status, err = exitInterrupted, interruption(cmd)
	case lostReader && (isSilent || errors.Is(err, syscall.EPIPE)):
		return exitNoReader
	case out.err != nil && !lostReader:
		status, err = exitFailed, out.err
	case isSilent:
		return status
	case !started:
		status, err = exitBadInput, fmt.Errorf("%w\nSee '%s --help'", err, cmd.CommandPath())
	case errors.Is(err, pipeline.ErrRefused), errors.Is(err, guard.ErrBudget):
		status = exitBadInput
	default:
		status, err = exitFailed, withRemedy(err)
	}
	root.PrintErrln("negative:", err)
	return status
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
