package proof

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"negative/internal/lang"
	"negative/internal/proof/infer/clause"
	"negative/internal/proof/mine"
	"negative/internal/proof/search"
	"negative/reports/laws/checker"
	"negative/retro"
	"negative/retro/cgt"
)

// clauseForm is that of claims about the strips x and y.
var clauseForm = form{
	takes: func(f lang.Formula) bool { return f.Strips && !slices.Contains(f.Variables, "n") },
	search: func(ctx context.Context, f lang.Formula) (attempt, error) {
		return searchClauses(ctx, f, (*rulebook).tryHarder)
	},
	follows: followsFromClauses,
}

// searchMemory bounds the values of one search for a proof.
const searchMemory = 1 << 30

func newValues(ctx context.Context, rules retro.Rules) (*mine.Values, error) {
	return mine.NewValues(ctx, retro.NewMemoryTables(cgt.NewStore(searchMemory)), rules, 0)
}

// searchClauses looks for a proof of each clause, with whatever efforts try gives it.
func searchClauses(ctx context.Context, f lang.Formula, try func(*rulebook, func(search.Effort) bool) bool) (attempt, error) {
	values, err := newValues(ctx, retro.Partisan)
	if err != nil {
		return attempt{}, err
	}
	claim, reason := clause.Translate(values.Store, f)
	if reason != "" {
		return attempt{reason: reason}, nil
	}
	if claim.Rules != values.Rules {
		if values, err = newValues(ctx, claim.Rules); err != nil {
			return attempt{}, err
		}
		claim, _ = clause.Translate(values.Store, f)
	}
	rules := newRulebook(values, methodFor(claim.Rules).quick)
	book := search.NewBook(rules.prover)
	for _, c := range claim.Clauses {
		if !book.SeemsTrue(c) {
			return attempt{reason: unproved(book, claim, c, "That is false.")}, nil
		}
	}
	for _, c := range claim.Clauses {
		if !try(rules, func(effort search.Effort) bool { return book.Clause(c, effort) }) {
			return attempt{reason: unproved(book, claim, c, "The search found no finite set of lemmas that proves it.")}, nil
		}
	}
	book.Shorten()
	return attempt{rules: claim.Rules, lines: book.Lines(), passages: book.Passages()}, nil
}

func unproved(book *search.Book, claim clause.Translation, c clause.Clause, why string) string {
	if claim.Skipped != "" {
		return fmt.Sprintf("The prover cannot use %s. Without that it needs: %s %s", claim.Skipped, book.States(c), why)
	}
	return fmt.Sprintf("It needs: %s %s", book.States(c), why)
}

func followsFromClauses(ctx context.Context, f lang.Formula, t checker.Theorem) bool {
	store := cgt.NewStore(searchMemory).WithContext(ctx)
	claim, reason := clause.Translate(store, f)
	return reason == "" && claim.Rules.Impartial() == t.Impartial && !slices.ContainsFunc(claim.Clauses, func(c clause.Clause) bool {
		return !slices.Contains(t.Clauses, c.Text(store)) && !slices.Contains(t.Clauses, c.Stronger().Text(store))
	})
}

// CutBound proves the cut theorem, has the proof checked, and returns its bound: under partisan rules, the
// value of two strips joined is within this much of their sum.
func CutBound(ctx context.Context) (_ int, err error) {
	defer cgt.Catch(&err)
	values, err := newValues(ctx, retro.Partisan)
	if err != nil {
		return 0, err
	}
	book := search.NewBook(search.New(values))
	if !book.Cut() {
		return 0, errors.New("the cut theorem was not proved")
	}
	theorem, err := checker.Check(ctx, heading(retro.Partisan)+book.Lines())
	if err == nil && !theorem.Cut {
		err = errors.New("the certificate of the cut theorem proves something else")
	}
	return checker.CutBound, err
}
