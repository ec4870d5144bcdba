package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"negative/internal/guard"
	"negative/internal/interrupt"
)

// guardMemory puts a command under the guard, if it takes --memory. Should the guard have to end
// the program, it first calls notInterrupted.
func guardMemory(cmd *cobra.Command, notInterrupted func()) {
	flag, run := cmd.Flags().Lookup("memory"), cmd.RunE
	if flag == nil {
		return
	}
	abandon := func(refusal error) {
		notInterrupted()
		interrupt.Cleanup(func() { fmt.Fprintln(cmd.ErrOrStderr(), "negative:", refusal) })
		interrupt.Exit(exitBadInput)
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		budget := flag.Value.(parsedFlag[int64]).value
		*budget = guard.WithinUlimit(*budget)
		return guard.Run(cmd.Context(), *budget, abandon, func(ctx context.Context) error {
			cmd.SetContext(ctx)
			return run(cmd, args)
		})
	}
}
