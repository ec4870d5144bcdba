package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"negative/internal/pages"
	"negative/pipeline"
)

func repairCommand(c *command) {
	c.Command = &cobra.Command{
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
	request := pipeline.RepairRequest{Most: pipeline.DefaultRepairs}
	addFlag(c, &request.Most, "best", "N",
		fmt.Sprintf("how many repairs to show, besides any others that are proved (default: %d)", request.Most), parseInt)
	caseFlags(c, true)

	c.run = func(args []string) error {
		if request.Most < 1 {
			return refuse("--best must be at least 1")
		}
		c.spec.Claim = args[0]
		request.Spec, request.Definitions, request.Data = c.spec, c.definitions, c.data
		found, err := pipeline.Repair(c.Context(), request, c.options)
		switch {
		case err != nil:
			return c.namingFlag(err)
		case c.asJSON:
			pages.PrintSearch(c.options.Log, found)
			printJSON(c, found.Best...)
		default:
			pages.PrintSearch(c.out, found)
			pages.PrintRepairs(c.out, found)
		}
		if len(found.Best) > 0 {
			return nil
		}
		return exitFor(found.Verdict.Status)
	}
}
