package cli

import (
	"bufio"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"negative/internal/pages"
	"negative/pipeline"
	"negative/reports/conjecture"
)

func init() { register(repairCommand) }

func repairCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "repair CLAIM --up-to N",
		Short: "Find further hypotheses under which a refuted claim holds",
		Long: `Try short hypotheses, and pairs of them, on a claim that is refuted: how x begins and ends, its
counts, parity, grade and outcome, and bounds on its value. They are fitted on the smaller sizes and
tested on the two largest. Those that keep most cases are handed to the prover. A repair is "proved"
if it holds for every size, and otherwise only "tested".

Exit status: 0 if there is a repair or the claim holds as it is, 1 if it is refuted and there is no
repair, 4 if no board meets --given or some were too hard.`,
		Example: `  negative repair 'wins_first(concat(x, "AB"))' --given 'wins_first(x)' --up-to 20
  negative repair 'outcome(x) == "N"' --rules partisan-misere --up-to 20
  negative repair 'outcome(repeat("B", n)) == "P"' --rules impartial --up-to 60`,
		Args: takes(1, 1, "one claim, in quotes"),
	}
	best := pipeline.DefaultRepairs
	intFlag(cmd, &best, "best", fmt.Sprintf("how many repairs to show, besides any others that are proved (default: %d)", pipeline.DefaultRepairs))
	readCases, asJSON, options := caseFlags(cmd), jsonFlag(cmd), optionFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, err := readCases()
		if err != nil {
			return err
		}
		c.spec.Claim = args[0]
		if best < 1 && cmd.Flags().Changed("best") {
			return badInput(errors.New("--best must be at least 1"))
		}
		found, err := pipeline.Repair(cmd.Context(), pipeline.RepairRequest{Spec: c.spec, Definitions: c.definitions, Data: c.data, Most: best}, options())
		if err != nil {
			return namingFlag(cmd, err)
		}
		w := bufio.NewWriter(cmd.OutOrStdout()) // which keeps any error
		if *asJSON {
			_ = pages.PrintSearch(cmd.ErrOrStderr(), found)
			for _, repair := range found.Best {
				_ = printJSON(w, repair)
			}
		} else {
			_ = pages.PrintSearch(w, found)
			_ = pages.PrintRepairs(w, found)
		}
		switch err := w.Flush(); {
		case err != nil || len(found.Best) > 0 || found.Verdict.Status == conjecture.Holds:
			return err
		case found.Verdict.Status == conjecture.Refuted:
			return exitError{status: exitRefuted}
		}
		return exitError{status: exitUndecided}
	}
	return cmd
}
