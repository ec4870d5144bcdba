package search

import (
	"slices"

	"negative/internal/packed"
	"negative/internal/proof/infer/clause"
	"negative/reports/laws/checker"
	"negative/retro"
)

// This file looks for facts that add up to one inequality about a sum of words.

// longestSolved is the longest strip whose value is worked out.
const longestSolved = 30

// show returns facts whose sum, taken from that of q, leaves a value for which q is true.
func (s *clauseSearch) show(q clause.Inequality) (facts []fact, ok bool) {
	if !s.balanced(q) {
		return nil, false
	}
	if q = s.tidy(q); len(q.Terms) == 0 {
		return nil, s.plainly(q)
	}
	key := attempted{q.Text(s.Store), s.copying, s.cuts}
	if s.failed[key] || s.sums <= 0 {
		return nil, false
	}
	s.sums--
	if s.seemsTrue(single(q)) {
		for _, way := range []func(clause.Inequality) ([]fact, bool){s.byEnds, s.byMove, s.byCut, s.byCopying} {
			if facts, ok := way(q); ok {
				return facts, true
			}
		}
	}
	s.failed[key] = true
	return nil, false
}

func single(q clause.Inequality) clause.Clause {
	return clause.Clause{Inequalities: []clause.Inequality{q}}
}

// using shows q by a fact and whatever shows the rest.
func (s *clauseSearch) using(q clause.Inequality, f fact) ([]fact, bool) {
	rest := q.Add(s.Store, f.Denial(s.Store))
	rest.First = q.First && !f.First
	facts, ok := s.show(rest)
	return append([]fact{f}, facts...), ok
}

// A move takes a letter of a word.
type move struct {
	word clause.Word
	at   int
}

// known reports whether the square and its neighbours are letters, and not parts of an unknown.
func (m move) known() bool {
	w := m.word
	return w.IsLetter(m.at) && (m.at == 0 || w.IsLetter(m.at-1)) && (m.at == len(w)-1 || w.IsLetter(m.at+1))
}

func (m move) leaves(sign int) []clause.Term {
	return []clause.Term{{Sign: sign, Word: m.word[:m.at].FlipLast()}, {Sign: sign, Word: m.word[m.at+1:].FlipFirst()}}
}

// write puts brackets round the square.
func (m move) write(text func(clause.Word) string) string {
	return text(m.word[:m.at]) + "[" + string(m.word[m.at]) + "]" + text(m.word[m.at+1:])
}

// owns reports whether a letter of a term is a player's.
func (p *Prover) owns(who retro.Player, t clause.Term, at int) bool {
	if t.Sign < 0 {
		who = who.Opponent()
	}
	return string(t.Word[at]) == p.Rules.Takes(who).String()
}

// byMove finds a first move for Alice.
func (s *clauseSearch) byMove(q clause.Inequality) ([]fact, bool) {
	for _, t := range q.Terms {
		for at := 0; at < len(t.Word) && q.First; at++ {
			if m := (move{t.Word, at}); m.known() && s.owns(retro.Alice, t, at) {
				gains := clause.Inequality{Terms: append([]clause.Term{t}, m.leaves(-t.Sign)...), First: true}
				if facts, ok := s.using(q, fact{Inequality: gains, move: m}); ok {
					return facts, true
				}
			}
		}
	}
	return nil, false
}

// byCut cuts a word between two unknowns, or else cuts its letters off. In a proof by name it may cut off only some.
func (s *clauseSearch) byCut(q clause.Inequality) ([]fact, bool) {
	if s.byName {
		if s.cuts == 0 {
			return nil, false
		}
		s.cuts--
		defer func() { s.cuts++ }()
	}
	for _, between := range []bool{true, false} {
		for _, t := range q.Terms {
			for at := 1; at < len(t.Word) && !s.Rules.Impartial(); at++ {
				left, right := t.Word[:at], t.Word[at:]
				inside := !left.Known() && !right.Known()
				if inside != between || !inside && t.IsLetter(at-1) && t.IsLetter(at) && !s.byName {
					continue
				}
				f := fact{Inequality: s.cutAt(t.Sign, left, right), filling: clause.Filling{left, right}}
				if t.Sign < 0 {
					f.filling = clause.Filling{left.Swap(), right.Swap()}
				}
				if facts, ok := s.using(q, f); ok {
					facts[0].lemma = s.cut()
					return facts, facts[0].lemma != nil
				}
			}
		}
	}
	return nil, false
}

