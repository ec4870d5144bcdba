package pages

import (
	"strings"

	"negative/reports/conjecture"
)

// repairs shows the further hypotheses under which a refuted claim holds, and how to look for more.
func (p *page) repairs(v conjecture.Verdict) {
	if v.Status != conjecture.Refuted || v.Spec.Claim == "" {
		return
	}
	p.Heading(2, "Repairs")
	r, sought := p.Repairs[v.Spec.Name]
	if len(r.Best) > 0 {
		var fares words = "holds"
		if v.Spec.Sample > 0 {
			fares = "is unrefuted by a sample"
		}
		p.Paragraph("With any one of these further hypotheses, the claim %s %s. One that is only tested may fail beyond that.",
			fares, r.Verdict.Range)
		t := newTable("Also given", words(">"+capital(v.Noun)+"s kept"), ">Share of those tested", "Status")
		for _, repair := range r.Best {
			t.Add(code(strings.Join(repair.Added, " && ")), repair.Kept, percent(repair.Kept, r.Verdict.Tested), repair.Status)
		}
		p.Table(t)
	} else if sought && !r.Unfitted {
		p.Paragraph("No one short hypothesis was found to repair the claim %s.", r.Verdict.Range)
	}
	p.Paragraph("This command looks for repairs over the whole range, among pairs of hypotheses too, and for their proofs:")
	p.showCommand("repair", v.Arguments()...)
}
