package pages

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"negative/internal/document"
	"negative/internal/lists"
	"negative/internal/plot"
	"negative/internal/proof"
	"negative/internal/usertext"
	"negative/reports/conjecture"
	"negative/reports/laws"
)

// proofsFolder holds the certificates of laws, and the pages of their proofs.
const proofsFolder = "proofs/"

func (s *site) writeLaws() {
	if len(s.Laws) == 0 {
		return
	}
	var all laws.Findings
	for _, f := range s.Laws {
		all.PrefixRules = append(all.PrefixRules, f.PrefixRules...)
		all.Families = append(all.Families, f.Families...)
	}
	p := s.newTopic("laws.md", "Laws", lawCounts(all))
	p.Paragraph("Patterns found in the values of strips. A **proved** law holds for strips of every length: " +
		"a separate checker has accepted its certificate. A **tested** law is known only over the range given.")
	for _, f := range s.Laws {
		p.Heading(2, rulesHeading(f.Rules))
		p.Paragraph("Strips of up to %s gave %s.", plural(f.UpTo, "square"), lawCounts(f))
		for _, c := range f.Certificates {
			s.add(proofsFolder+c.Name, c.Data)
		}
		p.prefixRules(f)
		p.shortened(f)
		p.inequalities(f)
		p.periodicFamilies(f)
		p.lawsAsConjectures(f)
	}
}

func unprovedRules(f laws.Findings) []proof.PrefixRule {
	return slices.DeleteFunc(slices.Clone(f.PrefixRules), func(rule proof.PrefixRule) bool { return rule.Status == laws.Proved })
}

func lawCounts(f laws.Findings) string {
	periodic := usertext.Count(len(f.Families)) + " periodic families"
	if len(f.Families) == 1 {
		periodic = "1 periodic family"
	}
	proved := len(f.PrefixRules) - len(unprovedRules(f))
	return fmt.Sprintf("%s (%s proved) and %s (%s proved)",
		plural(len(f.PrefixRules), "prefix rule"), usertext.Count(proved), periodic, usertext.Count(f.ProvedFamilies()))
}

// swapOf returns the rule that is another with its colours swapped, if that was found too.
func swapOf(f laws.Findings, rule proof.PrefixRule) (proof.PrefixRule, bool) {
	for _, other := range f.PrefixRules {
		if other.Prefix == rule.Swap {
			return other, true
		}
	}
	return proof.PrefixRule{}, false
}

// prefixRules gives a row to each rule, which it shares with its colour swap if that has the same evidence.
func (p *page) prefixRules(f laws.Findings) {
	if len(f.PrefixRules) == 0 {
		return
	}
	p.Heading(3, "Prefix rules")
	p.Paragraph("Each rule claims that two values are equal for every strip v, the empty one too, where · joins strips. " +
		"A rule is listed only if no shorter one applies to its prefix.")

	t := newTable("Rule", "With colours swapped", "Status", "Evidence")
	var unproved document.List
	shown := map[string]bool{}
	for _, rule := range f.PrefixRules {
		if shown[rule.Prefix] {
			continue
		}
		shown[rule.Prefix] = true
		evidence := p.evidence(rule)
		var beside formula
		if swap, found := swapOf(f, rule); found && !shown[swap.Prefix] && slices.Equal(p.evidence(swap), evidence) {
			shown[swap.Prefix] = true
			beside = formula(swap.String())
		}
		t.Add(formula(rule.String()), beside, status(rule.Status), evidence)
		if rule.Unproved != "" {
			unproved.Add(0, textf("%s: %s", code(rule.Prefix), rule.Unproved))
		}
	}
	p.longTable(t, 40)
	p.Fold("Why some rules are not proved", func() { p.List(unproved) })
}

func status(s laws.Status) span {
	if s == laws.Proved {
		return strong{s}
	}
	return s
}

// testedRange says how far a law that is not proved is known to hold.
const testedRange = "fitted to %d squares, tested to %d"

func (p *page) evidence(rule proof.PrefixRule) document.Text {
	if rule.Status == laws.Proved {
		return textf("%s of %s", p.certificate(rule.String(), rule.Certificate), plural(rule.Statements, "statement"))
	}
	tested := fmt.Sprintf(testedRange, rule.FittedUpTo, rule.TestedUpTo)
	return textf("%s%s", tested, onlyIf(rule.SampledUpTo > 0, ", sampled to "+bare(rule.SampledUpTo)))
}

// certificate links to the certificate of a law.
func (s *site) certificate(law, name string) span {
	if _, ok := s.files[proofsFolder+name]; !ok {
		s.fail(fmt.Errorf("the law %s is called proved, but has no certificate", law))
	}
	return link("certificate", proofsFolder+name)
}

