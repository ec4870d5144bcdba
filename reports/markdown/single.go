package markdown

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"

	"negative/reports/conjecture"
)

// WriteTable writes a table, with every row in full, as one page that needs no other file.
func WriteTable(w io.Writer, t conjecture.Table) error {
	p := new(page)
	p.heading(1, tableTitle(t))
	p.stateTable(t)
	p.sumUpTable(t, t.Summaries())
	if len(t.Rows) > 0 {
		p.heading(2, "Results")
		p.table(resultRows(t, t.Rows, func(result string) string { return result }))
	}
	p.reproduce("makes the table", "tabulate", t.Arguments())
	_, err := io.WriteString(w, p.String())
	return err
}

// WriteVerdict writes a verdict and then any number of its counterexamples, as one page that needs no
// other file.
func WriteVerdict(w io.Writer, v conjecture.Verdict, counterexamples iter.Seq[conjecture.Bindings]) error {
	p := new(page)
	p.heading(1, cmp.Or(text(v.Spec.Name), "Conjecture"))
	p.stateVerdict(v)
	if len(v.BySize) > 0 {
		p.heading(2, "Counts by size")
		p.table(countsBySize(v))
	}
	p.reproduce("checks the conjecture", "check", v.Arguments())

	out, listed := bufio.NewWriter(w), false
	fmt.Fprint(out, p)
	for example := range counterexamples {
		if !listed {
			fmt.Fprintf(out, "\n## Counterexamples\n\n%s\n", newTable(v.Variables...))
		}
		var cells []string
		for _, name := range v.Variables {
			cells = append(cells, code(example[name]))
		}
		fmt.Fprintln(out, tableLine(cells))
		listed = true
	}
	return out.Flush()
}
