package cli

import (
	"math"
	"slices"

	"github.com/spf13/cobra"

	"negative/internal/interrupt"
	"negative/internal/lang"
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

With --each there is a row for each board instead, with a column for each expression. NAME=EXPR
names a column.

Exit status: 0, or 4 if no board meets --given or some were too hard.`,
		Example: `  negative tabulate 'temperature(x)' --up-to 16
  negative tabulate 'outcome(x)' 'outcome(concat(x, "AB"))' --up-to 20 --out extension.csv
  negative tabulate 'value(repeat("A", n))' --up-to 30
  negative tabulate --each 'gain=value(concat(x, "AB")) - value(x)' 'grade(x)' --up-to 14 --out gains.parquet`,
		Args: takes(1, math.MaxInt, "an expression, in quotes"),
	}
	var t pipeline.Tabulation
	boolFlag(c, &t.Each, "each", "give a row for each case, and count nothing")
	var brief bool
	boolFlag(c, &brief, "brief", "print no rows, and say only what the table covers (with --json, also its columns' types)")
	caseFlags(c, true)
	resultFlags(c, &t.Out, "the whole table")

	c.run = func(args []string) error {
		t.Of = args
		t.Spec, t.Definitions, t.Data = c.spec, c.definitions, c.data
		printer := rowPrinter{command: c, columns: c.inColumns()}
		if !brief {
			t.Rows = printer.print
		}
		table, err := pipeline.Tabulate(c.Context(), t, c.options)
		printer.columns.Flush()
		if table.Of == nil || t.Each && err != nil {
			return c.namingFlag(err)
		}
		defer interrupt.Hold()() // a table that is not finished is still printed
		switch {
		case brief && c.asJSON:
			printJSON(c, describeTable(table))
		case brief:
			table.Rows = nil
			pages.PrintTable(c.out, table)
		case t.Each && (t.Out == "" || c.asJSON):
			pages.PrintTable(c.options.Log, table) // standard output has only rows
		case c.asJSON:
			printJSON(c, table.Rows...)
			for _, caveat := range table.Caveats() {
				c.PrintErrln(caveat)
			}
		default:
			pages.PrintTable(c.out, table)
		}
		isEmpty := !slices.ContainsFunc(table.BySize, func(s lang.Size) bool { return s.Tested > 0 })
		if err == nil && (isEmpty || table.FirstUndecided != nil) {
			return exitUndecided
		}
		return err
	}
}

// A tableDescription tells a program how to read a table's file.
type tableDescription struct {
	Expressions []expressionDescription `json:"expressions"`
	BySize      []lang.Size             `json:"by_size"`
	Caveats     []string                `json:"caveats"`
}

type expressionDescription struct {
	Expression string   `json:"expression"`
	Type       string   `json:"type"`
	Columns    []string `json:"columns"`
}

func describeTable(t lang.Table) tableDescription {
	d := tableDescription{BySize: t.BySize, Caveats: append([]string{}, t.Caveats()...)}
	for i, columns := range lang.ColumnNames(t) {
		d.Expressions = append(d.Expressions, expressionDescription{Expression: t.Of[i], Type: t.Types[i], Columns: columns})
	}
	return d
}
