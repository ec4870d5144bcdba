package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"negative/internal/interrupt"
	"negative/internal/usertext"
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
			printTable(w, table)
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

// A grid is text in columns. Its writer keeps any error.
type grid struct{ *tabwriter.Writer }

func newGrid(w io.Writer) grid { return grid{tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)} }

// row adds a row, with each cell on one line and cut short if it is long.
func (g grid) row(cells ...string) {
	for i, cell := range cells {
		cells[i] = usertext.Clip(strings.Join(strings.Fields(cell), " "))
	}
	fmt.Fprintln(g, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
}

// printTable prints the rows first, so that the summaries are what stays on the screen.
func printTable(w *bufio.Writer, t conjecture.Table) {
	g, summaries, hasX := newGrid(w), t.Summaries(), slices.Contains(t.Variables, "x")
	short := false
	if len(t.Rows) > 0 {
		if hasX {
			short = printBySize(g, t, summaries)
		} else {
			printFamily(g, t)
		}
		printCross(g, t)
		for i := range t.Of {
			printSpreads(g, t, summaries, i)
		}
	}
	_ = g.Flush()
	fmt.Fprintf(w, "The table %s.\n", t.Sentence())
	for _, caveat := range t.Caveats() {
		fmt.Fprintln(w, caveat)
	}
	clipped := func(result string) bool { return usertext.Clip(result) != result }
	if short || slices.ContainsFunc(t.Rows, func(row conjecture.Row) bool { return slices.ContainsFunc(row.Results, clipped) }) {
		fmt.Fprintf(w, "It is cut short here; --out and --json have all %s in full.\n", usertext.Plural(len(t.Rows), "row"))
	}
}

// printBySize prints the commonest results of each size, and reports whether it left any out.
func printBySize(g grid, t conjecture.Table, summaries []conjecture.Summary) (short bool) {
	const mostRows = 20
	g.row(slices.Concat([]string{"squares"}, t.Of, []string{"cases", "smallest"})...)
	for _, s := range summaries {
		others := s.Cases
		for _, row := range s.Commonest(mostRows) {
			if others -= row.Cases; len(t.Variables) > 1 {
				row.Smallest = row.Bindings.String()
			}
			g.row(slices.Concat([]string{fmt.Sprint(s.Squares)}, row.Results, []string{usertext.Count(row.Cases), row.Smallest})...)
		}
		if len(s.Rows) > mostRows {
			results := make([]string, len(t.Of))
			results[0], short = "("+usertext.Count(len(s.Rows)-mostRows)+" more)", true
			g.row(slices.Concat([]string{fmt.Sprint(s.Squares)}, results, []string{usertext.Count(others), "…"})...)
		}
	}
	g.row()
	return short
}

func printFamily(g grid, t conjecture.Table) {
	g.row(append([]string{"n"}, t.Of...)...)
	for _, row := range t.Rows {
		g.row(append([]string{fmt.Sprint(row.Squares)}, row.Results...)...)
	}
	g.row()
}

func printCross(g grid, t conjecture.Table) {
	cross := t.Cross()
	if cross == nil {
		return
	}
	g.row("All sizes, down: " + t.Of[0])
	g.row("and across: " + t.Of[1])
	g.row(append([]string{""}, t.Results(1)...)...)
	for i, result := range t.Results(0) {
		cells := []string{result}
		for _, cases := range cross[i] {
			cells = append(cells, usertext.Count(cases))
		}
		g.row(cells...)
	}
	g.row()
}

// printSpreads prints the summaries of one expression, in those columns that have anything to say.
func printSpreads(g grid, t conjecture.Table, summaries []conjecture.Summary, expression int) {
	rows := [][]string{{"squares", "cases", "undecided", "distinct", "least", "greatest", "total"}}
	for _, s := range summaries {
		spread, positive := s.Spreads[expression], func(n int64) string { return strings.TrimPrefix(usertext.Count(n), "0") }
		rows = append(rows, []string{positive(int64(s.Squares)), usertext.Count(s.Cases), positive(s.Undecided),
			usertext.Count(spread.Distinct), spread.Least, spread.Greatest, spread.Total})
	}
	g.row(t.Of[expression])
	for _, row := range rows {
		var cells []string
		for i, cell := range row {
			if slices.ContainsFunc(rows[1:], func(row []string) bool { return row[i] != "" }) {
				cells = append(cells, cmp.Or(cell, "none"))
			}
		}
		g.row(cells...)
	}
	g.row()
}
