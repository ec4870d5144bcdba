package search

import (
	"iter"
	"slices"

	"negative/internal/packed"
	"negative/retro/cgt"
)

// This file guesses: which claims are true, and which would make useful lemmas. A wrong guess costs
// time, and never gives a wrong proof.

const (
	glanceTails = 7  // how many tails a first look tries
	shortTail   = 4  // every tail of up to this many squares is tried
	shortPrefix = 6  // a prefix of up to this many squares is compared with many strips
	shortStrip  = 3  // among them, all of up to this many squares
	longestUnit = 4  // the longest block whose repeats are noticed
	leastTies   = 12 // on how many of the short tails a shortcut must lose nothing
)

// holdsFor reports whether a claim is true for one tail.
func (p *Prover) holdsFor(c claim, tail packed.Strip) bool {
	return p.LessEq(p.Of(c.s.Then(tail)), p.Add(p.Of(c.r.Then(tail)), c.d))
}

// plausible reports whether a claim is true for the first n of the tails.
func (p *Prover) plausible(c claim, n int) bool {
	c = p.canonical(c)
	passed := p.passed[c]
	for passed >= 0 && passed < n {
		passed++
		if !p.holdsFor(c, p.tails[passed-1]) {
			passed = -1
		}
	}
	p.passed[c] = passed
	return passed >= 0
}

// learn adds a tail that refuted a plausible claim, since it is likely to refute others.
func (p *Prover) learn(tail packed.Strip) {
	for _, t := range []packed.Strip{tail, p.Negative(tail)} {
		if !slices.Contains(p.tails, t) {
			p.tails = append(p.tails, t)
		}
	}
}

// complexity is the length of a strip without its repeated blocks. Proofs need long strips, but only
// repetitive ones.
func complexity(s packed.Strip) int {
	for n := longestUnit; n >= longestUnit-1; n-- {
		for square := range s.Len() {
			if s.RepeatsAt(square, n) {
				return complexity(s.Without(square, n))
			}
		}
	}
	return s.Len()
}

// lemmasFrom yields the lemmas that a source offers for the beginnings, from some length on, of one strip
// of a claim. A source speaks of r; its lemmas serve s through their duals.
func (p *Prover) lemmasFrom(shortest int, c claim, source func(packed.Strip) []claim) iter.Seq2[part, claim] {
	return func(yield func(part, claim) bool) {
		for _, in := range stripParts {
			whole := c.r
			if in == partS {
				whole = p.Negative(c.s)
			}
			for n := shortest; n <= whole.Len(); n++ {
				for _, lemma := range source(whole.To(n)) {
					if in == partS {
						lemma = p.dual(lemma)
					}
					if !yield(in, lemma) {
						return
					}
				}
			}
		}
	}
}

// shortcuts returns claims x·v + d ≥ t·v, with t shorter than x, that look true and are often equalities.
func (p *Prover) shortcuts(x packed.Strip) []claim {
	if complexity(x) > p.effort.Complexity {
		return nil
	}
	found, known := p.shortcutsOf[x]
	if known {
		return found
	}
	for _, t := range shortenings(x) {
		if c := (claim{x, t, p.handicap(x, t)}); !p.extendsShortcut(c) && p.isTight(c) {
			found = append(found, c)
		}
	}
	p.shortcutsOf[x] = found
	return found
}

// shortenings returns the strips that a shortcut might put in the place of x.
func shortenings(x packed.Strip) []packed.Strip {
	var strips []packed.Strip
	short := x.Len() <= shortPrefix
	if short {
		strips = slices.Collect(packed.Strips(0, min(shortStrip, x.Len()-1)))
	}
	for square := range x.Len() {
		for n := 1; square+n <= x.Len(); n++ {
			if short || n <= longestUnit && x.RepeatsAt(square, n) {
				strips = append(strips, x.Without(square, n))
			}
		}
	}
	slices.Sort(strips)
	return slices.Compact(strips)
}

// handicap guesses the least d for which x·v + d ≥ t·v.
func (p *Prover) handicap(x, t packed.Strip) cgt.Game {
	if p.Rules.Impartial() {
		return p.Sub(p.Of(t), p.Of(x))
	}
	var most cgt.Dyadic
	for i, tail := range p.tails[:glanceTails] {
		have, _ := p.Stops(p.Of(x.Then(tail)))
		need, _ := p.Stops(p.Of(t.Then(tail)))
		if gap := need.Sub(have); i == 0 || gap.Cmp(most) > 0 {
			most = gap
		}
	}
	return p.Number(most)
}

// extendsShortcut reports whether a claim follows from a shortcut for a shorter prefix.
func (p *Prover) extendsShortcut(c claim) bool {
	return c.endsAlike() && slices.ContainsFunc(p.shortcuts(c.r>>1), func(known claim) bool {
		return known.s == c.s>>1 && p.LessEq(known.d, c.d)
	})
}

func (c claim) endsAlike() bool { return c.shorter() > 0 && c.r&1 == c.s&1 }

// generalisations yields a claim, then the same with more and more of its strips' common end moved into v.
func generalisations(c claim) iter.Seq[claim] {
	return func(yield func(claim) bool) {
		for yield(c) && c.endsAlike() {
			c.r, c.s = c.r>>1, c.s>>1
		}
	}
}

func (p *Prover) isTight(c claim) bool {
	ties := 0
	for tail := range packed.Strips(0, shortTail) {
		switch p.Compare(p.Add(p.Of(c.r.Then(tail)), c.d), p.Of(c.s.Then(tail))) {
		case cgt.Equal:
			ties++
		case cgt.Less, cgt.Confused:
			return false
		}
	}
	return ties >= leastTies
}
