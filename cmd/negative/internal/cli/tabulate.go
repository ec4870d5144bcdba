package cli

import (
	"math"

	"github.com/spf13/cobra"

	"negative/internal/interrupt"
	"negative/internal/pages"
	"negative/pipeline"
)

func tabulateCommand(c *command) {
	c.Command = &cobra.Command{
		Use:   "tabulate EXPR... --up-to N",
		Short: "Count the boards of each size by the results of some expressions",
		Long: `For each size up to N squares, count the boards x that have each result, and give the smallest of
them. Several expressions give a cross table. With the integer n and no x, it lists a family.
A size with many results is cut short on the screen, and is whole in --out and --json.

Exit status: 0, or 4 if no board meets --given or some were too hard.`,
		Example: `  negative tabulate 'temperature(x)' --up-to 16
  negative tabulate 'outcome(x)' 'outcome(concat(x, "AB"))' --up-to 20 --out extension.csv
  negative tabulate 'value(repeat("A", n))' --up-to 30`,
		Args: takes(1, math.MaxInt, "an expression, in quotes"),
	}
	var t pipeline.Tabulation
	caseFlags(c, true)
	resultFlags(c, &t.Out, "the whole table")

	c.run = func(args []string) error {
		t.Of = args
		t.Spec, t.Definitions, t.Data = c.spec, c.definitions, c.data
		table, err := pipeline.Tabulate(c.Context(), t, c.options)
		if table.Of == nil {
			return c.namingFlag(err)
		}
		defer interrupt.Hold()() // a table that is not finished is still printed
		if c.asJSON {
			printJSON(c, table.Rows...)
			for _, caveat := range table.Caveats() {
				c.PrintErrln(caveat)
			}
		} else {
			pages.PrintTable(c.out, table)
		}
		if err == nil && (len(table.Rows) == 0 || table.FirstUndecided != nil) {
			return exitUndecided
		}
		return err
	}
}
