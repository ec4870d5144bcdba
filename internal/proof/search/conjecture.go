// Package search looks for proofs, and writes them as certificates and as text. Nothing here is trusted:
// packages checker and infer have the last word.
//
// [Conjecture] is the way in. A claim about x and y comes to clauses (clauses.go), which are proved from
// statements about the beginnings of strips (statements.go). A claim in n is proved from laws of families
// (families.go). A [RuleSearch] finds and proves prefix rules, which serve both as lemmas. Before
// either, a board that has an involution is reduced (involutions.go).
package search

import (
	"context"
	"fmt"
	"slices"

	"negative/internal/lang"
	"negative/internal/proof/infer"
	"negative/internal/proof/infer/clause"
	"negative/internal/proof/mine"
	"negative/internal/usertext"
	"negative/retro"
)

// An Attempt is what a search for the proof of a claim came to. No checker has seen it yet.
type Attempt struct {
	Passages []Passage // only the lemmas, until the attempt is told
	Reason   string    // why no proof was found, or ""
	Met      bool      // whether some case is known to meet the hypothesis
	Suspect  *int      // the least n for which the claim seems to fail

	rules retro.Rules
	lines string // of the certificate, after its heading

	argument  Passage  // whose steps deduce the claim from the lemmas
	inSymbols string   // a sentence that gives the clauses, if they are few and are the claim itself
	values    []string // of the strips that the text takes as known
}

// Certificate returns the text of a certificate that names the conjecture which the attempt was made for.
func (a Attempt) Certificate(q *lang.Question) string {
	return fmt.Sprintf("%sconjecture %s\n%s", heading(latestVersion, a.rules), infer.ClaimOf(q), a.lines)
}

// Conjecture looks for the proof of a claim. It panics with a *cgt.LimitError if a value is too hard to work out.
func Conjecture(ctx context.Context, f lang.Formula) Attempt {
	return conjecture(ctx, f, (*RuleSearch).tryHarder)
}

// A trier makes a search with each effort that it thinks worth while, until one succeeds.
type trier func(*RuleSearch, func(Effort) bool) bool

func conjecture(ctx context.Context, f lang.Formula, try trier) Attempt {
	if f.Claim == nil {
		return Attempt{Reason: "Only a claim can be proved, and this is a total."}
	}
	rules, _ := rulesOf(f.Claim)
	if rules != retro.Partisan && rules != retro.Impartial {
		return byStrips(ctx, f, try).told(f)
	}
	reduced, involutions := withInvolutions(ctx, f, rules)
	if involutions == nil {
		return byStrips(ctx, f, try).told(f)
	}
	found := byStrips(ctx, reduced, try)
	if found.Reason != "" {
		if plain := byStrips(ctx, f, try); plain.Reason == "" {
			return plain.told(f)
		}
		found.Reason = fmt.Sprintf("An involution reduces %s, but that does not settle the claim. %s",
			usertext.Clip(involutions[0].Board.Text), found.Reason)
		return found
	}
	claim, first := phraser{Formula: reduced, rules: rules}, Passage{}
	for _, v := range involutions {
		found.lines += v.line()
		v.tell(&first, claim)
	}
	first.add(0, "It remains to show that %s.", claim.condition(reduced.Claim))
	found.Passages = append(found.Passages, involutionTheorem(rules))
	return found.after(first).told(f)
}

// after returns the attempt with some steps before its argument, which reduce the claim to what that shows.
func (a Attempt) after(first Passage) Attempt {
	a.argument.Steps, a.inSymbols = slices.Concat(first.Steps, a.argument.Steps), ""
	return a
}

// byStrips looks for a proof that needs no involution.
func byStrips(ctx context.Context, f lang.Formula, try trier) Attempt {
	switch {
	case slices.Equal(f.Variables, []string{"n"}):
		return byFamilies(ctx, f, try)
	case !f.Strips:
		return Attempt{Reason: "Proofs are found only for claims in which x and y range over strips. " +
			"Make other boards from those, as in ring(x) or stack(x, y)."}
	case slices.Contains(f.Variables, "n"):
		return byInduction(ctx, f, try)
	}
	return byClauses(ctx, goal{Formula: f}, try)
}

// A goal is a claim about x and y that is to be proved.
type goal struct {
	lang.Formula
	isDerived bool   // whether it only stands in for the user's claim
	repeated  string // in an induction: the strip that y without its first square stands for
}

