package search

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
