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
	p.heading(2, "Repairs")
	if r, sought := p.site.Repairs[v.Spec.Name]; sought && len(r.Best) > 0 {
		p.paragraph("With any one of these further hypotheses, the claim holds %s. One that is only tested may fail beyond that.", text(r.Verdict.Range))
		t := newTable("Also given", ">"+strings.ToUpper(v.Noun[:1])+v.Noun[1:]+"s kept", ">Share of those tested", "Status")
		for _, repair := range r.Best {
			t.add(code(strings.Join(repair.Added, " && ")), count(repair.Kept), percent(repair.Kept, r.Verdict.Tested), text(repair.Status))
		}
		p.table(t)
	} else if sought && !r.Unfitted {
		p.paragraph("No one short hypothesis was found to repair the claim %s.", text(r.Verdict.Range))
	}
	p.paragraph("This command looks for repairs over the whole range, among pairs of hypotheses too, and for their proofs:")
	p.listing("sh", command(listingWidth, append([]string{"repair"}, v.Arguments()...)...))
}
