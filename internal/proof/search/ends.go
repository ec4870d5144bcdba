package search

import (
	"slices"

	"negative/internal/packed"
	"negative/internal/proof/infer/clause"
	"negative/internal/proof/mine"
	"negative/retro/cgt"
)

// This file pairs off words that differ only in the letters at their ends, and bounds each difference by
// a statement.

const (
	longestEnd = 22 // the most letters at an end that a statement is sought for
	testedTail = 8  // a statement is sought only if it holds for every v of up to this many squares
	widestGap  = 12 // how far above its value for the empty v a bound is looked for
)

// A gap is the game r·v − s·v.
type gap struct {
	r, s      packed.Strip
	v         clause.Word
	backwards bool // whether its words stand the other way round in the sum
}

func (s *clauseSearch) byEnds(q clause.Inequality) ([]fact, bool) { return s.pair(q, q.Terms, nil) }

// pair tries each way to pair off the terms.
func (s *clauseSearch) pair(q clause.Inequality, terms []clause.Term, gaps []gap) ([]fact, bool) {
	if len(terms) == 0 {
		s.sums--
		return s.bound(q, gaps)
	}
	for i := 1; i < len(terms) && s.sums > 0; i++ {
		for _, other := range s.images(terms[i]) {
			more, ok := gapsBetween(terms[0], other)
			if !ok {
				continue
			}
			if facts, ok := s.pair(q, slices.Concat(terms[1:i], terms[i+1:]), slices.Concat(gaps, more)); ok {
				return facts, true
			}
		}
	}
	return nil, false
}

// gapsBetween returns a gap for each end at which two terms of opposite signs differ.
func gapsBetween(plus, minus clause.Term) (gaps []gap, ok bool) {
	if plus.Sign < 0 {
		plus, minus = minus, plus
	}
	parts := func(w clause.Word) (before, core, after clause.Word) {
		end := max(len(w)-w.Reverse().Lead(), w.Lead())
		return w[:w.Lead()], w[w.Lead():end], w[end:]
	}
	p, core, q := parts(plus.Word)
	r, otherCore, s := parts(minus.Word)
	if plus.Sign == minus.Sign || core != otherCore || max(len(p), len(q), len(r), len(s)) > longestEnd {
		return nil, false
	}
	if p != r {
		gaps = append(gaps, gap{strip(p), strip(r), core + q, false})
	}
	if q != s {
		gaps = append(gaps, gap{strip(q.Reverse()), strip(s.Reverse()), (r + core).Reverse(), true})
	}
	return gaps, true
}

// bound shares the constant of q among the gaps. One of them gets what the least bounds of the others leave.
func (s *clauseSearch) bound(q clause.Inequality, gaps []gap) ([]fact, bool) {
	for last := range gaps {
		facts, rest := make([]fact, len(gaps)), q.Plus
		for i, g := range gaps {
			var ok bool
			if i == last {
				continue
			} else if facts[i], ok = s.close(g, s.leastBounds(g)); !ok {
				return nil, false
			}
			rest = s.Sub(rest, facts[i].Plus)
		}
		bounds := []cgt.Game{rest}
		if q.First {
			bounds, _ = s.Options(rest)
		}
		if _, integer := s.AsInteger(rest); integer && !q.First {
			bounds = slices.Concat(bounds, s.leastBounds(gaps[last]))
		} else {
			bounds = slices.Concat(s.leastBounds(gaps[last]), bounds)
		}
		bounds = slices.DeleteFunc(bounds, func(d cgt.Game) bool {
			return !s.plainly(clause.Inequality{Plus: s.Sub(rest, d), First: q.First})
		})
		var ok bool
		if facts[last], ok = s.close(gaps[last], bounds); ok {
			return facts, true
		}
	}
	return nil, false
}

// leastBounds guesses some d for which a gap plus d is at least 0, the least first.
func (s *clauseSearch) leastBounds(g gap) (bounds []cgt.Game) {
	least := s.Sub(s.Of(g.s), s.Of(g.r))
	if s.tested(claim{g.r, g.s, least}) {
		bounds = append(bounds, least)
	}
	stop, _ := s.Stops(least)
	for n := stop.Floor(); n <= stop.Floor()+widestGap && len(bounds) < 2 && !s.Rules.Impartial(); n++ {
		if d := s.Integer(n); d != least && s.tested(claim{g.r, g.s, d}) {
			bounds = append(bounds, d)
		}
	}
	return bounds
}

// tested reports whether a claim holds for all short v.
func (s *clauseSearch) tested(c claim) bool {
	if !s.plausible(c, len(s.tails)) {
		return false
	}
	for tail := range packed.Strips(shortTail+1, testedTail) {
		if !s.holdsFor(c, tail) {
			s.learn(tail)
			return false
		}
	}
	return true
}

// close returns the fact that a gap plus the first bound that can be proved, or less, is at least 0.
func (s *clauseSearch) close(g gap, bounds []cgt.Game) (fact, bool) {
	for _, d := range bounds {
		for _, c := range slices.Backward(slices.Collect(generalisations(claim{g.r, g.s, d}))) {
			st := s.establish(c)
			if st == nil {
				continue
			}
			v := clause.Word(g.r.From(c.r.Len()).Letters()) + g.v
			f := fact{statement: st, filling: clause.Filling{v}}
			if (st.r != c.r || st.s != c.s) && !s.Rules.Impartial() {
				f.filling[0] = v.Swap() // it is the dual
			}
			f.Plus, f.Terms = st.d, difference(c.r, c.s, v)
			for i := 0; i < len(f.Terms) && g.backwards; i++ {
				f.Terms[i].Word = f.Terms[i].Reverse()
			}
			return f, true
		}
	}
	return fact{}, false
}

// difference returns the terms of r·v − s·v.
func difference(r, s packed.Strip, v clause.Word) []clause.Term {
	return []clause.Term{{Sign: 1, Word: clause.Word(r.Letters()) + v}, {Sign: -1, Word: clause.Word(s.Letters()) + v}}
}

// establish returns a proved statement that implies a claim, or its dual, or nil.
func (s *clauseSearch) establish(c claim) *statement {
	known := func() *statement {
		var least *statement
		for _, st := range s.about(c) {
			if s.LessEq(st.d, c.d) && (least == nil || s.LessEq(st.d, least.d)) {
				least = st
			}
		}
		return least
	}
	if s.byName {
		if c.longer() != 1 || c.shorter() != 1 || c.r == c.s || s.cut() == nil { // whose proof has Flip
			return nil
		}
		return known()
	}
	if known() != nil || s.statements <= 0 || s.searched[s.canonical(c)] == s.effort || !s.tested(c) {
		return known()
	}
	s.tried = 0
	switch {
	case !s.tested(claim{c.s, c.r, s.Neg(c.d)}):
		s.prove(s.canonical(c))
	case c.r > c.s:
		s.Prove(mine.Rule{Prefix: c.r, Becomes: c.s, Plus: s.Neg(c.d)}, s.effort)
	default:
		s.Prove(mine.Rule{Prefix: c.s, Becomes: c.r, Plus: c.d}, s.effort)
	}
	s.searched[s.canonical(c)] = s.effort
	if known() == nil {
		s.statements -= s.tried
	}
	return known()
}
