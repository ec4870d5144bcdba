package pages

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"negative/internal/document"
	"negative/internal/proof"
	"negative/internal/proof/search"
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
	labels := labelsOf(main, v.Spec.Name+proof.Certificate)
	p.passages(main, labels)
	p.Fold("The rest of the proof, in "+plural(len(supporting), "passage"), func() { p.passages(supporting, labels) })
}

type passage = proof.Passage

// labelsOf gives a label to each numbered passage. Those of another proof, which has another key, differ from them.
func labelsOf(passages []passage, key string) map[string]string {
	labels := map[string]string{}
	prefix := fmt.Sprintf("negative:%08x:", crc32.ChecksumIEEE([]byte(key)))
	for _, passage := range passages {
		if passage.Heading == "Theorem" || numbered.MatchString(passage.Heading) {
			labels[passage.Heading] = prefix + strings.ReplaceAll(strings.ToLower(passage.Heading), " ", "-")
		}
	}
	return labels
}

var numbered = regexp.MustCompile(`(Lemma|Proposition|Theorem) \d+`)

// remarks are the headings of the passages that state no result.
var remarks = []string{"Notation", "Known results", "Method", "Remark"}

func (p *page) passages(passages []passage, labels map[string]string) {
	for _, passage := range passages {
		theorem := document.Theorem{Heading: passage.Heading, Label: labels[passage.Heading]}
		switch kind, _, _ := strings.Cut(passage.Heading, " "); {
		case passage.Heading == search.ProofHeading:
			theorem.Kind, theorem.Label = document.ProofOf, labels["Theorem"]
		case slices.Contains(remarks, passage.Heading):
		case passage.Heading == "Theorem" || numbered.MatchString(passage.Heading):
			theorem.Kind = strings.ToLower(kind)
		default:
			theorem.Kind, theorem.IsNamed = "lemma", true
		}
		var steps []search.Sentence
		for _, step := range passage.Steps {
			switch {
			case step.RunsOn && steps != nil:
				steps[len(steps)-1].Text += " " + step.Text
			case step.RunsOn && theorem.Kind == "":
				passage.States += " " + step.Text
			default:
				steps = append(steps, step)
			}
		}
		theorem.States = withFormulas(passage.States, labels)
		for _, step := range steps {
			theorem.Steps.Add(step.Depth, withFormulas(step.Text, labels))
		}
		p.Add(theorem)
	}
}

// withFormulas makes a formula of whatever stands between two dollar signs, and a reference of each numbered result.
func withFormulas(sentence string, labels map[string]string) (text document.Text) {
	for i, part := range strings.Split(sentence, "$") {
		if i%2 == 1 {
			text = append(text, formula(part))
			continue
		}
		cited := numbered.FindAllString(part, -1)
		for j, between := range numbered.Split(part, -1) {
			if j > 0 {
				text = append(text, document.Reference{Heading: cited[j-1], Label: labels[cited[j-1]]})
			}
			text = append(text, words(between))
		}
	}
	return text
}