// byInduction looks for a proof by induction on n, of a claim that has strips too.
func byInduction(ctx context.Context, f lang.Formula, try trier) Attempt {
	if _, reason := rulesOf(f.Claim); reason != "" {
		return Attempt{Reason: reason}
	}
	reason := "A claim that has both x and n is proved by induction on n. For that it can have no y, and n only " +
		"in the counts of one repeated unit and its images, or as a number beside values, and not in the hypothesis."
	for i, general := range infer.Generalisations(f) {
		repeated := power(general.Unit, nPlus(-f.NFrom))
		found := byClauses(ctx, goal{Formula: general.Formula, isDerived: true, repeated: repeated}, try)
		if found.Reason == "" {
			var first Passage
			first.add(0, "Use induction on $n$, and write $v$ for $%s$. What follows is the claim for $n = %d$, and then, "+
				"for any strip $v$, what takes it from $n$ to $n + 1$.", repeated, f.NFrom)
			return found.after(first)
		} else if i == 0 {
			reason = "Induction on n did not succeed. " + found.Reason
		}
	}
	return Attempt{Reason: reason}
}

// longProof is the most sentences of a proof for which no shorter one is sought.
const longProof = 30

// byClauses looks for a proof of each clause of a claim about x and y.
func byClauses(ctx context.Context, g goal, try trier) Attempt {
	values := mine.NewValues(ctx, retro.Partisan)
	claim, reason := clause.Translate(values.Store, g.Formula, true)
	switch {
	case reason != "" && claim.Skipped == g.Claim:
		return Attempt{Reason: obstacle(g.Formula, claim.Skipped)}
	case reason != "" && claim.Skipped != nil:
		return Attempt{Reason: obstacle(g.Formula, claim.Skipped) + " " + reason}
	case reason != "" && claim.Measures:
		return Attempt{Reason: measuresFollow + " No one inequality gives this claim."}
	case reason != "":
		return Attempt{Reason: reason}
	}
	values.Rules = claim.Rules // no strip has been solved yet
	rules := newLemmaSearch(values)
	isFalse := func(c clause.Clause) bool { return !rules.seemsTrue(c) }
	if claim.AnyLength != nil && !slices.ContainsFunc(claim.AnyLength.Clauses, isFalse) {
		claim = *claim.AnyLength
	}
	draft := NewDraft(rules.Prover)
	if i := slices.IndexFunc(claim.Clauses, isFalse); i >= 0 {
		return Attempt{Reason: draft.needs(g, claim, claim.Clauses[i]) + " That is false."}
	}
	for _, c := range claim.Clauses {
		if !try(rules, func(effort Effort) bool { return draft.addClause(c, effort) }) && !draft.addByName(c) {
			return Attempt{Reason: draft.needs(g, claim, c) + " The search found no finite set of lemmas that proves it."}
		}
	}
	found := draft.attempt(g, claim)
	if found.sentences() <= longProof {
		return found
	}
	byName := NewDraft(rules.Prover)
	if !slices.ContainsFunc(claim.Clauses, func(c clause.Clause) bool { return !byName.addByName(c) }) {
		if other := byName.attempt(g, claim); other.sentences() < found.sentences() {
			return other
		}
	}
	return found
}

const measuresFollow = "The prover knows means and stops only through inequalities between the values."

// needs says which clause of a claim has no proof, and what that stands in for.
func (d *Draft) needs(g goal, claim clause.Translation, c clause.Clause) (text string) {
	if claim.Skipped != nil {
		text = obstacle(g.Formula, claim.Skipped) + " "
	}
	if claim.RingBound {
		text += "Where a ring has no involution, the prover knows only that it is within 2 of the strip that it is joined from. "
	}
	if claim.Measures {
		text += measuresFollow + " "
	}
	if text == "" {
		text = "It needs: "
	} else {
		text += "So it needs: "
	}
	return text + PlainText(d.teller(g, claim).states(c))
}

// attempt shortens the draft, and writes it out as the proof of the clauses of a claim.
func (d *Draft) attempt(g goal, claim clause.Translation) Attempt {
	if claim.RingBound {
		d.needLemma(d.cut())
	}
	d.Shorten()
	return d.teller(g, claim).attempt()
}

// sentences counts the steps that a reader must follow, who takes the named results as known.
func (a Attempt) sentences() int {
	count := len(a.argument.Steps)
	for _, p := range a.Passages {
		if !p.Background {
			count += len(p.Steps)
		}
	}
	return count
}
