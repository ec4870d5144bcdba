// Package infer decides whether a conjecture follows from what a certificate proves.
//
// It is trusted, as package checker is: a conjecture is called proved on the word of the two. So it imports
// no search for proofs. docs/certificates.md gives the arguments that it rests on.
package infer

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/internal/proof/infer/clause"
	"negative/reports/laws/checker"
	"negative/retro/cgt"
)

// maxMemory bounds the values of the constants in a claim.
const maxMemory = 1 << 30

// A Claim is a conjecture without its name and its bounds, as a certificate states it.
type Claim struct {
	Spec        lang.Spec         `json:"spec"`
	Definitions map[string]string `json:"definitions,omitempty"`
}

// ClaimOf returns all that a proof of a conjecture is about, and no more.
func ClaimOf(c *lang.Question) Claim {
	s, uses := c.Spec(), c.OwnUses()
	claim := Claim{Spec: lang.Spec{Rules: s.Rules, Given: s.Given, Claim: s.Claim}, Definitions: map[string]string{}}
	for _, variable := range uses.Variables {
		switch variable {
		case "x":
			claim.Spec.Over = s.Over
		case "y":
			claim.Spec.YOver = s.YOver
		case "n":
			claim.Spec.NFrom = s.NFrom
		}
	}
	for _, d := range uses.Definitions {
		claim.Definitions[d.Name] = d.Expression
	}
	return claim
}

// compile reads the claim of a certificate. One that release 1.1 wrote may give shapes for x to a claim in n
// alone, and they mean nothing.
func (claim Claim) compile() (*lang.Question, error) {
	without := claim.Spec
	without.Over = ""
	if c, err := lang.Compile(lang.Statement{Spec: without}, claim.Definitions); err == nil && !slices.Contains(c.Variables(), "x") {
		return c, nil
	}
	return lang.Compile(lang.Statement{Spec: claim.Spec}, claim.Definitions)
}

// String writes the claim as JSON, on one line.
func (claim Claim) String() string {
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
	return c.Claim != nil && c.Claim.String() == ClaimOf(q).String()
}

// CheckCertificate checks a certificate of any kind, and that the conjecture which it names follows from
// what it proves. Its errors are those of [checker.Check].
func CheckCertificate(ctx context.Context, text string) (_ Checked, err error) {
	defer cgt.Catch(&err)
	theorem, err := checker.Check(ctx, text)
	switch {
	case err != nil:
		return Checked{}, err
	case len(theorem.Rules)+len(theorem.Clauses)+len(theorem.Families)+len(theorem.Involutions) == 0:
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
	switch follows := Follows(ctx, c.Formula(ctx), theorem); {
	case ctx.Err() != nil:
		return Checked{}, ctx.Err()
	case !follows:
		return Checked{}, fmt.Errorf("%w: its conjecture does not follow from what it proves", checker.ErrRejected)
	}
	return Checked{Theorem: theorem, Claim: new(ClaimOf(c))}, nil
}

// Follows reports whether a theorem implies a claim.
func Follows(ctx context.Context, f lang.Formula, t checker.Theorem) bool {
	if f.Claim == nil {
		return false
	}
	laws := Laws{Families: t.Families, Impartial: t.Impartial, RingBound: hasRingBound(t)}
	f = Reduced(f, laws.rules(), func(r Rectangle) *checker.Involution {
		if i := slices.IndexFunc(t.Involutions, r.Has); i >= 0 {
			return &t.Involutions[i]
		}
		return nil
	})
	switch {
	case !slices.Contains(f.Variables, "n"):
		return f.Strips && followsFromClauses(ctx, f, t)
	case len(f.Variables) > 1 || len(t.Families) == 0:
		return slices.ContainsFunc(Generalisations(f), func(g Generalisation) bool { return followsFromClauses(ctx, g.Formula, t) })
	}
	laws.Store = t.Families[0].Store
	return laws.Derive(ctx, f).Follows
}

// hasRingBound reports whether a theorem shows that a ring is within [checker.CutBound] of the strip that it is joined from.
func hasRingBound(t checker.Theorem) bool { return t.Cut && t.Flip }

// followsFromClauses reports whether a theorem states each clause of a claim about the strips x and y.
func followsFromClauses(ctx context.Context, f lang.Formula, t checker.Theorem) bool {
	store := cgt.NewStore(maxMemory).WithContext(ctx)
	isMissing := func(c clause.Clause) bool {
		return !slices.Contains(t.Clauses, c.Text(store)) && !slices.Contains(t.Clauses, c.Stronger().Text(store))
	}
	isStated := func(claim clause.Translation) bool {
		hasPremises := claim.Rules.Impartial() == t.Impartial && (!claim.RingBound || hasRingBound(t))
		return hasPremises && !slices.ContainsFunc(claim.Clauses, isMissing)
	}
	claim, reason := clause.Translate(store, f, t.Version >= clause.CorollariesSince)
	return reason == "" && (isStated(claim) || claim.AnyLength != nil && isStated(*claim.AnyLength))
}
