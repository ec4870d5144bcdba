package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"negative/internal/interrupt"
	"negative/internal/pages"
	"negative/pipeline"
	"negative/reports/conjecture"
)

func init() { register(tabulateCommand) }

func tabulateCommand() *cobra.Command {
	cmd := &cobra.Command{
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
	readCases, out, asJSON, options := caseFlags(cmd), resultFlag(cmd, "the whole table"), jsonFlag(cmd), writingFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, err := readCases()
		if err != nil {
			return err
		}
		tabulation := pipeline.Tabulation{Table: pipeline.Table{Spec: c.spec, Of: args}, Definitions: c.definitions, Data: c.data, Out: *out}
		table, err := pipeline.Tabulate(cmd.Context(), tabulation, options())
		if table.Of == nil {
			return namingFlag(cmd, err)
		}
		defer interrupt.Hold()() // a table that is not finished is still printed
		w := bufio.NewWriter(cmd.OutOrStdout())
		if *asJSON {
			printRows(w, cmd.ErrOrStderr(), table)
		} else {
			_ = pages.PrintTable(w, table) // w keeps any error
		}
		if err = cmp.Or(err, w.Flush()); err == nil && (len(table.Rows) == 0 || table.FirstUndecided != nil) {
			return exitError{status: exitUndecided}
		}
		return err
	}
	return cmd
}

// printRows prints a table's rows as JSON, and logs its caveats. The writer keeps any error.
func printRows(w *bufio.Writer, log io.Writer, t conjecture.Table) {
	for _, row := range t.Rows {
		_ = printJSON(w, row)
	}
	for _, caveat := range t.Caveats() {
		fmt.Fprintln(log, caveat)
	}
}
