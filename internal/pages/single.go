package pages

import (
	"cmp"
	"io"
	"iter"
	"slices"

	"negative/internal/latex"
	"negative/internal/lists"
	"negative/reports/conjecture"
	"negative/reports/laws"
)

// A Single writes one result as a page that needs no other file.
type Single struct {
	Version string // of the program
	LaTeX   bool   // whether to write LaTeX for a paper to \input, and not markdown
}

// WriteTable writes a table, with every row. In LaTeX it is the table alone, with the rest in comments.
func (s Single) WriteTable(w io.Writer, t conjecture.Table) error {
	var p page
	p.Title = tableTitle(t)
	p.stateTable(t)
	p.sumUpTable(t, t.Summaries())
	comments := s.sign(&p, "makes the table", "tabulate", t.Arguments())
	if s.LaTeX {
		return floatTable(t).WriteLaTeX(w, comments+aboutFloat(t))
	}
	p.tableUnder(2, "Results", resultRows(t, t.Rows, func(r string) span { return result(r) }))
	return s.write(w, p, comments)
}

// WriteVerdict writes a verdict and then any number of counterexamples, each with a cell for each of the
// verdict's variables. If there are none, the sequence must be nil.
func (s Single) WriteVerdict(w io.Writer, v conjecture.Verdict, counterexamples iter.Seq[conjecture.Bindings]) error {
	var p page
	p.Title = cmp.Or(v.Spec.Name, "Conjecture")
	p.stateVerdict(v)
	for _, sentence := range edgeSentences(v.Bindings) {
		p.Paragraph("In the smallest counterexample, %s", sentence)
	}
	p.tableUnder(2, "Counts by size", countsBySize(v))
	comments := s.sign(&p, "checks the conjecture", "check", v.Arguments())
	if counterexamples != nil && len(v.Variables) > 0 {
		t := newTable()
		for _, name := range v.Variables {
			t.Column("%s", name)
		}
		t.Stream = func(yield func([]span) bool) {
			counterexamples(func(example conjecture.Bindings) bool {
				return yield(lists.Map(v.Variables, func(name string) span { return code(example[name]) }))
			})
		}
		p.Heading(2, "Counterexamples")
		p.Table(t)
	}
	return s.write(w, p, comments)
}

// WriteProof writes a conjecture and its proof, and if full those of the results that it cites by name. The verdict is
// that of the tests that came first.
func (s Single) WriteProof(w io.Writer, v conjecture.Verdict, proof laws.Proof, full bool) error {
	var p page
	p.Title = cmp.Or(v.Spec.Name, "Proof")
	p.state(v.Spec, nil, v.Variables, v.Definitions)
	p.Paragraph("The conjecture is %s. A separate checker has accepted the certificate of this proof.", v.ProvedFor())
	passages := slices.DeleteFunc(slices.Clone(proof.Passages), func(p passage) bool { return p.Background && !full })
	p.passages(passages, labelsOf(passages, proof.Certificate))
	comments := s.sign(&p, "proves the conjecture", "prove", v.Arguments())
	return s.write(w, p, comments)
}

// sign adds the command and the version that make a page. On paper they are not printed, so it also
// returns them as comments in LaTeX.
func (s Single) sign(p *page, does, name string, arguments []string) string {
	p.OnScreen(func() {
		p.reproduce(does, name, arguments)
		p.Paragraph("This page is from negative %s.", s.Version)
	})
	return signature(s.Version) + latex.Comment(command(listingWidth, name, arguments...))
}

func (s Single) write(w io.Writer, p page, comments string) error {
	if !s.LaTeX {
		return p.WriteMarkdown(w)
	}
	return p.WriteLaTeX(w, comments)
}
