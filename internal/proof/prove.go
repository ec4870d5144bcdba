package proof

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"negative/internal/lang"
	"negative/internal/proof/infer"
	"negative/internal/proof/search"
	"negative/reports/laws/checker"
	"negative/retro/cgt"
)

// A Passage is a lemma or a theorem with its proof, for people to read.
type Passage = search.Passage

// A Proof is the result of looking for one. It is plain data.
type Proof struct {
	Status      Status    `json:"status"`                // Proved or Open
	Reason      string    `json:"reason,omitempty"`      // if open: why, in whole sentences
	Certificate string    `json:"certificate,omitempty"` // if proved: the text that the checker accepted
	Passages    []Passage `json:"passages,omitempty"`    // if proved: the same proof, for people

	// Suspect is, if it is open, the least n for which the search saw it fail, if there is one.
	Suspect *int `json:"-"`

	// Met is set if it is proved, and the proof has a case that meets the hypothesis.
	Met bool `json:"-"`
}

// Prove looks for a proof that a conjecture holds for boards of every size, and for every n from its
// least. It does not look for counterexamples, so a false claim is Open, like one that is too hard or of
// a form that no prover takes. The same conjecture always gets the same answer.
func Prove(ctx context.Context, c *lang.Question) (Proof, error) {
	var found search.Attempt
	limit := cgt.Try(func() { found = search.Conjecture(ctx, c.Formula(ctx)) })
	switch {
	case ctx.Err() != nil:
		return Proof{}, ctx.Err()
	case limit != nil:
		return Proof{Status: Open, Reason: "The search met a strip whose value is too hard to work out."}, nil
	}
	return certified(ctx, found, c)
}

// certified returns the proof that was found, once the checker has accepted it and the conjecture is seen to follow.
func certified(ctx context.Context, found search.Attempt, c *lang.Question) (Proof, error) {
	if found.Reason != "" {
		return Proof{Status: Open, Reason: found.Reason, Suspect: found.Suspect}, nil
	}
	text := found.Certificate(c)
	if _, err := infer.CheckCertificate(ctx, text); err != nil {
		return Proof{}, fmt.Errorf("checking the proof that was found: %w", err)
	}
	return Proof{Status: Proved, Certificate: text, Passages: found.Passages, Met: found.Met}, nil
}

// CutBound proves the cut theorem, has the proof checked, and returns its bound: under partisan rules, the
// value of two strips joined is within this much of their sum.
func CutBound(ctx context.Context) (_ int, err error) {
	defer cgt.Catch(&err)
	theorem, err := checker.Check(ctx, search.CutTheorem(ctx).Certificate())
	if err == nil && !theorem.Cut {
		err = errors.New("the certificate of the cut theorem proves something else")
	}
	return checker.CutBound, err
}

// Outline parts the passages into the main argument and the lemmas that only support it.
func (p Proof) Outline() (main, supporting []Passage) {
	for _, passage := range p.Passages {
		if passage.Supporting {
			supporting = append(supporting, passage)
		} else {
			main = append(main, passage)
		}
	}
	return main, supporting
}

// Text writes the proof for a terminal or a plain file.
func (p Proof) Text() string {
	var text strings.Builder
	for i, passage := range p.Passages {
		if i > 0 {
			text.WriteString("\n")
		}
		fmt.Fprintf(&text, "%s\n", strings.TrimSpace(passage.Heading+". "+passage.States))
		for _, step := range passage.Steps {
			fmt.Fprintf(&text, "%s%s\n", strings.Repeat("  ", step.Depth+1), step.Text)
		}
	}
	return search.PlainText(text.String())
}
