package proof

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/internal/proof/search"
	"negative/reports/laws/checker"
	"negative/retro"
	"negative/retro/cgt"
)

// A form is a kind of claim, with its prover.
type form struct {
	takes func(lang.Formula) bool

	// search looks for a proof. It is not trusted.
	search func(context.Context, lang.Formula) (attempt, error)

	// follows reports whether what a certificate proves implies the claim. It is trusted.
	follows func(context.Context, lang.Formula, checker.Theorem) bool
}

// forms lists the kinds of claim. The first that takes a claim has it.
var forms = []form{clauseForm, familyForm}

// An attempt is what a search came to.
type attempt struct {
	rules    retro.Rules
	lines    string // of the certificate, after its heading
	passages []Passage
	reason   string // why there are no lines
	met      bool   // whether some case is known to meet the hypothesis
	suspect  *int   // the least n for which the claim seems to fail
}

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

// A Passage is a lemma or a theorem with its proof, or a remark: a Heading, what it States, and its
// Steps, each with a Depth and a Text. It is Supporting if it can be left out of an outline. A formula stands between two dollar signs, in plain notation.
type Passage = search.Passage

// Prove looks for a proof that a conjecture holds for boards of every size, and for every n from its
// least. It does not look for counterexamples, so a false claim is Open, like one that is too hard or of
// a form that no prover takes. The same conjecture always gets the same answer.
func Prove(ctx context.Context, c *lang.Question) (Proof, error) {
	f := c.Formula(ctx)
	kind, taken := formOf(f)
	if !taken {
		return Proof{Status: Open, Reason: untaken(f)}, ctx.Err()
	}
	return kind.prove(ctx, c, f)
}

func heading(rules retro.Rules) string { return fmt.Sprintf("negative certificate 2 %s\n", rules) }

func (kind form) prove(ctx context.Context, c *lang.Question, f lang.Formula) (Proof, error) {
	var found attempt
	var err error
	if limit := cgt.Try(func() { found, err = kind.search(ctx, f) }); limit != nil {
		err = limit
	}
	switch limit := new(cgt.LimitError); {
	case ctx.Err() != nil:
		return Proof{}, ctx.Err()
	case errors.As(err, &limit):
		return Proof{Status: Open, Reason: "The search met a strip whose value is too hard to work out."}, nil
	case err != nil:
		return Proof{}, err
	}
	return found.certified(ctx, c)
}

// certified returns the proof, once the checker has accepted it and the conjecture is seen to follow.
func (found attempt) certified(ctx context.Context, c *lang.Question) (Proof, error) {
	if found.lines == "" {
		return Proof{Status: Open, Reason: found.reason, Suspect: found.suspect}, nil
	}
	text := heading(found.rules) + "conjecture " + claimOf(c).text() + "\n" + found.lines
	if _, err := CheckCertificate(ctx, text); err != nil {
		return Proof{}, fmt.Errorf("checking the proof that was found: %w", err)
	}
	return Proof{Status: Proved, Certificate: text, Passages: found.passages, Met: found.met}, nil
}

func formOf(f lang.Formula) (form, bool) {
	i := slices.IndexFunc(forms, func(kind form) bool { return f.Claim != nil && kind.takes(f) })
	if i < 0 {
		return form{}, false
	}
	return forms[i], true
}

func untaken(f lang.Formula) string {
	switch {
	case f.Claim == nil:
		return "Only a claim can be proved, and this is a total."
	case !f.Strips:
		return "Proofs are found only for claims about strips."
	}
	return "Proofs are found for claims in x and y, or in n alone."
}

// A Claim is a conjecture without its name and its bounds, as a certificate states it.
type Claim struct {
	Spec        lang.Spec         `json:"spec"`
	Definitions map[string]string `json:"definitions,omitempty"`
}

// claimOf returns all that a proof of a conjecture is about, and no more.
func claimOf(c *lang.Question) Claim {
	s := c.Spec()
	claim := Claim{
		Spec:        lang.Spec{Rules: s.Rules, Given: s.Given, Claim: s.Claim, YOver: s.YOver, NFrom: s.NFrom},
		Definitions: map[string]string{},
	}
	if slices.Contains(c.Variables(), "x") {
		claim.Spec.Over = s.Over
	}
	for _, d := range c.Definitions() {
		claim.Definitions[d.Name] = d.Expression
	}
	return claim
}

// compile reads the claim of a certificate. One of version 1.1 may give shapes for x to a claim in n
// alone, and they mean nothing.
func (claim Claim) compile() (*lang.Question, error) {
	without := claim.Spec
	without.Over = ""
	if c, err := lang.Compile(lang.Statement{Spec: without}, claim.Definitions); err == nil && !slices.Contains(c.Variables(), "x") {
		return c, nil
	}
	return lang.Compile(lang.Statement{Spec: claim.Spec}, claim.Definitions)
}

// text writes the claim as JSON, on one line.
func (claim Claim) text() string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(claim) // it holds only strings and a number
	return strings.TrimSpace(text.String())
}

// Checked is what a certificate proves.
type Checked struct {
	checker.Theorem
	Claim *Claim // the conjecture that it names, which follows from the Theorem; nil if it names none
}

// Proves reports whether the certificate names a conjecture, whatever bounds that has.
func (c Checked) Proves(q *lang.Question) bool {
	return c.Claim != nil && c.Claim.text() == claimOf(q).text()
}

// CheckCertificate checks a certificate of any kind, and that the conjecture which it names follows from
// what it proves. Its errors are those of [checker.Check].
func CheckCertificate(ctx context.Context, text string) (_ Checked, err error) {
	defer cgt.Catch(&err)
	theorem, err := checker.Check(ctx, text)
	switch {
	case err != nil:
		return Checked{}, err
	case len(theorem.Rules)+len(theorem.Clauses)+len(theorem.Families) == 0:
		return Checked{}, fmt.Errorf("%w: it has only lemmas, and states no rule and no theorem", checker.ErrMalformed)
	case theorem.Conjecture == "":
		return Checked{Theorem: theorem}, nil
	}
	var claim Claim
	if err := json.Unmarshal([]byte(theorem.Conjecture), &claim); err != nil {
		return Checked{}, fmt.Errorf("%w: its conjecture is not a JSON object with a spec: %w", checker.ErrMalformed, err)
	}
	c, err := claim.compile()
	if err != nil {
		return Checked{}, fmt.Errorf("%w: its conjecture: %w", checker.ErrMalformed, err)
	}
	f := c.Formula(ctx)
	kind, taken := formOf(f)
	switch follows := taken && kind.follows(ctx, f, theorem); {
	case ctx.Err() != nil:
		return Checked{}, ctx.Err()
	case !follows:
		return Checked{}, fmt.Errorf("%w: its conjecture does not follow from what it proves", checker.ErrRejected)
	}
	return Checked{Theorem: theorem, Claim: new(claimOf(c))}, nil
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
		fmt.Fprintf(&text, "%s. %s\n", passage.Heading, passage.States)
		for _, step := range passage.Steps {
			fmt.Fprintf(&text, "%s%s\n", strings.Repeat("  ", step.Depth+1), step.Text)
		}
	}
	return strings.ReplaceAll(text.String(), "$", "")
}