func (p *page) shortened(f laws.Findings) {
	if !slices.ContainsFunc(f.Shares, func(s proof.Share) bool { return s.Shortened > 0 }) {
		return
	}
	p.Heading(3, "Strips that the proved rules shorten")
	var line plot.Series
	t := newTable(">Squares", ">Strips", ">Shortened", ">Share")
	for _, s := range f.Shares {
		line.Add(s.Squares, share(s.Shortened, s.Strips))
		t.Add(s.Squares, s.Strips, s.Shortened, percent(s.Shortened, s.Strips))
	}
	last := f.Shares[len(f.Shares)-1]
	p.Paragraph("A proved rule, applied at either end, shortens %s of the strips of %s.",
		percent(last.Shortened, last.Strips), plural(last.Squares, "square"))
	c := sharesChart("Strips that a proved rule shortens, "+rulesName(f.Rules)+" rules", []plot.Series{line})
	c.Y = "Share of strips"
	p.chart(fmt.Sprintf("plots/shortened-%s.svg", f.Rules), c)
	p.Fold("The counts by size", func() { p.Table(t) })
}

// inequalities sets the inequalities in three columns, each to be read downwards.
func (p *page) inequalities(f laws.Findings) {
	if len(f.Inequalities) == 0 {
		return
	}
	p.Heading(3, "Inequalities")
	first := f.Inequalities[0]
	p.Paragraph("Each is **proved** for every strip v by one %s, and fails with the next integer. It stays true read backwards, "+
		"and with its colours swapped and its two strips exchanged.", p.certificate(first.String(), first.Certificate))
	const columns = 3
	t := newTable("Inequality", "Inequality", "Inequality")
	rows := (len(f.Inequalities) + columns - 1) / columns
	for row := range rows {
		cells := make([]span, columns)
		for i := row; i < len(f.Inequalities); i += rows {
			cells[i/rows] = code(f.Inequalities[i].String())
		}
		t.Add(cells...)
	}
	p.Table(t)
}

func (p *page) periodicFamilies(f laws.Findings) {
	if len(f.Families) == 0 {
		return
	}
	p.Heading(3, "Periodic families")
	p.Paragraph("Each pattern repeats a unit k times. A proved law holds for every k from its start: by periodicity if all the pieces " +
		"that play cuts off repeat too, by growth if their Grundy values rise steadily, and by blocks if the cut theorem bounds the value.")
	t := newTable("Strips", "Law", "Terms from k = 1", "Status", "Evidence")
	var unproved document.List
	for _, family := range f.Families {
		var evidence span = fmt.Sprintf(testedRange, family.FittedUpTo, family.TestedUpTo)
		if family.Status == laws.Proved {
			certificate := p.certificate(family.Pattern, family.Certificate)
			evidence = textf("%s by %s, %s", p.writeFamilyProof(family, certificate), family.Method, certificate)
		} else if family.Unproved != "" {
			unproved.Add(0, textf("%s: %s", formula(family.Pattern), family.Unproved))
		}
		t.Add(formula(family.Pattern), family.Sentence(), terms(family), status(family.Status), evidence)
	}
	p.longTable(t, 20)
	p.Fold("Why some families are not proved", func() { p.List(unproved) })
}

func terms(family proof.Family) span { return join(lists.Map(family.Terms, clipped), ", ") }

// writeFamilyProof writes the page of a family's proof, and returns a link to it.
func (s *site) writeFamilyProof(family proof.Family, certificate span) span {
	p := s.newPage(proofsFolder+strings.TrimSuffix(family.Certificate, ".proof")+".md", "Proof for "+family.Pattern)
	claim := family.Conjecture
	claim.UpTo = 0
	p.Paragraph("Under %s rules, of the strips %s: %s. With n for k, that is this conjecture.",
		claim.Rules, formula(family.Pattern), family.Sentence())
	p.Listing("sh", lawCommand("prove", claim))
	p.Paragraph("A strip stands for its value. A separate checker has made each calculation below, from the %s.", certificate)
	if family.Method == "blocks" {
		p.Paragraph("That also proves Cut: the value of two strips joined is within 2 of their sum.")
	}
	p.passages(family.Proof, labelsOf(family.Proof, family.Certificate))
	return link("proof", p.Path)
}

// lawCommand writes, on one line, a command that is given a law's conjecture.
func lawCommand(name string, spec conjecture.Spec) string {
	return command(math.MaxInt, name, conjecture.Verdict{Spec: spec}.Arguments()...)
}

func (p *page) lawsAsConjectures(f laws.Findings) {
	var lines []string
	add := func(law string, spec conjecture.Spec) {
		lines = append(lines, "# "+document.OneLine(law), lawCommand("check", spec))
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
		p.Heading(3, "Check them yourself")
		p.Fold("Each law as a conjecture", func() { p.Listing("sh", lines...) })
	}
}
