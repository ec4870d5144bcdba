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
}

// A Sentence is a step of a proof. The deeper ones that follow it are its cases.
type Sentence struct {
	Depth int    `json:"depth"`
	Text  string `json:"text"`
}

func (p *Passage) add(depth int, format string, args ...any) {
	p.Steps = append(p.Steps, Sentence{depth, fmt.Sprintf(format, args...)})
}

// PlainText drops the dollar signs around formulas.
func PlainText(text string) string { return strings.ReplaceAll(text, "$", "") }
