package pages

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"negative/internal/document"
	"negative/internal/lang"
	"negative/internal/lists"
	"negative/internal/plot"
	"negative/reports/conjecture"
)

// writeConjecture writes a verdict's page. Its other files go in a folder of the same name.
func (s *site) writeConjecture(v conjecture.Verdict, name string) {
	p := s.newPage(name+".md", cmp.Or(document.OneLine(v.Spec.Name), "Unnamed conjecture"))
	folder := name + "/"
	s.listVerdict(v, link(p.Title, p.Path))
	p.stateVerdict(v)
	p.proof(v, folder)
	p.counterexamples(v, folder)
	p.repairs(v)
	if len(v.Variables) > 0 && len(v.BySize) > 0 {
		p.Heading(2, "Counts by size")
		p.chart(folder+"failure-rate.svg", failureRate(v))
		p.longTable(countsBySize(v), 40)
	}
	p.reproduce("checks the conjecture", "check", v.Arguments())
}

// stateVerdict says what a conjecture is, and how it fared.
func (p *page) stateVerdict(v conjecture.Verdict) {
	p.state(v.Spec, nil, v.Variables, v.Definitions)
	p.Paragraph("The conjecture %s.", sentence(v))
	p.sentences(v.Caveats)
}

// state gives a conjecture or a table in words, if it has any, and as a formula.
func (p *page) state(spec conjecture.Spec, of, variables []string, definitions []lang.Definition) {
	if document.OneLine(spec.Description) != "" {
		p.Quote(spec.Description)
	}
	p.Listing("text", statement(spec, of, variables, definitions)...)
}

// reproduce gives the command that makes a page's result again.
func (p *page) reproduce(does, name string, arguments []string) {
	p.Heading(2, "Reproduce")
	p.Paragraph("This %s again, and needs no dataset:", does)
	p.showCommand(name, arguments...)
	if slices.Contains(arguments, lang.StandardInput) {
		p.Paragraph("Give it the same list on standard input.")
	}
	if p.site != nil {
		p.Paragraph("%s writes this page again from the dataset in DIR.", code("negative report DIR"))
	}
}

// standing is a verdict in a word or two, such as "refuted".
func standing(v conjecture.Verdict) string {
	if v.Proved {
		return v.ProvedFor()
	}
	return string(v.Status)
}

// sentence returns a verdict's sentence, with its standing in bold and any smallest counterexample as code.
func sentence(v conjecture.Verdict) document.Text {
	whole, endsInSmallest := strings.CutSuffix(v.Sentence(), v.Bindings.String())
	whole = document.OneLine(whole)
	text := document.Text{whole}
	if before, after, ok := strings.Cut(whole, standing(v)); ok {
		text = textf("%s**%s**%s", words(before), standing(v), words(after))
	}
	if endsInSmallest && len(v.Bindings) > 0 {
		return textf("%s %s", text, bindings(v.Bindings))
	}
	return text
}

func bindings(b conjecture.Bindings) span {
	var parts []span
	for _, name := range []string{"x", "y", "n"} {
		if value, ok := b[name]; ok {
			parts = append(parts, textf("%s\u00a0=\u00a0%s", name, code(value)))
		}
	}
	return join(parts, ", ")
}

// statement sets out the formula with the keys that a config gives its parts.
func statement(spec conjecture.Spec, of, variables []string, definitions []lang.Definition) (lines []string) {
	add := func(key, value string) {
		if value = strings.TrimSpace(value); value != "" {
			lines = append(lines, fmt.Sprintf("%-7s %s", key, strings.ReplaceAll(value, "\n", "\n        ")))
		}
	}
	over := cmp.Or(spec.Over, "strips")
	if hasX(variables) {
		add("over", over)
	}
	if slices.Contains(variables, "y") {
		add("y_over", cmp.Or(spec.YOver, over))
	}
	add("rules", cmp.Or(spec.Rules, defaultRules.String()))
	add("colouring", spec.Colouring)
	add("given", spec.Given)
	for _, expression := range of {
		add("of", expression)
	}
	add("claim", spec.Claim)
	add("total", spec.Total)
	add("terms", strings.Join(lists.Map(spec.Terms, func(term int64) string { return fmt.Sprint(term) }), ", "))
	for _, d := range definitions {
		add("where", d.Name+" = "+d.Expression)
	}
	return lines
}

func hasX(variables []string) bool { return slices.Contains(variables, "x") }

// sizeName says what the counts of a verdict or a table are grouped by.
func sizeName(variables []string) words {
	if hasX(variables) {
		return "Squares in x"
	}
	return "n"
}

func failureRate(v conjecture.Verdict) plot.Chart {
	var rate plot.Series
	for _, size := range v.BySize {
		if size.Tested > 0 && size.Total == nil {
			rate.Add(size.Squares, share(size.Counterexamples, size.Tested))
		}
	}
	return plot.Chart{
		Title:   "Failure rate of " + cmp.Or(document.OneLine(v.Spec.Name), "the conjecture"),
		X:       string(sizeName(v.Variables)),
		Y:       "Share of tested " + v.Noun + "s that fail",
		Percent: true,
		Series:  []plot.Series{rate},
	}
}

func countsBySize(v conjecture.Verdict) *table {
	t := newTable(">"+sizeName(v.Variables), ">Tested", ">Total", ">Term", "Agree",
		">Counterexamples", ">Failure rate", ">Undecided", "Smallest")
	for _, size := range v.BySize {
		undecided := onlyIf(v.Undecided > 0, size.Undecided)
		if size.Total == nil || size.Term == nil {
			rate := percent(size.Counterexamples, size.Tested)
			t.Add(size.Squares, size.Tested, nil, nil, nil, size.Counterexamples, rate, undecided, code(size.Smallest))
			continue
		}
		var agree span = "yes"
		if size.Undecided > 0 {
			agree = "undecided"
		} else if size.Counterexamples > 0 {
			agree = strong{"no"}
		}
		t.Add(size.Squares, size.Tested, *size.Total, *size.Term, agree, nil, nil, undecided, nil)
	}
	return t
}
