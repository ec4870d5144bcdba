package pages

import (
	"cmp"
	"fmt"
	"io"

	"negative/reports/laws"
)

// PrintLaws prints what discover finds. Prefix rules and inequalities are left out unless they were sought.
func PrintLaws(w io.Writer, f laws.Findings, soughtRules bool) {
	var p page
	if soughtRules {
		p.briefPrefixRules(f)
		p.briefInequalities(f)
	}
	p.briefFamilies(f)
	p.Print(w)
}

func (p *page) briefPrefixRules(f laws.Findings) {
	unproved := unprovedRules(f)
	p.Paragraph("Under %s rules: %s, %s proved for every strip v\n",
		f.Rules, plural(len(f.PrefixRules), "prefix rule"), len(f.PrefixRules)-len(unproved))
	t := newTable()
	for _, rule := range f.PrefixRules {
		if rule.Swap != "" && rule.Swap < rule.Prefix {
			continue // it stands beside its swap
		}
		swap, paired := swapOf(f, rule)
		t.Add(textf("  %s", rule.Status), rule, cmp.Or(onlyIf(paired, swap), onlyIf(!f.Rules.Impartial(), "-")))
	}
	if !t.IsEmpty() {
		p.Table(t)
		p.blankLine()
	}
	if len(unproved) > 0 {
		rule := unproved[0]
		p.Paragraph("A tested rule was fitted on strips up to %s squares, and holds on all up to %s and on random ones up to %s.\n"+
			"The search found no proof of it, and it may be false.", rule.FittedUpTo, rule.TestedUpTo, rule.SampledUpTo)
	}
	last := f.Shares[len(f.Shares)-1]
	p.Paragraph("The proved rules shorten %s of the strips of %s squares.\n",
		fmt.Sprintf("%.1f%%", 100*share(last.Shortened, last.Strips)), last.Squares)
}

func (p *page) briefInequalities(f laws.Findings) {
	if len(f.Inequalities) == 0 {
		return
	}
	p.Paragraph("Under %s rules: inequalities proved for every strip v, with the best integers\n", f.Rules)
	for _, inequality := range f.Inequalities {
		p.Paragraph("  %s  %s", inequality.Status, inequality)
	}
	p.blankLine()
}

func (p *page) briefFamilies(f laws.Findings) {
	p.Paragraph("Under %s rules: families that repeat, %s of %s proved for every k\n", f.Rules, f.ProvedFamilies(), len(f.Families))
	if len(f.Families) == 0 {
		p.Paragraph("  none")
	}
	t := newTable()
	for _, family := range f.Families {
		evidence := textf("to %s squares", bare(family.TestedUpTo))
		if family.Status == laws.Proved {
			evidence = textf("by %s", family.Method)
		}
		t.Add(textf("  %s %s", family.Status, evidence), family.Pattern, textf("%s: %s, ...", family.Sentence(), terms(family)))
	}
	p.Table(t)
}
