package proof

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/internal/packed"
	"negative/internal/proof/mine"
	"negative/internal/proof/search"
	"negative/reports/laws/checker"
)

// prefixRules describes what a search for prefix rules has found.
type prefixRules struct{ *search.RuleSearch }

// describe returns a rule as it stands before any certificate is checked.
func (s prefixRules) describe(r mine.Rule) PrefixRule {
	d := PrefixRule{
		Prefix: r.Prefix.String(), Becomes: r.Becomes.String(), Plus: s.String(r.Plus), Status: Tested,
		FittedUpTo: s.Within.Tested - heldOut, TestedUpTo: s.Within.Tested, SampledUpTo: s.SampledUpTo(),
	}
	if swap, found := s.swapOf(r); found {
		d.Swap = swap.Prefix.String()
	}
	missing := ""
	switch atLeast, atMost := s.Halves(r); {
	case atLeast && !atMost:
		missing = " in " + strings.Replace(d.String(), "=", "≤", 1)
	case atMost && !atLeast:
		missing = " in " + strings.Replace(d.String(), "=", "≥", 1)
	}
	d.Unproved = "The search found no finite set of statements that answers every move" + missing + "."
	d.Conjecture = lang.Spec{
		Name:        fmt.Sprintf("%s-prefix-%s", s.Rules, d.Prefix),
		Description: d.String(),
		Over:        "strips",
		Rules:       s.Rules.String(),
		Claim:       valueBeforeX(r.Prefix) + " == " + valueBeforeX(r.Becomes) + plusGame(d.Plus),
		UpTo:        s.Within.Tested - r.Prefix.Len(),
	}
	return d
}

func valueBeforeX(prefix packed.Strip) string {
	return "value(" + concat(prefix.Letters(), "x", "") + ")"
}

// certify describes the rules, and marks as proved those whose certificates the checker accepts.
func (s prefixRules) certify(ctx context.Context) ([]PrefixRule, []Certificate, error) {
	described, certificates := []PrefixRule{}, []Certificate{}
	for _, r := range s.Found {
		described = append(described, s.describe(r))
	}
	for i, r := range s.Found {
		if described[i].Status == Proved || !s.Proved(r) {
			continue
		}
		rules := []mine.Rule{r}
		if swap, found := s.swapOf(r); found {
			rules = append(rules, swap)
		}
		name, text := fmt.Sprintf("%s-%s.proof", s.Rules, r.Prefix), s.Certificate(rules...)
		theorem, err := checker.Check(ctx, text)
		if err != nil {
			return nil, nil, fmt.Errorf("checking the proof of %s: %w", described[i], err)
		}
		certificates = append(certificates, Certificate{Name: name, Data: []byte(text)})
		for j := range described {
			d := &described[j]
			if slices.Contains(theorem.Rules, checker.Rule{Prefix: d.Prefix, Becomes: d.Becomes, Plus: d.Plus}) {
				*d = d.provedBy(name, theorem)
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

// swapOf returns a rule's colour swap, if that is another rule that was found.
func (s prefixRules) swapOf(r mine.Rule) (mine.Rule, bool) {
	swap := s.Swapped(r)
	return swap, !s.Rules.Impartial() && swap != r && slices.Contains(s.Found, swap)
}

// shares counts, for each size, the strips that a proved rule shortens.
func (s prefixRules) shares() []Share {
	longest := s.Within.Prefix
	shortens := make([]bool, packed.Empty<<(longest+1)) // by a strip's beginning
	for _, r := range s.Found {
		shortens[r.Prefix] = r.Becomes.Len() < r.Prefix.Len() && s.Proved(r)
	}
	for strip := range packed.Strips(1, longest) {
		shortens[strip] = shortens[strip] || shortens[strip.To(strip.Len()-1)]
	}
	var shares []Share
	for n := 1; n <= s.Within.Tested; n++ {
		share := Share{Squares: n, Strips: 1 << n}
		for strip := range packed.Strips(n, n) {
			if shortens[strip.To(min(n, longest))] || shortens[strip.Reverse().To(min(n, longest))] {
				share.Shortened++
			}
		}
		shares = append(shares, share)
	}
	return shares
}
