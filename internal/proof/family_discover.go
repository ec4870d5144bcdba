package proof

import (
	"context"
	"slices"
	"sync"

	"negative/internal/lang"
	"negative/internal/proof/mine"
	"negative/reports/laws/checker"
	"negative/retro"
	"negative/retro/cgt"
)

// A familyFinder finds and proves the laws of patterns for [Discover]. It is safe for concurrent use.
type familyFinder struct {
	ctx    context.Context
	tables retro.Tables
	rules  retro.Rules
	fitted int                     // the squares of the longest strips that a period is fitted on
	cut    func() (attempt, error) // the proof of the cut theorem, which is found once
}

func newFamilyFinder(ctx context.Context, tables retro.Tables, rules retro.Rules, fitted int) familyFinder {
	return familyFinder{ctx, tables, rules, fitted, sync.OnceValues(func() (_ attempt, err error) {
		defer cgt.Catch(&err)
		s, err := newFamilySearch(ctx, rules)
		if err != nil {
			return attempt{}, err
		}
		return s.lemmas([]checker.Family{{Law: checker.AtLeast}})
	})}
}

// discover returns the law of a pattern, with its certificate if it is proved. It has no Period if there is none.
func (d familyFinder) discover(pattern mine.Pattern) (Family, Certificate, error) {
	s, err := newFamilySearch(d.ctx, d.rules)
	if err != nil {
		return Family{}, Certificate{}, err
	}
	var found *mine.Family
	pieces := s.piecesOf(pattern)
	if _, repeats := pieces.Period(nearReach); repeats {
		found = pieces.Family(d.fitted, nearReach)
	} else {
		found, err = mine.Follow(d.ctx, d.tables, d.rules, pattern, d.fitted)
	}
	if err != nil || found == nil {
		return Family{}, Certificate{}, err
	}
	family := describeFamily(d.rules, found)
	c, err := lang.Compile(lang.Statement{Spec: family.Conjecture}, nil)
	if err != nil {
		return Family{}, Certificate{}, err
	}
	laws, last := s.find(c.Formula(d.ctx), stages[:1])
	switch {
	case d.ctx.Err() != nil || laws == nil && last.refutes():
		return Family{}, Certificate{}, d.ctx.Err()
	case laws == nil:
		family.Unproved = s.whyOpen(last)
		return family, Certificate{}, nil
	}

	var lemmas attempt
	family.Method = "periodicity"
	if slices.ContainsFunc(laws, func(law checker.Family) bool { return law.Law == checker.Growing }) {
		family.Method = "growth"
	} else if slices.ContainsFunc(laws, isBound) {
		if lemmas, err = d.cut(); err != nil {
			return Family{}, Certificate{}, err
		}
		family.Method, lemmas.passages = "blocks", nil
	}
	proof, err := lemmas.then(s.write(laws)).certified(d.ctx, c)
	certificate := Certificate{family.Conjecture.Name + ".proof", []byte(proof.Certificate)}
	family.Status, family.Certificate, family.Proof = proof.Status, certificate.Name, proof.Passages
	return family, certificate, err
}
