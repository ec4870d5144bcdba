package search

import (
	"slices"

	"negative/internal/proof/infer/clause"
	"negative/internal/proof/mine"
	"negative/retro"
)

// The efforts say how hard to try under one rule set.
type efforts struct {
	quick         mine.Range // where lemmas for a claim are sought; few tails are enough, as only proved rules serve
	first, second Effort
	mostRetried   int // the second search is made only if no more rules than this are left

	// A rule without a proof is tried past the tables: on so many pairs of random strips of each
	// length, for so many more squares.
	samples, further int
}

func effortsFor(rules retro.Rules) efforts {
	if rules.Impartial() { // these laws seldom yield to a longer search, and many more of them are false
		return efforts{
			quick:   mine.Range{Prefix: 5, Tested: 14},
			first:   Effort{Statements: 50, Squares: 10, Complexity: 8, Letters: 3},
			samples: 40, further: 10,
		}
	}
	return efforts{
		quick:       mine.Range{Prefix: 9, Tested: 14},
		first:       Effort{Statements: 600, Squares: 18, Complexity: 10, Letters: 5},
		second:      Effort{Statements: 1500, Squares: 20, Complexity: 14, Letters: 8},
		mostRetried: 24, samples: 8, further: 10,
	}
}

// lemmaTails is the longest tail that a rule is tried on, if it is wanted only as a lemma.
const lemmaTails = 6

// A RuleSearch mines prefix rules and proves them.
type RuleSearch struct {
	*Prover
	efforts
	Within mine.Range
	Found  []mine.Rule // proved or not
}

// NewRuleSearch returns a search that has found nothing yet.
func NewRuleSearch(values *mine.Values, within mine.Range) *RuleSearch {
	return &RuleSearch{Prover: New(values), efforts: effortsFor(values.Rules), Within: within}
}

// newLemmaSearch returns a search for the short rules that may serve in the proof of a claim.
func newLemmaSearch(values *mine.Values) *RuleSearch {
	return NewRuleSearch(values, effortsFor(values.Rules).quick)
}

// findLemmas mines the rules that can be proved at once, unless that has been done.
func (s *RuleSearch) findLemmas() {
	if s.Found == nil {
		s.Found = mine.Prefixes(s.Values, s.Within, s.provedAtOnce)
	}
}

// Run mines the rules, and proves those that come easily. It then returns to the rest, with the rules of
// one more square as lemmas.
func (s *RuleSearch) Run() {
	s.Found = mine.Prefixes(s.Values, s.Within, s.survives)
	left := slices.DeleteFunc(slices.Clone(s.Found), s.Proved)
	if len(left) == 0 || len(left) > s.mostRetried {
		return
	}
	longer := s.Within.Prefix + 1
	mine.Prefixes(s.Values, mine.Range{Prefix: longer, Tested: longer + lemmaTails},
		func(r mine.Rule) bool { return slices.Contains(s.Found, r) || s.provedAtOnce(r) })
	for _, r := range left {
		s.Prove(r, s.second)
	}
}

// The efforts of the first two looks for the proof of a claim. What they find is short.
var (
	slight = Effort{Statements: 40, Squares: 8, Complexity: 8, Letters: 3}
	modest = Effort{Statements: 300, Squares: 16, Complexity: 8, Letters: 7}
)

// tryHarder makes a search with more and more effort, and at last with the short rules as lemmas, until it succeeds.
func (s *RuleSearch) tryHarder(try func(Effort) bool) bool {
	if try(slight) || !s.Rules.Impartial() && try(modest) || try(s.first) {
		return true
	}
	s.findLemmas()
	again := s.first
	again.Statements++ // so that the prover does not take it for the same search
	return try(again) || s.second.Statements > 0 && try(s.second)
}

func (s *RuleSearch) provedAtOnce(r mine.Rule) bool { return s.Prove(r, s.first) }

// survives reports whether a rule is proved, or holds on long random strips. A false rule that was kept would
// hide the true ones whose prefixes begin with its own.
func (s *RuleSearch) survives(r mine.Rule) bool {
	return s.provedAtOnce(r) || mine.Probe(s.Values, r, s.Within.Tested+1, s.SampledUpTo(), s.samples)
}

// SampledUpTo returns the length of the longest random strips that a rule without a proof is tried on.
func (s *RuleSearch) SampledUpTo() int { return s.Within.Tested + s.further }

// ProveBound tries to prove an inequality between two prefixes, and adds it as a theorem. It returns the text
// that the checker will have for it, or "".
func (d *Draft) ProveBound(b mine.Bound) string {
	c := single(clause.Inequality{Terms: difference(b.Greater, b.Lesser, clause.X), Plus: d.Integer(b.Plus)})
	if d.addClause(c, modest) || d.addClause(c, effortsFor(d.Rules).first) {
		return c.Text(d.Store)
	}
	return ""
}
