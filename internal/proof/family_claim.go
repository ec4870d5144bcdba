package proof

import (
	"context"
	"slices"

	"negative/internal/lang"
	"negative/internal/proof/mine"
	"negative/reports/laws/checker"
	"negative/retro/cgt"
)

// This file, family_terms.go and family_values.go decide whether laws of families imply a claim in n. They
// are trusted, like the checker.
//
// The claim is evaluated for all n = a + b·t at once, where t is 0, 1, 2 and so on. What has no one simple
// form for all t is unknown, and may ask for a finer look: at each residue of t by itself, or at a later t.

const (
	mostCases = 50_000  // of one claim
	largest   = 1 << 30 // of the integers that are worked with, so that no product overflows

	longestSpelt = 1024 // the squares of a strip that is written out
)

// A line is the integer at + step·t.
type line struct{ at, step int64 }

// A truth is what is known of a condition for all t. In this order, min is "and" and max is "or".
type truth int8

const (
	never truth = iota
	unsure
	always
)

func truthOf(holds bool) truth {
	if holds {
		return always
	}
	return never
}

func (t truth) not() truth { return always - t }

func (t truth) equals(u truth) truth { return max(min(t, u), min(t.not(), u.not())) }

// A caseOfN is some values of n, with what the laws say of them.
type caseOfN struct {
	n            line
	given, claim truth
	readings     []reading
}

func (c caseOfN) holds() truth { return max(c.given.not(), c.claim) }

// An inference is one attempt to derive a claim from laws.
type inference struct {
	ctx       context.Context
	formula   lang.Formula
	store     *cgt.Store // of the laws
	impartial bool
	laws      []checker.Family

	cases  []caseOfN      // those that were settled, of which only the last may fail to hold
	budget int            // how many more may be looked at
	wanted []mine.Pattern // the strips that no law speaks of; with no Unit if they are fixed
	beyond string         // a part of the claim that has no rule here

	// The case in hand.
	current      caseOfN
	results      map[*lang.Tree]any
	split, later int64 // the least modulus and the least t that were asked for, or 0
}

// infer reports whether the laws imply the claim for every n from its least.
func infer(ctx context.Context, f lang.Formula, store *cgt.Store, impartial bool, laws []checker.Family) (*inference, bool) {
	e := &inference{ctx: ctx, formula: f, store: store, impartial: impartial, laws: laws, budget: mostCases}
	return e, e.holds(line{int64(f.NFrom), 1})
}

// holds reports whether the claim holds for each n of a line.
func (e *inference) holds(n line) bool {
	if e.budget--; e.budget < 0 || e.ctx.Err() != nil || bounded(n) == nil {
		return false
	}
	e.current, e.results, e.split, e.later = caseOfN{n: n, given: always}, map[*lang.Tree]any{}, 0, 0
	if e.formula.Given != nil {
		e.current.given = asTruth(e.evaluate(e.formula.Given))
	}
	if e.current.given != never {
		e.current.claim = asTruth(e.evaluate(e.formula.Claim))
	}
	split, later := e.split, e.later
	switch {
	case e.current.holds() != unsure || n.step == 0 || split+later == 0:
		e.cases = append(e.cases, e.current)
		return e.current.holds() == always
	case split > 0:
		return every(split, func(t int64) bool { return e.holds(line{n.at + n.step*t, n.step * split}) })
	}
	return e.holds(line{n.at + n.step*later, n.step}) && every(later, func(t int64) bool { return e.holds(line{at: n.at + n.step*t}) })
}

func every(count int64, holds func(int64) bool) bool {
	for t := range count {
		if !holds(t) {
			return false
		}
	}
	return true
}

// divides reports whether a number divides the step of a line. If not, it asks for residues on which it does.
func (e *inference) divides(divisor int64, x line) bool {
	common, rest := max(divisor, -divisor), max(x.step, -x.step)
	for rest != 0 {
		common, rest = rest, common%rest
	}
	parts := max(divisor, -divisor) / common
	if parts > 1 && (e.split == 0 || parts < e.split) {
		e.split = parts
	}
	return parts == 1
}

// wait asks for a look at the t beyond one.
func (e *inference) wait(t float64) {
	if later := int64(min(max(t, 0), largest-1)) + 1; e.later == 0 || later < e.later {
		e.later = later
	}
}

func (e *inference) want(pattern mine.Pattern) {
	if !slices.Contains(e.wanted, pattern) {
		e.wanted = append(e.wanted, pattern)
	}
}
