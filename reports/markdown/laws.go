package markdown

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"negative/internal/usertext"
	"negative/reports/conjecture"
	"negative/reports/laws"
	"negative/reports/plot"
)

func (s *site) writeLaws() {
	if len(s.Laws) == 0 {
		return
	}
	p := s.newPage(lawsPage, "Laws")
	defer p.save()
	p.paragraph("Patterns found in the values of strips. A **proved** law holds for strips of every length: " +
		"a separate checker has accepted its certificate. A **tested** law is known only over the range given.")
	for _, f := range s.Laws {
		p.heading(2, rulesHeading(f.Rules))
		p.paragraph("Strips of up to %s gave %s.", plural(f.UpTo, "square"), lawCounts(f))
		p.prefixRules(f)
		p.shortened(f)
		p.periodicFamilies(f)
		p.lawsAsConjectures(f)
	}
}

func (s *site) lawsSummary() string {
	var all laws.Findings
	for _, f := range s.Laws {
		all.PrefixRules = append(all.PrefixRules, f.PrefixRules...)
		all.Families = append(all.Families, f.Families...)
	}
	return lawCounts(all)
}

func lawCounts(f laws.Findings) string {
	proved := 0
	for _, rule := range f.PrefixRules {
		if rule.Status == laws.Proved {
			proved++
		}
	}
	periodic := count(len(f.Families)) + " periodic families"
	if len(f.Families) == 1 {
		periodic = "1 periodic family"
	}
	return fmt.Sprintf("%s (%s proved) and %s", plural(len(f.PrefixRules), "prefix rule"), count(proved), periodic)
}

// prefixRules gives a row to each rule, which it shares with its colour swap if that is known as well.
func (p *page) prefixRules(f laws.Findings) {
	if len(f.PrefixRules) == 0 {
		return
	}
	p.heading(3, "Prefix rules")
	p.paragraph("Each rule claims that two values are equal for every strip v, the empty one too, where · joins strips. " +
		"A rule is listed only if no shorter one applies to its prefix.")
	for _, c := range f.Certificates {
		p.site.add(certificateFile(c.Name), c.Data)
	}

	t := newTable("Rule", "With colours swapped", "Status", "Evidence")
	var unproved []string
	shown := map[string]bool{}
	for _, rule := range f.PrefixRules {
		if shown[rule.Prefix] {
			continue
		}
		shown[rule.Prefix] = true
		swap, evidence := "", p.evidence(rule)
		if i := slices.IndexFunc(f.PrefixRules, func(r laws.PrefixRule) bool { return r.Prefix == rule.Swap }); i >= 0 {
			if other := f.PrefixRules[i]; !shown[other.Prefix] && other.Status == rule.Status && p.evidence(other) == evidence {
				swap, shown[other.Prefix] = code(other.String()), true
			}
		}
		t.add(code(rule.String()), swap, status(rule.Status), evidence)
		if rule.Unproved != "" {
			unproved = append(unproved, code(rule.Prefix)+": "+text(rule.Unproved))
		}
	}
	p.longTable(t.withoutBlanks(), 40)
	if len(unproved) > 0 {
		p.folded("Why some rules are not proved", func() { p.list(unproved) })
	}
}

func certificateFile(name string) string { return "proofs/" + name }

func status(s laws.Status) string {
	if s == laws.Proved {
		return "**proved**"
	}
	return text(string(s))
}

func (p *page) evidence(rule laws.PrefixRule) string {
	if rule.Status != laws.Proved {
		ranges := fmt.Sprintf("fitted to %d squares, tested to %d", rule.FittedUpTo, rule.TestedUpTo)
		if rule.SampledUpTo > 0 {
			ranges += fmt.Sprintf(", sampled to %d", rule.SampledUpTo)
		}
		return ranges
	}
	file := certificateFile(rule.Certificate)
	if _, ok := p.site.files[file]; !ok {
		p.site.fail(fmt.Errorf("the rule %s is called proved, but has no certificate", rule))
	}
	return p.link("certificate", file) + " of " + plural(rule.Statements, "statement")
}

func (p *page) shortened(f laws.Findings) {
	if !slices.ContainsFunc(f.Shares, func(s laws.Share) bool { return s.Shortened > 0 }) {
		return
	}
	p.heading(3, "Strips that the proved rules shorten")
	var line plot.Series
	t := newTable(">Squares", ">Strips", ">Shortened", ">Share")
	for _, s := range f.Shares {
		line.Points = append(line.Points, plot.Point{X: s.Squares, Y: share(s.Shortened, s.Strips)})
		t.add(count(s.Squares), count(s.Strips), count(s.Shortened), percent(s.Shortened, s.Strips))
	}
	last := f.Shares[len(f.Shares)-1]
	p.paragraph("A proved rule, applied at either end, shortens %s of the strips of %s.",
		percent(last.Shortened, last.Strips), plural(last.Squares, "square"))
	p.chart(fmt.Sprintf("plots/shortened-%s.svg", f.Rules), plot.Chart{
		Title: "Strips that a proved rule shortens, " + rulesName(f.Rules) + " rules",
		X:     "Squares", Y: "Share of strips", Percent: true, Series: []plot.Series{line},
	})
	p.folded("The counts by size", func() { p.table(t) })
}

func (p *page) periodicFamilies(f laws.Findings) {
	if len(f.Families) == 0 {
		return
	}
	p.heading(3, "Periodic families")
	p.paragraph("Each pattern repeats a unit k times. Its period was fitted on short strips and then tested on longer ones, " +
		"up to the numbers of squares given.")
	t := newTable("Strips", "Law", "Terms from k = 1", "Status", ">Fitted to", ">Tested to")
	for _, family := range f.Families {
		var terms []string
		for _, term := range family.Terms {
			terms = append(terms, code(usertext.Clip(term)))
		}
		t.add(code(family.Pattern), text(family.Sentence()), strings.Join(terms, ", "), status(family.Status),
			count(family.FittedUpTo), count(family.TestedUpTo))
	}
	p.longTable(t, 20)
}

func (p *page) lawsAsConjectures(f laws.Findings) {
	var lines []string
	add := func(law string, spec conjecture.Spec) {
		args := append([]string{"check"}, conjecture.Verdict{Spec: spec}.Arguments()...)
		lines = append(lines, "# "+oneLine(law), command(math.MaxInt, args...))
	}
	for _, rule := range f.PrefixRules {
		add(rule.String(), rule.Conjecture)
	}
	for _, family := range f.Families {
		add(family.Pattern+": "+family.Sentence(), family.Conjecture)
	}
	if len(lines) > 0 {
		p.heading(3, "Check them yourself")
		p.folded("Each law as a conjecture", func() { p.listing("sh", lines...) })
	}
}
