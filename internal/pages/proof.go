package pages

import (
	"fmt"
	"strings"

	"negative/reports/conjecture"
	"negative/reports/laws"
)

// proof shows the proof of a conjecture that asked for one, or why there is none.
func (p *page) proof(v conjecture.Verdict, folder string) {
	proof, asked := p.site.Proofs[v.Spec.Name]
	if v.Proved != (proof.Certificate != "") {
		p.site.fail(fmt.Errorf("the conjecture %q must be called proved exactly if it has a certificate", v.Spec.Name))
	}
	if !asked {
		return
	}
	p.heading(2, "Proof")
	if proof.Status != laws.Proved {
		p.paragraph("No proof was found. %s", text(proof.Reason))
		return
	}
	file := folder + "claim.proof"
	p.site.add(file, []byte(proof.Certificate))
	p.paragraph("A separate checker has accepted the %s. `negative prove --check` checks it again, as does `negative verify`.", p.link("certificate", file))
	main, supporting := proof.Outline()
	p.passages(main)
	if len(supporting) > 0 {
		p.folded(plural(len(supporting), "supporting lemma"), func() { p.passages(supporting) })
	}
}

func (p *page) passages(passages []laws.Passage) {
	for _, passage := range passages {
		p.paragraph("**%s.** %s", text(passage.Heading), formulas(passage.States))
		var steps []string
		for _, step := range passage.Steps {
			steps = append(steps, strings.Repeat("  ", step.Depth)+"- "+formulas(step.Text))
		}
		if steps != nil {
			p.paragraph("%s", strings.Join(steps, "\n"))
		}
	}
}

// formulas sets as code whatever stands between two dollar signs.
func formulas(sentence string) string {
	parts := strings.Split(sentence, "$")
	for i, part := range parts {
		if parts[i] = markup.Replace(part); i%2 == 1 {
			parts[i] = formula(part)
		}
	}
	return strings.Join(parts, "")
}
