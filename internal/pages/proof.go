package pages

import (
	"fmt"
	"strings"

	"negative/internal/document"
	"negative/internal/proof"
	"negative/reports/conjecture"
	"negative/reports/laws"
)

// proof shows the proof of a conjecture that asked for one, or why there is none.
func (p *page) proof(v conjecture.Verdict, folder string) {
	proof, asked := p.Proofs[v.Spec.Name]
	if v.Proved != (proof.Certificate != "") {
		p.fail(fmt.Errorf("the conjecture %q must be called proved exactly if it has a certificate", v.Spec.Name))
	}
	if !asked {
		return
	}
	p.Heading(2, "Proof")
	if proof.Status != laws.Proved {
		p.Paragraph("No proof was found. %s", proof.Reason)
		return
	}
	file := folder + "claim.proof"
	p.add(file, []byte(proof.Certificate))
	p.Paragraph("A separate checker has accepted the %s. %s checks it again, as does %s.",
		link("certificate", file), code("negative prove --check"), code("negative verify"))
	main, supporting := proof.Outline()
	p.passages(main)
	p.Fold(plural(len(supporting), "supporting lemma"), func() { p.passages(supporting) })
}

func (p *page) passages(passages []proof.Passage) {
	for _, passage := range passages {
		p.Paragraph("**%s.** %s", passage.Heading, withFormulas(passage.States))
		var steps document.List
		for _, step := range passage.Steps {
			steps.Add(step.Depth, withFormulas(step.Text))
		}
		p.List(steps)
	}
}

// withFormulas makes a formula of whatever stands between two dollar signs.
func withFormulas(sentence string) (text document.Text) {
	for i, part := range strings.Split(sentence, "$") {
		if i%2 == 1 {
			text = append(text, formula(part))
		} else {
			text = append(text, words(part))
		}
	}
	return text
}