func (p *Prover) cutAt(sign int, left, right clause.Word) clause.Inequality {
	terms := []clause.Term{{Sign: sign, Word: left + right}, {Sign: -sign, Word: left}, {Sign: -sign, Word: right}}
	return clause.Inequality{Terms: terms, Plus: p.Integer(checker.CutBound)}
}

// cut returns the cut theorem, or nil if it cannot be proved.
func (p *Prover) cut() *lemma {
	if p.cutLemma == nil {
		defer func(effort Effort) { p.effort = effort }(p.effort)
		s := p.newSearch(modest)
		p.cutLemma = s.copy(p.cutAt(1, clause.X, clause.Y))
	}
	return p.cutLemma
}

// images returns the terms that have the same value as t for all x and y.
func (p *Prover) images(t clause.Term) []clause.Term {
	opposite := t.Swap()
	if p.Rules.Impartial() {
		opposite = t.Word
	}
	return []clause.Term{t, {Sign: t.Sign, Word: t.Reverse()}, {Sign: -t.Sign, Word: opposite}, {Sign: -t.Sign, Word: opposite.Reverse()}}
}

// tidy adds the known strips to the constant, and cancels what it can.
func (p *Prover) tidy(q clause.Inequality) clause.Inequality {
	var kept []clause.Term
	for _, t := range q.Terms {
		if t.Known() && len(t.Word) <= longestSolved {
			q.Plus = p.Add(q.Plus, p.Multiple(int64(t.Sign), p.Of(strip(t.Word))))
			continue
		}
		opposites := p.images(clause.Term{Sign: -t.Sign, Word: t.Word})
		if i := slices.IndexFunc(kept, func(other clause.Term) bool { return slices.Contains(opposites, other) }); i >= 0 {
			kept = slices.Delete(kept, i, i+1)
		} else {
			kept = append(kept, t)
		}
	}
	q.Terms = kept
	return q
}

// plainly reports whether an inequality holds because its terms cancel.
func (p *Prover) plainly(q clause.Inequality) bool {
	if q = p.tidy(q); q.First {
		return len(q.Terms) == 0 && !p.LessEq(q.Plus, 0)
	}
	return len(q.Terms) == 0 && p.LessEq(0, q.Plus)
}

// balanced reports whether each unknown is taken away as often as it is added, so that it might cancel.
func (p *Prover) balanced(q clause.Inequality) bool {
	for _, unknown := range clause.Unfilled {
		count := 0
		for _, t := range q.Terms {
			for i := range len(t.Word) {
				switch symbol := t.Word[i : i+1]; {
				case symbol == unknown || symbol == unknown.Reverse():
					count += t.Sign
				case symbol.Uses(unknown):
					count -= t.Sign
				}
			}
		}
		if count%2 != 0 || count != 0 && !p.Rules.Impartial() {
			return false
		}
	}
	return true
}

// seemsTrue tries a clause on short strips.
func (p *Prover) seemsTrue(c clause.Clause) bool {
	var longest [2]int
	for i, unknown := range clause.Unfilled {
		if c.Uses(unknown) {
			longest[i] = 6
		}
	}
	if longest[0] == longest[1] {
		longest[0], longest[1] = longest[0]*2/3, longest[1]*2/3
	}
	for x := range packed.Strips(0, longest[0]) {
		for y := range packed.Strips(0, longest[1]) {
			f := clause.Filling{clause.Word(x.Letters()), clause.Word(y.Letters())}
			mayHold := func(q clause.Inequality) bool {
				q = q.With(f)
				return slices.ContainsFunc(q.Terms, func(t clause.Term) bool { return len(t.Word) > longestSolved }) || p.plainly(q)
			}
			if !slices.ContainsFunc(c.Empty, func(w clause.Word) bool { return w.With(f) == "" }) && !slices.ContainsFunc(c.Inequalities, mayHold) {
				return false
			}
		}
	}
	return true
}

// strip packs a known word.
func strip(w clause.Word) packed.Strip { return packed.StripOf(string(w)) }
