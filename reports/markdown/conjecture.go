package markdown

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"negative/reports/conjecture"
	"negative/reports/plot"
)

func conjecturePage(fileName string) string { return "conjectures/" + fileName + ".md" }

func (s *site) writeConjecture(v conjecture.Verdict, fileName string) {
	p := s.newPage(conjecturePage(fileName), title(v))
	defer p.save()
	pictures := "conjectures/" + fileName + "/"

	if words := text(v.Spec.Description); words != "" {
		p.paragraph("> %s", words)
	}
	p.listing("text", statement(v)...)
	p.paragraph("The conjecture %s.", sentence(v))
	var caveats []string
	for _, caveat := range v.Caveats {
		caveats = append(caveats, text(caveat))
	}
	p.list(caveats)

	p.counterexamples(v, pictures)

	if len(v.Variables) > 0 && len(v.BySize) > 0 {
		p.heading(2, "Counts by size")
		p.chart(pictures+"failure-rate.svg", failureRate(v))
		p.longTable(countsBySize(v), 40)
	}

	p.heading(2, "Reproduce")
	p.paragraph("This checks the conjecture again, and needs no dataset:")
	p.listing("sh", command(listingWidth, append([]string{"check"}, v.Arguments()...)...))
	p.paragraph("`negative report DIR` writes this page again from the dataset in DIR.")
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
	return strings.Replace(text(words), string(v.Status), "**"+string(v.Status)+"**", 1) + smallest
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
func statement(v conjecture.Verdict) []string {
	var lines []string
	add := func(key, value string) {
		if value = strings.TrimSpace(value); value != "" {
			lines = append(lines, fmt.Sprintf("%-7s %s", key, strings.ReplaceAll(value, "\n", "\n        ")))
		}
	}
	over := cmp.Or(v.Spec.Over, "strips")
	if slices.Contains(v.Variables, "x") {
		add("over", over)
	}
	if slices.Contains(v.Variables, "y") {
		add("y_over", cmp.Or(v.Spec.YOver, over))
	}
	add("rules", cmp.Or(v.Spec.Rules, defaultRules.String()))
	add("given", v.Spec.Given)
	add("claim", v.Spec.Claim)
	add("total", v.Spec.Total)
	var terms []string
	for _, term := range v.Spec.Terms {
		terms = append(terms, strconv.FormatInt(term, 10))
	}
	add("terms", strings.Join(terms, ", "))
	for _, d := range v.Definitions {
		add("where", d.Name+" = "+d.Expression)
	}
	return lines
}

// sizeName says what a verdict's counts are grouped by.
func sizeName(v conjecture.Verdict) string {
	if slices.Contains(v.Variables, "x") {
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
		X:     sizeName(v), Y: "Share of tested " + v.Noun + "s that fail",
		Percent: true, Series: []plot.Series{rate},
	}
}

func countsBySize(v conjecture.Verdict) *table {
	t := newTable(">"+sizeName(v), ">Tested", ">Total", ">Term", "Agree", ">Counterexamples", ">Failure rate", ">Undecided", "Smallest")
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
