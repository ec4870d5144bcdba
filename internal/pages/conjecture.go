package pages

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"negative/internal/plot"
	"negative/internal/usertext"
	"negative/reports/conjecture"
)

func conjecturePage(fileName string) string { return "conjectures/" + fileName + ".md" }

func (s *site) writeConjecture(v conjecture.Verdict, fileName string) {
	p := s.newPage(conjecturePage(fileName), title(v))
	defer p.save()
	pictures := "conjectures/" + fileName + "/"

	p.stateVerdict(v)
	p.proof(v, pictures)
	p.counterexamples(v, pictures)
	p.repairs(v)

	if len(v.Variables) > 0 && len(v.BySize) > 0 {
		p.heading(2, "Counts by size")
		p.chart(pictures+"failure-rate.svg", failureRate(v))
		p.longTable(countsBySize(v), 40)
	}

	p.reproduce("checks the conjecture", "check", v.Arguments())
	p.paragraph(reportAgain)
}

const reportAgain = "`negative report DIR` writes this page again from the dataset in DIR."

// stateVerdict says what a conjecture is, and how it fared.
func (p *page) stateVerdict(v conjecture.Verdict) {
	p.state(v.Spec, nil, v.Variables, v.Definitions)
	p.paragraph("The conjecture %s.", sentence(v))
	p.caveats(v.Caveats)
}

// state gives a conjecture or a table in words, if it has any, and as a formula.
func (p *page) state(spec conjecture.Spec, of, varied []string, definitions []conjecture.Definition) {
	if words := text(spec.Description); words != "" {
		p.paragraph("> %s", words)
	}
	p.listing("text", statement(spec, of, varied, definitions)...)
}

func (p *page) caveats(sentences []string) {
	var items []string
	for _, caveat := range sentences {
		items = append(items, text(caveat))
	}
	p.list(items)
}

func (p *page) reproduce(does, name string, arguments []string) {
	p.heading(2, "Reproduce")
	p.paragraph("This %s again, and needs no dataset:", does)
	p.listing("sh", command(listingWidth, append([]string{name}, arguments...)...))
}

// conjectureFileNames gives each conjecture the name of its page.
func conjectureFileNames(verdicts []conjecture.Verdict) []string {
	return usertext.FileNames("conjecture", verdicts, func(v conjecture.Verdict) string { return v.Spec.Name })
}

// title returns a conjecture's name as markdown.
func title(v conjecture.Verdict) string { return cmp.Or(text(v.Spec.Name), "Unnamed conjecture") }

// sentence returns a verdict's sentence as markdown, with the verdict in bold and any smallest
// counterexample as code.
func sentence(v conjecture.Verdict) string {
	words, smallest := v.Sentence(), ""
	if rest, ok := strings.CutSuffix(words, v.Bindings.String()); ok && len(v.Bindings) > 0 {
		words, smallest = rest, " "+bindings(v.Bindings)
	}
	bold := string(v.Status)
	if v.Proved {
		bold = v.ProvedFor()
	}
	return strings.Replace(text(words), bold, "**"+bold+"**", 1) + smallest
}

func bindings(b conjecture.Bindings) string {
	var parts []string
	for _, name := range []string{"x", "y", "n"} {
		if value, ok := b[name]; ok {
			parts = append(parts, name+"&nbsp;=&nbsp;"+code(value))
		}
	}
	return strings.Join(parts, ", ")
}

// statement sets out the formula with the keys that a config gives its parts.
func statement(spec conjecture.Spec, of, varied []string, definitions []conjecture.Definition) []string {
	var lines []string
	add := func(key, value string) {
		if value = strings.TrimSpace(value); value != "" {
			lines = append(lines, fmt.Sprintf("%-7s %s", key, strings.ReplaceAll(value, "\n", "\n        ")))
		}
	}
	over := cmp.Or(spec.Over, "strips")
	if slices.Contains(varied, "x") {
		add("over", over)
	}
	if slices.Contains(varied, "y") {
		add("y_over", cmp.Or(spec.YOver, over))
	}
	add("rules", cmp.Or(spec.Rules, defaultRules.String()))
	add("given", spec.Given)
	for _, expression := range of {
		add("of", expression)
	}
	add("claim", spec.Claim)
	add("total", spec.Total)
	var terms []string
	for _, term := range spec.Terms {
		terms = append(terms, strconv.FormatInt(term, 10))
	}
	add("terms", strings.Join(terms, ", "))
	for _, d := range definitions {
		add("where", d.Name+" = "+d.Expression)
	}
	return lines
}

// sizeName says what the counts of a verdict or a table are grouped by.
func sizeName(varied []string) string {
	if hasX(varied) {
		return "Squares in x"
	}
	return "n"
}

func failureRate(v conjecture.Verdict) plot.Chart {
	var rate plot.Series
	for _, size := range v.BySize {
		if size.Tested > 0 && size.Total == nil {
			rate.Points = append(rate.Points, plot.Point{X: size.Squares, Y: share(size.Counterexamples, size.Tested)})
		}
	}
	return plot.Chart{
		Title: "Failure rate of " + cmp.Or(oneLine(v.Spec.Name), "the conjecture"),
		X:     sizeName(v.Variables), Y: "Share of tested " + v.Noun + "s that fail",
		Percent: true, Series: []plot.Series{rate},
	}
}

func countsBySize(v conjecture.Verdict) *table {
	t := newTable(">"+sizeName(v.Variables), ">Tested", ">Total", ">Term", "Agree", ">Counterexamples", ">Failure rate", ">Undecided", "Smallest")
	for _, size := range v.BySize {
		var total, term, agree, failures, rate, undecided, smallest string
		if size.Total != nil && size.Term != nil {
			total, term, agree = count(*size.Total), count(*size.Term), "yes"
			if size.Undecided > 0 {
				agree = "undecided"
			} else if size.Counterexamples > 0 {
				agree = "**no**"
			}
		} else {
			failures, rate, smallest = count(size.Counterexamples), percent(size.Counterexamples, size.Tested), code(size.Smallest)
		}
		if v.Undecided > 0 {
			undecided = count(size.Undecided)
		}
		t.add(count(size.Squares), count(size.Tested), total, term, agree, failures, rate, undecided, smallest)
	}
	return t.withoutBlanks()
}
