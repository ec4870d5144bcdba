package pages

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/internal/usertext"
	"negative/reports/conjecture"
	"negative/reports/laws"
)

// This file holds what check, tabulate, repair and prove print on a terminal.

func (p *page) blankLine() { p.Paragraph("") }

// PrintVerdict prints a verdict, its counts by size if it has totals or any case fails or is undecided,
// and why its smallest counterexample is one.
func PrintVerdict(w io.Writer, v conjecture.Verdict) {
	var p page
	p.Add(v.Sentence())
	p.sentences(v.Caveats)
	if v.Counterexamples+v.Undecided > 0 || v.Spec.Total != "" {
		p.firstSizes(v)
	}
	p.firstExample(v)
	p.Print(w)
}

func (p *page) firstSizes(v conjecture.Verdict) {
	const mostLines = 40
	t := newTable(sizeName(v.Variables), "Tested", "Counterexamples", "Undecided", "Smallest")
	if v.Spec.Total != "" {
		t = newTable(sizeName(v.Variables), "Tested", "Undecided", "Total", "Term")
	}
	for _, size := range v.BySize[:min(len(v.BySize), mostLines)] {
		if size.Total == nil {
			t.Add(bare(size.Squares), size.Tested, size.Counterexamples, size.Undecided, cmp.Or(size.Smallest, "-"))
		} else {
			term := textf("%s%s", *size.Term, onlyIf(size.Counterexamples > 0, " (differs)"))
			t.Add(bare(size.Squares), size.Tested, size.Undecided, *size.Total, term)
		}
	}
	p.blankLine()
	p.Table(t)
	if len(v.BySize) > mostLines {
		p.Paragraph("and %s more, which --json lists", bare(len(v.BySize)-mostLines))
	}
}

// firstExample explains a verdict's smallest counterexample, if it has one.
func (p *page) firstExample(v conjecture.Verdict) {
	if len(v.Examples) == 0 {
		return
	}
	example := v.Examples[0]
	p.Paragraph("\nAt %s:", example.Bindings)
	steps := newTable()
	for _, step := range example.Steps {
		steps.Add(textf("  %s", indented(step)), textf("%s%s", result(step.Value), onlyIf(step.Note != "", " ("+step.Note+")")))
	}
	p.Table(steps)
	for _, sentence := range edgeSentences(example.Bindings) {
		p.Paragraph("  %s", sentence)
	}
	for _, line := range example.Lines {
		positions := []span{line.Start}
		for _, move := range line.Moves {
			positions = append(positions, textf("%s %s", move.Player, cmp.Or(move.Pass, move.Board.String())))
		}
		p.Paragraph("\n%s\n  %s", line.Caption, join(positions, ", "))
	}
}

// PrintTable prints the rows first, so that the summaries are what stays on the screen.
func PrintTable(w io.Writer, t conjecture.Table) {
	var p page
	isShort := slices.ContainsFunc(t.Rows, func(row lang.Row) bool { return slices.ContainsFunc(row.Results, isClipped) })
	if len(t.Rows) > 0 {
		summaries := t.Summaries()
		if hasX(t.Variables) {
			isShort = p.commonestRows(t, summaries) || isShort
		} else {
			p.Table(resultRows(t, t.Rows, clipped))
		}
		if cross := crossTable(t); cross != nil {
			p.Paragraph("\nAll sizes, down: %s\nand across: %s", code(t.Heading(0)), code(t.Heading(1)))
			p.Table(cross)
		}
		for i, expression := range lang.Stated(t) {
			p.Paragraph("\n%s", code(expression))
			p.Table(spreadTable(t, summaries, i))
		}
		p.blankLine()
	}
	p.sayCoverage(t)
	if isShort {
		p.Paragraph("It is cut short here; --out and --json have all %s in full.", plural(len(t.Rows), "row"))
	}
	p.Print(w)
}

// commonestRows shows the commonest results of each size, and reports whether it left any out.
func (p *page) commonestRows(t conjecture.Table, summaries []lang.Summary) (isShort bool) {
	var rows []lang.Row
	for _, s := range summaries {
		others := lang.Row{Squares: s.Squares, Results: make([]string, len(t.Of)), Cases: s.Cases, Smallest: "…"}
		for _, row := range s.Commonest(rowsShown) {
			rows = append(rows, row)
			others.Cases -= row.Cases
		}
		if len(s.Rows) > rowsShown {
			others.Results[0] = "(" + usertext.Count(len(s.Rows)-rowsShown) + " more)"
			rows, isShort = append(rows, others), true
		}
	}
	p.Table(resultRows(t, rows, func(r string) span { return onlyIf(r != "", result(r)) }))
	return isShort
}

// PrintSearch prints how a claim fared, and how repairs were sought.
func PrintSearch(w io.Writer, r conjecture.Repairs) {
	var p page
	p.Paragraph("The claim %s.", r.Verdict.Sentence())
	p.sentences(r.Sentences())
	p.Print(w)
}

// PrintRepairs prints the best repairs, if there are any.
func PrintRepairs(w io.Writer, r conjecture.Repairs) {
	var p page
	t := newTable("Kept", "Share", "Status", "Given")
	for _, repair := range r.Best {
		t.Add(repair.Kept, fmt.Sprintf("%.3g%%", 100*share(repair.Kept, r.Verdict.Tested)), repair.Status, repair.Given)
	}
	if !t.IsEmpty() {
		p.blankLine()
		p.Table(t)
	}
	p.Print(w)
}

// PrintProof prints what came of the search for a proof, given the verdict of the tests that came first.
// Unless it is to be full, it leaves out the supporting lemmas.
func PrintProof(w io.Writer, tested conjecture.Verdict, proof laws.Proof, full bool) {
	var p page
	switch proof.Status {
	case laws.Refuted:
		p.Paragraph("refuted by %s", tested.Bindings)
		p.sentences(tested.Notes)
		p.firstExample(tested)
	case laws.Open:
		p.Paragraph("open: it %s", tested.Sentence())
		p.sentences(tested.Caveats)
		p.Paragraph("No proof was found. %s", proof.Reason)
	default:
		p.Add(tested.ProvedFor())
		p.sentences(tested.Notes)
		main, supporting := proof.Outline()
		if !full {
			proof.Passages = main
		}
		p.Paragraph("\n%s", strings.TrimSuffix(proof.Text(), "\n"))
		lemmas := slices.DeleteFunc(supporting, func(p passage) bool { return !strings.HasPrefix(p.Heading, "Lemma") })
		if !full && len(lemmas) > 0 {
			p.Paragraph("\nThe whole proof has %s, which --full prints.", plural(len(lemmas), "more lemma"))
		}
	}
	p.Print(w)
}
