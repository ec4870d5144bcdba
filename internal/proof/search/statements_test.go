package search_test

import (
	"testing"

	"negative/internal/packed"
	"negative/internal/proof/mine"
	"negative/internal/proof/search"
	"negative/reports/laws/checker"
	"negative/retro"
)

// Mining with few tails gives many rules that hold for every short v and are false.
func TestFalseRulesAreNeverProved(t *testing.T) {
	for _, rules := range []retro.Rules{retro.Partisan, retro.Impartial} {
		values := mine.NewValues(t.Context(), rules)
		prover, proved, refuted := search.New(values), 0, 0
		within := mine.Range{Prefix: 6, Tested: 7}
		if rules.Impartial() {
			within = mine.Range{Prefix: 4, Tested: 6}
		}
		mine.Prefixes(values, within, func(r mine.Rule) bool {
			holds := true
			for tail := range packed.Strips(0, 8) {
				holds = holds && values.Obeys(r, tail)
			}
			if !holds {
				refuted++
			}
			if !prover.Prove(r, search.Effort{Statements: 300, Squares: 18, Complexity: 10, Letters: 5}) {
				return false
			}
			proved++
			if _, err := checker.Check(t.Context(), prover.Certificate(r)); err != nil || !holds {
				t.Errorf("%s: %v was proved; it holds: %v; the checker says: %v", rules, r, holds, err)
			}
			return true
		})
		if proved == 0 || refuted < 3 {
			t.Errorf("%s: %d proved and %d false, so little was tested", rules, proved, refuted)
		}
	}
}
