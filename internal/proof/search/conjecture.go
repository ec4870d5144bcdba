// Package search looks for proofs, and writes them as certificates and as text. Nothing here is trusted:
// packages checker and infer have the last word.
//
// [Conjecture] is the way in. A claim about x and y comes to clauses (clauses.go), which are proved from
// statements about the beginnings of strips (statements.go). A claim in n is proved from laws of families
// (families.go). A [RuleSearch] finds and proves prefix rules, which serve both as lemmas.
package search

import (
	"context"
	"fmt"
	"slices"

	"negative/internal/lang"
	"negative/internal/proof/infer"
	"negative/internal/proof/infer/clause"
	"negative/internal/proof/mine"
	"negative/retro"
)

// An Attempt is what a search for the proof of a claim came to. No checker has seen it yet.
type Attempt struct {
	Passages []Passage
	Reason   string // why no proof was found, or ""
	Met      bool   // whether some case is known to meet the hypothesis
	Suspect  *int   // the least n for which the claim seems to fail

	rules retro.Rules
	lines string // of the certificate, after its heading
}

// Certificate returns the text of a certificate that names the conjecture which the attempt was made for.
func (a Attempt) Certificate(q *lang.Question) string {
	return fmt.Sprintf("%sconjecture %s\n%s", heading(a.rules), infer.ClaimOf(q), a.lines)
}

// Conjecture looks for the proof of a claim. It panics with a *cgt.LimitError if a value is too hard to work out.
func Conjecture(ctx context.Context, f lang.Formula) Attempt {
	switch {
	case f.Claim == nil:
		return Attempt{Reason: "Only a claim can be proved, and this is a total."}
	case slices.Equal(f.Variables, []string{"n"}):
		return byFamilies(ctx, f)
	case !f.Strips:
		return Attempt{Reason: "Proofs are found only for claims about strips."}
	case slices.Contains(f.Variables, "n"):
		return Attempt{Reason: "Proofs are found for claims in x and y, or in n alone."}
	}
	return byClauses(ctx, f, (*RuleSearch).tryHarder)
}

// byClauses looks for a proof of each clause of a claim about x and y, with whatever efforts try gives it.
func byClauses(ctx context.Context, f lang.Formula, try func(*RuleSearch, func(Effort) bool) bool) Attempt {
	values := mine.NewValues(ctx, retro.Partisan)
	claim, reason := clause.Translate(values.Store, f)
	if reason != "" {
		return Attempt{Reason: reason}
	}
	values.Rules = claim.Rules // no strip has been solved yet
	rules := newLemmaSearch(values)
	draft := NewDraft(rules.Prover)
	needs := func(c clause.Clause, why string) Attempt {
		start := "It needs: "
		if claim.Skipped != "" {
			start = "The prover cannot use " + claim.Skipped + ". Without that it needs: "
		}
		return Attempt{Reason: start + PlainText(draft.numbered().states(c)) + " " + why}
	}
	for _, c := range claim.Clauses {
		if !draft.seemsTrue(c) {
			return needs(c, "That is false.")
		}
	}
	for _, c := range claim.Clauses {
		if !try(rules, func(effort Effort) bool { return draft.addClause(c, effort) }) {
			return needs(c, "The search found no finite set of lemmas that proves it.")
		}
	}
	return draft.attempt()
}

// attempt shortens the draft, and writes it out.
func (d *Draft) attempt() Attempt {
	d.Shorten()
	return Attempt{Passages: d.passages(), rules: d.Rules, lines: d.Lines()}
}
