package search

import (
	"fmt"
	"strings"
)

// A Passage is a lemma or a theorem with its proof, or a remark. In its texts a formula stands between
// two dollar signs, in plain notation.
type Passage struct {
	Heading string     `json:"heading"` // such as "Lemma 3"
	States  string     `json:"states"`
	Steps   []Sentence `json:"steps,omitempty"`

	// Supporting marks a lemma of a long induction that only the other lemmas of that induction cite.
	Supporting bool `json:"supporting,omitempty"`

	// Background marks a part of the proof of a result that the rest cites by name. It is Supporting too.
	Background bool `json:"background,omitempty"`
}

// ProofHeading is that of the last passage, whose steps deduce the theorem that the first states.
const ProofHeading = "Proof of the theorem"

// A Sentence is a step of a proof. The deeper ones that follow it are its cases.
type Sentence struct {
	Depth int    `json:"depth"`
	Text  string `json:"text"`

	RunsOn bool `json:"runs_on,omitempty"` // whether it belongs in one paragraph with the step before
}

func (p *Passage) add(depth int, format string, args ...any) {
	p.Steps = append(p.Steps, Sentence{Depth: depth, Text: fmt.Sprintf(format, args...)})
}

// runOn adds a step that carries on from the last or, if it is the first of a remark, from what that states.
func (p *Passage) runOn(depth int, format string, args ...any) {
	p.Steps = append(p.Steps, Sentence{Depth: depth, Text: fmt.Sprintf(format, args...), RunsOn: true})
}

// PlainText drops the dollar signs around formulas.
func PlainText(text string) string { return strings.ReplaceAll(text, "$", "") }
