package proof

import (
	"context"
	"fmt"
	"slices"

	"negative/internal/packed"
	"negative/internal/proof/mine"
	"negative/internal/proof/search"
	"negative/reports/laws/checker"
	"negative/retro"
)

// A method says how hard to try under one rule set.
type method struct {
	quick         mine.Range // where lemmas for a claim are sought; few tails are enough, as only proved rules serve
	first, second search.Effort
	mostRetried   int // the second search is made only if no more rules than this are left

	// A rule without a proof is tried past the tables: on so many pairs of random strips of each
	// length, for so many more squares.
	samples, further int
}

func methodFor(rules retro.Rules) method {
	if rules.Impartial() { // these laws seldom yield to a longer search, and many more of them are false
		return method{
			quick:   mine.Range{Prefix: 5, Fitted: 12, Tested: 14},
			first:   search.Effort{Statements: 50, Squares: 10, Complexity: 8, Letters: 3},
			samples: 40, further: 10,
		}
	}
	return method{
		quick:       mine.Range{Prefix: 9, Fitted: 12, Tested: 14},
		first:       search.Effort{Statements: 600, Squares: 18, Complexity: 10, Letters: 5},
		second:      search.Effort{Statements: 1500, Squares: 20, Complexity: 14, Letters: 8},
		mostRetried: 24, samples: 8, further: 10,
	}
}

// lemmaTails is the longest tail that a rule is tried on, if it is wanted only as a lemma.
const lemmaTails = 6

// A rulebook is the prefix rules of one run, on their way to being proved.
type rulebook struct {
	method
	values *mine.Values
	within mine.Range
	prover *search.Prover
	rules  []mine.Rule
}

func newRulebook(values *mine.Values, within mine.Range) *rulebook {
	return &rulebook{method: methodFor(values.Rules), values: values, within: within, prover: search.New(values)}
}

// find mines the rules, and proves those that come easily.
func (b *rulebook) find() { b.rules = mine.Prefixes(b.values, b.within, b.survives) }

// retry returns to the rules that are left, with those of one more square as lemmas.
func (b *rulebook) retry() {
	left := slices.DeleteFunc(slices.Clone(b.rules), b.prover.Proved)
	if len(left) == 0 || len(left) > b.mostRetried {
		return
	}
	longer := b.within.Prefix + 1
	mine.Prefixes(b.values, mine.Range{Prefix: longer, Fitted: longer + lemmaTails, Tested: longer + lemmaTails},
		func(r mine.Rule) bool { return slices.Contains(b.rules, r) || b.provedAtOnce(r) })
	for _, r := range left {
		b.prover.Prove(r, b.second)
	}
}

// The efforts of the first two looks for the proof of a claim. What they find is short.
var (
	slight = search.Effort{Statements: 40, Squares: 8, Complexity: 8, Letters: 3}
	modest = search.Effort{Statements: 300, Squares: 16, Complexity: 8, Letters: 7}
)

// tryHarder makes a search with more and more effort, and at last with the short rules as lemmas, until it succeeds.
func (b *rulebook) tryHarder(try func(search.Effort) bool) bool {
	if try(slight) || !b.values.Rules.Impartial() && try(modest) || try(b.first) {
		return true
	}
	if b.rules == nil {
		b.rules = mine.Prefixes(b.values, b.quick, b.provedAtOnce)
	}
	again := b.first
	again.Statements++ // so that the prover does not take it for the same search
	return try(again) || b.second.Statements > 0 && try(b.second)
}

func (b *rulebook) provedAtOnce(r mine.Rule) bool { return b.prover.Prove(r, b.first) }

// survives keeps false rules, where it can tell, from hiding the true ones that extend them.
func (b *rulebook) survives(r mine.Rule) bool {
	return b.provedAtOnce(r) || mine.Probe(b.values, r, b.within.Tested+1, b.sampledUpTo(), b.samples)
}

func (b *rulebook) sampledUpTo() int { return b.within.Tested + b.further }

// certify describes the rules, and marks as proved those whose certificates the checker accepts.
func (b *rulebook) certify(ctx context.Context) ([]PrefixRule, []Certificate, error) {
	described, certificates := []PrefixRule{}, []Certificate{}
	for _, r := range b.rules {
		described = append(described, b.describe(r))
	}
	for i, r := range b.rules {
		if described[i].Status == Proved || !b.prover.Proved(r) {
			continue
		}
		rules := []mine.Rule{r}
		if swap, found := b.swapOf(r); found {
			rules = append(rules, swap)
		}
		certificate := Certificate{fmt.Sprintf("%s-%s.proof", b.values.Rules, r.Prefix), b.prover.Certificate(rules...)}
		theorem, err := checker.Check(ctx, string(certificate.Data))
		if err != nil {
			return nil, nil, fmt.Errorf("checking the proof of %s: %w", described[i], err)
		}
		certificates = append(certificates, certificate)
		for j := range described {
			d := &described[j]
			if slices.Contains(theorem.Rules, checker.Rule{Prefix: d.Prefix, Becomes: d.Becomes, Plus: d.Plus}) {
				*d = d.provedBy(certificate.Name, theorem)
			}
		}
	}
	return described, certificates, nil
}

func (r PrefixRule) provedBy(certificate string, theorem checker.Theorem) PrefixRule {
	r.Status, r.Certificate, r.Statements = Proved, certificate, theorem.Statements
	r.Unproved, r.SampledUpTo = "", 0
	return r
}

// swapOf returns a rule's colour swap, if that is another rule of the book.
func (b *rulebook) swapOf(r mine.Rule) (mine.Rule, bool) {
	swap := b.values.Swapped(r)
	return swap, !b.values.Rules.Impartial() && swap != r && slices.Contains(b.rules, swap)
}

func (b *rulebook) shares() []Share {
	longest := b.within.Prefix
	shortens := make([]bool, packed.Empty<<(longest+1)) // by a strip's beginning
	for _, r := range b.rules {
		shortens[r.Prefix] = r.Becomes.Len() < r.Prefix.Len() && b.prover.Proved(r)
	}
	for s := range packed.Strips(1, longest) {
		shortens[s] = shortens[s] || shortens[s.To(s.Len()-1)]
	}
	var shares []Share
	for n := 1; n <= b.within.Tested; n++ {
		share := Share{Squares: n, Strips: 1 << n}
		for s := range packed.Strips(n, n) {
			if shortens[s.To(min(n, longest))] || shortens[s.Reverse().To(min(n, longest))] {
				share.Shortened++
			}
		}
		shares = append(shares, share)
	}
	return shares
}
