package pages

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"negative/internal/plot"
	"negative/internal/usertext"
	"negative/reports/conjecture"
	"negative/reports/laws"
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
		for _, c := range f.Certificates {
			s.add(certificateFile(c.Name), c.Data)
		}
		p.prefixRules(f)
		p.shortened(f)
		p.inequalities(f)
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
	return fmt.Sprintf("%s (%s proved) and %s (%s proved)", plural(len(f.PrefixRules), "prefix rule"), count(proved), periodic, count(f.ProvedFamilies()))
}

// prefixRules gives a row to each rule, which it shares with its colour swap if that is known as well.
func (p *page) prefixRules(f laws.Findings) {
	if len(f.PrefixRules) == 0 {
		return
	}
	p.heading(3, "Prefix rules")
	p.paragraph("Each rule claims that two values are equal for every strip v, the empty one too, where · joins strips. " +
		"A rule is listed only if no shorter one applies to its prefix.")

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
				swap, shown[other.Prefix] = formula(other.String()), true
			}
		}
		t.add(formula(rule.String()), swap, status(rule.Status), evidence)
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
	return p.certificate(rule.String(), rule.Certificate) + " of " + plural(rule.Statements, "statement")
}

// certificate links to that of a law.
func (p *page) certificate(law, name string) string {
	file := certificateFile(name)
	if _, ok := p.site.files[file]; !ok {
		p.site.fail(fmt.Errorf("the law %s is called proved, but has no certificate", law))
	}
	return p.link("certificate", file)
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
	p.paragraph("Each pattern repeats a unit k times. A proved law holds for every k from its start: by periodicity if all the pieces " +
		"that play cuts off repeat too, by growth if their Grundy values rise steadily, and by blocks if the cut theorem bounds the value.")
	t := newTable("Strips", "Law", "Terms from k = 1", "Status", "Evidence")
	var unproved []string
	for _, family := range f.Families {
		var terms []string
		for _, term := range family.Terms {
			terms = append(terms, result(usertext.Clip(term)))
		}
		evidence := fmt.Sprintf("fitted to %d squares, tested to %d", family.FittedUpTo, family.TestedUpTo)
		if family.Status == laws.Proved {
			evidence = fmt.Sprintf("%s by %s, %s", p.familyProof(family), text(family.Method), p.certificate(family.Pattern, family.Certificate))
		} else if family.Unproved != "" {
			unproved = append(unproved, formula(family.Pattern)+": "+text(family.Unproved))
		}
		t.add(formula(family.Pattern), text(family.Sentence()), strings.Join(terms, ", "), status(family.Status), evidence)
	}
	p.longTable(t, 20)
	if len(unproved) > 0 {
		p.folded("Why some families are not proved", func() { p.list(unproved) })
	}
}

// familyProof writes the page of a family's proof, and links to it.
func (p *page) familyProof(family laws.Family) string {
	file := certificateFile(strings.TrimSuffix(family.Certificate, ".proof") + ".md")
	proof := p.site.newPage(file, "Proof for "+family.Pattern)
	defer proof.save()
	proof.paragraph("Under %s rules, of the strips %s: %s. With n for k, that is this conjecture.",
		text(family.Conjecture.Rules), formula(family.Pattern), text(family.Sentence()))
	claim := family.Conjecture
	claim.UpTo = 0
	proof.listing("sh", command(math.MaxInt, append([]string{"prove"}, conjecture.Verdict{Spec: claim}.Arguments()...)...))
	proof.paragraph("A strip stands for its value. A separate checker has made each calculation below, from the %s.",
		proof.certificate(family.Pattern, family.Certificate))
	if family.Method == "blocks" {
		proof.paragraph("That also proves the cut theorem: the value of two strips joined is within 2 of their sum.")
	}
	proof.passages(family.Proof)
	return p.link("proof", file)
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
	for _, q := range f.Inequalities {
		add(q.String(), q.Conjecture)
	}
	for _, family := range f.Families {
		add(family.Pattern+": "+family.Sentence(), family.Conjecture)
	}
	if len(lines) > 0 {
		p.heading(3, "Check them yourself")
		p.folded("Each law as a conjecture", func() { p.listing("sh", lines...) })
	}
}
