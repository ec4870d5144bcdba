package pages

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/yuin/goldmark/ast"

	"negative/internal/latex"
	"negative/reports/conjecture"
	"negative/reports/laws"
)

// A Single writes one result as a page that needs no other file.
type Single struct {
	Version string // of the program
	LaTeX   bool   // whether to write LaTeX for a paper to \input, and not markdown
}

// WriteTable writes a table, with every row.
func (s Single) WriteTable(w io.Writer, t conjecture.Table) error {
	p := new(page)
	p.stateTable(t)
	p.sumUpTable(t, t.Summaries())
	rows := resultRows(t, t.Rows, func(result string) string { return result })
	return s.write(w, sheet{tableTitle(t), p, "makes the table", "tabulate", t.Arguments(), "Results", rows, slices.Values(rows.rows)})
}

// WriteVerdict writes a verdict and then any number of its counterexamples.
func (s Single) WriteVerdict(w io.Writer, v conjecture.Verdict, counterexamples iter.Seq[conjecture.Bindings]) error {
	p := new(page)
	p.stateVerdict(v)
	if len(v.BySize) > 0 {
		p.heading(2, "Counts by size")
		p.table(countsBySize(v))
	}
	rows := func(yield func([]string) bool) {
		for example := range counterexamples {
			var cells []string
			for _, name := range v.Variables {
				cells = append(cells, code(example[name]))
			}
			if !yield(cells) {
				return
			}
		}
	}
	return s.write(w, sheet{cmp.Or(text(v.Spec.Name), "Conjecture"), p, "checks the conjecture", "check", v.Arguments(), "Counterexamples", newTable(v.Variables...), rows})
}

// WriteProof writes a conjecture and its whole proof. The verdict is that of the tests that came first.
func (s Single) WriteProof(w io.Writer, v conjecture.Verdict, proof laws.Proof) error {
	p := new(page)
	p.state(v.Spec, nil, v.Variables, v.Definitions)
	p.paragraph("The conjecture is %s. A separate checker has accepted the certificate of this proof.", text(v.ProvedFor()))
	main, supporting := proof.Outline()
	if p.passages(main); len(supporting) > 0 {
		p.heading(2, "Supporting lemmas")
		p.passages(supporting)
	}
	return s.write(w, sheet{cmp.Or(text(v.Spec.Name), "Proof"), p, "proves the conjecture", "prove", v.Arguments(), "", nil, slices.Values([][]string{})})
}

// A sheet is a page under a title, the command that makes it, and at last a table of any length.
type sheet struct {
	title string
	body  *page

	does, command string
	arguments     []string

	heading string
	table   *table // for its columns
	rows    iter.Seq[[]string]
}

func (s Single) write(w io.Writer, sh sheet) (err error) {
	next, stop := iter.Pull(sh.rows)
	defer stop()
	first, more := next()
	rows := func(yield func([]string) bool) {
		for row, ok := first, true; ok && yield(row); {
			row, ok = next()
		}
	}
	out := bufio.NewWriter(w)
	if s.LaTeX {
		err = s.writeLaTeX(out, sh, more, rows)
		return cmp.Or(err, out.Flush())
	}
	sh.body.reproduce(sh.does, sh.command, sh.arguments)
	sh.body.paragraph("This page is from negative %s.", text(s.Version))
	fmt.Fprintf(out, "# %s\n\n%s", sh.title, sh.body)
	if more {
		fmt.Fprintf(out, "\n## %s\n\n%s\n", sh.heading, unmarked(newTable(sh.table.columns...).markdown()))
		for cells := range rows {
			fmt.Fprintln(out, unmarked(tableLine(cells)))
		}
	}
	return out.Flush()
}

// writeLaTeX leaves the title to the paper, and the command to a comment.
func (s Single) writeLaTeX(out *bufio.Writer, sh sheet, hasRows bool, rows iter.Seq[[]string]) (err error) {
	fmt.Fprint(out, signature(s.Version), latex.Comment(command(listingWidth, append([]string{sh.command}, sh.arguments...)...)))
	if sh.table != nil {
		fmt.Fprint(out, latex.Comment(`A table that is too long for a page needs \usepackage{longtable}.`))
	}
	set := newSetter(sh.body)
	table := func(t *table, rows iter.Seq[[]string]) {
		fmt.Fprint(out, "\n\\noindent\n")
		err = cmp.Or(err, set.table(out, t, rows, latex.ArticleWidth))
	}
	if hasRows {
		sh.body.heading(2, sh.heading)
	}
	for i, markdown := range sh.body.blocks {
		if t := sh.body.tables[i]; t != nil {
			table(t, slices.Values(t.rows))
		} else if n := set.parse(set.blocks, markdown); n.HasChildren() && n.FirstChild().Kind() == ast.KindHeading {
			fmt.Fprintf(out, "\n\\subsubsection*{%s}\n", set.inlines(n.FirstChild()).TeX)
		} else {
			fmt.Fprintf(out, "\n%s\n", set.children(n))
		}
	}
	if hasRows {
		table(sh.table, rows)
	}
	return err
}
